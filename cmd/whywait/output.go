package main

import (
	"bytes"
	"encoding/json"
	"fmt"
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
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			fmt.Fprintf(&line, "%-*s  ", widths[i], cell)
		}
		r.line("%s", strings.TrimRight(line.String(), " "))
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
	date := time.Unix(s.Start().Unix()+*seconds, 0).UTC()
	if date.Format(time.DateOnly) == s.Start().Format(time.DateOnly) {
		return date.Format(time.TimeOnly)
	}
	return date.Format(time.DateTime)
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
