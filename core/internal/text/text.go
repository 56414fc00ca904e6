// Package text is what every reader of people's files needs: decoding, errors with a line, and
// the nearest known name.
package text

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 64 << 20

// Error is bad input, with its place.
type Error struct {
	Line  int // from 1; 0 if no one line is at fault
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
}

// Errorf makes an Error.
func Errorf(line int, format string, args ...any) error {
	return &Error{line, fmt.Sprintf(format, args...)}
}

// Decode reads UTF-8, UTF-16 with a byte-order mark, or else Windows-1252, with any line ends.
func Decode(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", Errorf(0, "the file is over the limit of %d MB", MaxBytes>>20)
	}
	if isPlain(data) {
		return string(data), nil
	}
	if !utf8.Valid(data) && !slices.ContainsFunc([]string{"\ufeff", "\xff\xfe", "\xfe\xff"}, func(mark string) bool {
		return bytes.HasPrefix(data, []byte(mark))
	}) {
		data = fromWindows1252(data)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", Errorf(0, "this is not a text file: save it as UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(data)), nil
}

// fromWindows1252 spares the page's download x/text's charmap, which brings the tables of fifty encodings.
func fromWindows1252(data []byte) (decoded []byte) {
	unlikeLatin1 := []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ") // from 0x80
	for _, b := range data {
		r := rune(b)
		if b >= 0x80 && b < 0xa0 {
			r = unlikeLatin1[b-0x80]
		}
		decoded = utf8.AppendRune(decoded, r)
	}
	return decoded
}

// Unfenced empties the lines of a Markdown fence around a whole text, as it is copied from a ticket.
func Unfenced(text string) string {
	const fence = "```"
	inside, closed := strings.CutSuffix(strings.TrimRight(text, " \n"), "\n"+fence)
	before, inside, opened := strings.Cut(inside, fence)
	if !closed || !opened || strings.TrimSpace(before) != "" {
		return text
	}
	_, inside, _ = strings.Cut(inside, "\n")
	return before + "\n" + inside + "\n"
}

// isPlain says that there is nothing to decode, which spares a large file three copies.
func isPlain(data []byte) bool {
	return utf8.Valid(data) && !slices.ContainsFunc([]string{"\x00", "\r", "\u00a0", "\ufeff"}, func(odd string) bool {
		return bytes.Contains(data, []byte(odd))
	})
}

// Nearest is the known name that is most like name, whatever the case.
func Nearest(name string, known []string) (nearest string, distance int) {
	name = strings.ToLower(name[:min(len(name), 80)])
	for _, candidate := range known {
		d := levenshtein.ComputeDistance(name, strings.ToLower(candidate))
		if nearest == "" || d < distance || (d == distance && candidate < nearest) {
			nearest, distance = candidate, d
		}
	}
	return nearest, distance
}

// Hint ends a message about an unknown name: with the likely one, or else with all that are known.
func Hint(name string, known []string) string {
	if nearest, distance := Nearest(name, known); distance <= 2 && distance < len(name) {
		return fmt.Sprintf("did you mean %s?", nearest)
	}
	return "use one of " + strings.Join(known, ", ")
}
