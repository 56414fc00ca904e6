package importer

import (
	"bytes"
	"fmt"
	"io"
	"mime/quotedprintable"
	"strings"
	"unicode"

	"whywait/core/internal/text"
)

// place is where something was read.
type place struct {
	file   string
	number int
}

func (at place) String() string { return fmt.Sprintf("line %d of %q", at.number, baseName(at.file)) }

// fault is bad input, with its place.
type fault struct {
	place
	cause string
}

func (at place) errorf(format string, args ...any) *fault {
	return &fault{at, fmt.Sprintf(format, args...)}
}

func (f *fault) Error() string { return fmt.Sprintf("%s: line %d: %s", f.file, f.number, f.cause) }

func (f *fault) note() string {
	return fmt.Sprintf("%s, because %s.", f.place, strings.Join(strings.Fields(f.cause), " "))
}

type line struct {
	place
	text  string
	depth int // of mail quoting
}

func (l line) trimmed() string { return strings.TrimSpace(l.text) }

// isRemark says that the line is blank or a comment.
func (l line) isRemark() bool { t := l.trimmed(); return t == "" || t[0] == '#' }

func (l line) isFence() bool {
	t := l.trimmed()
	return strings.HasPrefix(t, "```") || strings.HasPrefix(t, "~~~") || strings.HasPrefix(t, "{code") || t == "{noformat}"
}

// splitLines decodes a file, and takes away what mail and terminals have put around its lines.
func splitLines(file File) ([]line, error) {
	data := file.Data
	if bytes.Contains(data[:min(len(data), 1<<16)], []byte("\nContent-Transfer-Encoding: quoted-printable")) {
		if plain, err := io.ReadAll(quotedprintable.NewReader(bytes.NewReader(data))); err == nil {
			data = plain
		}
	}
	decoded, err := text.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	lines := make([]line, 0, strings.Count(decoded, "\n")+1)
	for raw := range strings.SplitSeq(decoded, "\n") {
		l := line{place: place{file.Name, len(lines) + 1}, text: printable(raw)}
		for rest := strings.TrimLeft(l.text, " "); strings.HasPrefix(rest, ">"); rest = strings.TrimLeft(l.text, " ") {
			l.text, l.depth = rest[1:], l.depth+1
		}
		lines = append(lines, l)
	}
	for from, to := 0, 0; from < len(lines); from = to {
		for to = from; to < len(lines) && lines[to].depth == lines[from].depth; to++ {
		}
		if lines[from].depth > 0 {
			dropQuotingBlank(lines[from:to])
		}
	}
	return lines, nil
}

// dropQuotingBlank takes the blank after the mark, if the whole quotation has one. Columns then stay in line.
func dropQuotingBlank(quoted []line) {
	for _, l := range quoted {
		if l.text != "" && l.text[0] != ' ' {
			return
		}
	}
	for i := range quoted {
		quoted[i].text = strings.TrimPrefix(quoted[i].text, " ")
	}
}

// printable takes out a terminal's colours, and all else that is no text.
func printable(s string) string {
	plain := true
	for i := 0; i < len(s) && plain; i++ {
		plain = s[i] >= ' ' && s[i] <= '~'
	}
	if plain {
		return s
	}
	inEscape := false
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\x1b' || inEscape:
			inEscape = !unicode.IsLetter(r)
			return -1
		case r == '\t':
			return r
		case unicode.IsSpace(r) || r < ' ' || (r >= 0x7f && r < 0xa0):
			return ' '
		case r == '\u200b' || r == '\ufeff' || r == 0xfffe || r == 0xffff:
			return -1
		}
		return r
	}, s)
}

// cutPrompt gives what was typed after a shell's prompt, and by whom if the prompt says.
func cutPrompt(s string) (user, command string, found bool) {
	s = strings.TrimSpace(s) + " "
	if _, rest, closed := strings.Cut(s, ") "); closed && s[0] == '(' {
		s = rest
	}
	first, _, _ := strings.Cut(s, " ")
	if first == "" || strings.ContainsAny(first, "=|") {
		return "", "", false
	}
	if name, _, at := strings.Cut(strings.TrimPrefix(first, "["), "@"); at && isName(name) {
		user = name
	}
	end := len(first)
	if first[0] == '[' {
		end = strings.Index(s, "]") + 2
	} else if words := strings.SplitN(s, " ", 4); user != "" || strings.Contains(first, ":~") {
		// As in "u@h ~ % " and "h:~ # ".
		for _, word := range words[1 : len(words)-1] {
			if !strings.ContainsAny(s[end-1:end], "$%#>") {
				end += 1 + len(word)
			}
		}
	}
	if end > len(s) || (first[0] == '[' && end < 3) {
		return "", "", false
	}
	command = strings.TrimSpace(s[end:])
	switch program, _, _ := strings.Cut(command, " "); s[end-1] {
	case '$', '%':
		found = first[0] != '#'
	case '#', '>':
		found = user != "" || first[0] == '[' || strings.Contains(first, ":~") || strings.HasPrefix(first, "bash-") || (first == "#" && isQuery(program))
	}
	return user, command, found
}

func isQuery(program string) bool {
	return among(program, "squeue sinfo sprio sshare sacct sacctmgr qmgr")
}

// among says whether a word is one of a list parted by blanks.
func among(word, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func startsWithDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }

// isName says that a word could be a user's, a node's or a partition's name.
func isName(s string) bool {
	return s != "" && s[0] != '-' && !strings.ContainsFunc(s, func(r rune) bool {
		return !isAlphanumeric(r) && r != '_' && r != '-' && r != '.'
	})
}

func isAlphanumeric(r rune) bool {
	return (r >= '0' && r <= '9') || (r >= 'a' && r <= 'z') || (r >= 'A' && r <= 'Z')
}

func firstWord(s string) string {
	s = strings.TrimSpace(s)
	if end := strings.IndexAny(s, " \t"); end >= 0 {
		return s[:end]
	}
	return s
}
