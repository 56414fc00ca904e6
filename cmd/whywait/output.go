package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"whywait/core"
)

func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON, with times in seconds since the start")
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// usualWidth is how much room is made for a line of a table beforehand, at most.
const usualWidth = 192

// report gathers text for a terminal.
type report struct{ bytes.Buffer }

func (r *report) line(format string, args ...any) {
	r.WriteString(harmless(fmt.Sprintf(format, args...)) + "\n")
}

func (r *report) table(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	width := 1
	for _, column := range widths {
		width += column + 2
	}
	r.Grow(len(rows) * min(width, usualWidth))
	blanks := strings.Repeat(" ", width)
	for _, row := range rows {
		owed := 0
		for i, cell := range row {
			if cell != "" {
				r.WriteString(blanks[:owed])
				r.WriteString(harmless(cell))
				owed = 0
			}
			owed += widths[i] + 2 - utf8.RuneCountInString(cell)
		}
		r.WriteByte('\n')
	}
}

func (r *report) notes(notes []string) {
	if len(notes) > 0 {
		r.line("")
	}
	for _, note := range notes {
		r.line("Note: %s", note)
	}
}

func (r *report) print(cmd *cobra.Command) error {
	_, err := r.WriteTo(cmd.OutOrStdout())
	return err
}

// harmless keeps a user's text from steering the terminal.
func harmless(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// wallClock writes a moment of a scenario, with its date unless that is the first day's.
func wallClock(s *core.Scenario, seconds *int64) string {
	if seconds == nil {
		return "-"
	}
	start := s.Start()
	date := time.Unix(start.Unix()+*seconds, 0).UTC()
	// Go writes RFC 3339 several times faster than any other layout, and a trace has many dates.
	text := date.AppendFormat(make([]byte, 0, 32), time.RFC3339)
	text = text[:len(text)-len("Z")]
	clock := len(text) - len(time.TimeOnly)
	if date.Truncate(24 * time.Hour).Equal(start.Truncate(24 * time.Hour)) {
		return string(text[clock:])
	}
	text[clock-1] = ' '
	return string(text)
}

func limit(seconds *int64) string {
	if seconds == nil {
		return "unlimited"
	}
	return core.FormatTime(*seconds)
}

func orDash(text string) string {
	if text == "" {
		return "-"
	}
	return text
}

func (r *report) heading(title string, wanted bool) {
	if wanted {
		r.line("")
		r.line("%s", title)
	}
}

// paragraph fills lines with text, which hangs under the end of the lead.
func (r *report) paragraph(lead, text string) {
	const width = 80
	indent := strings.Repeat(" ", utf8.RuneCountInString(lead))
	line, gap := lead, ""
	for word := range strings.FieldsSeq(text) {
		if gap != "" && utf8.RuneCountInString(line+gap+word) > width {
			r.line("%s", line)
			line, gap = indent, ""
		}
		line, gap = line+gap+word, " "
	}
	if gap != "" {
		r.line("%s", line)
	}
}

func rounded(seconds float64) string { return core.FormatTime(int64(math.Round(seconds))) }

// text adds lines that may hold a user's words.
func (r *report) text(lines string) {
	for line := range strings.Lines(lines) {
		r.line("%s", strings.TrimSuffix(line, "\n"))
	}
}
