package edit

import (
	"slices"
	"strings"
)

// lens reads one part of a text, and writes it back with all else left as it was. Setting "" takes the part out.
type lens struct {
	get func(text string) string
	set func(text, value string) string
}

var whole = lens{func(text string) string { return text }, func(_, value string) string { return value }}

// then is a part of the part.
func (outer lens) then(inner lens) lens {
	return lens{
		func(text string) string { return inner.get(outer.get(text)) },
		func(text, value string) string { return outer.set(text, inner.set(outer.get(text), value)) },
	}
}

// linesOf splits at line ends, but for those that a backslash continues.
func linesOf(text string) []string {
	var lines []string
	continued := false
	for line := range strings.Lines(text) {
		if line = strings.TrimSuffix(line, "\n"); continued {
			lines[len(lines)-1] += "\n" + line
		} else {
			lines = append(lines, line)
		}
		continued = strings.HasSuffix(strings.TrimSpace(line), `\`)
	}
	return lines
}

func joinLines(lines []string) string { return strings.Join(append(lines, ""), "\n") }

// lineWhere is the last line that matches, or else a new one at the end.
func lineWhere(matches func(i int, line string) bool) lens {
	find := func(text string) ([]string, int) {
		lines := linesOf(text)
		for i, line := range slices.Backward(lines) {
			if matches(i, line) {
				return lines, i
			}
		}
		return append(lines, ""), len(lines)
	}
	return lens{
		func(text string) string {
			lines, i := find(text)
			return lines[i]
		},
		func(text, value string) string {
			lines, i := find(text)
			if lines[i] = value; strings.TrimSpace(value) == "" {
				lines = slices.Delete(lines, i, i+1)
			}
			return joinLines(lines)
		},
	}
}

func lineAt(number int) lens { return lineWhere(func(i int, _ string) bool { return i == number }) }

// flagOn is the value of a flag that is given.
const flagOn = "yes"

// member is the value of one key in a list such as a=1,b=2. With isFlag, it is whether the key is there.
func member(separator, key string, isFlag bool) lens {
	named := func(item string) bool {
		name, _, _ := strings.Cut(item, "=")
		return strings.EqualFold(name, key)
	}
	return lens{
		func(text string) (value string) {
			for item := range strings.SplitSeq(text, separator) {
				if named(item) && isFlag {
					value = flagOn
				} else if named(item) {
					_, value, _ = strings.Cut(item, "=")
				}
			}
			return value
		},
		func(text, value string) string {
			items := strings.FieldsFunc(text, func(r rune) bool { return string(r) == separator })
			i := slices.IndexFunc(items, named)
			if items = slices.DeleteFunc(items, named); i < 0 {
				i = len(items)
			}
			if value != "" && isFlag {
				items = slices.Insert(items, i, key)
			} else if value != "" {
				items = slices.Insert(items, i, key+"="+value)
			}
			return strings.Join(items, separator)
		},
	}
}

// before is what comes before the first separator.
func before(separator string) lens {
	get := func(text string) string { return strings.SplitN(text, separator, 2)[0] }
	return lens{get, func(text, value string) string { return value + text[len(get(text)):] }}
}

// after is what comes after the first separator.
func after(separator string) lens {
	return lens{
		func(text string) string { return append(strings.SplitN(text, separator, 2), "")[1] },
		func(text, value string) string { return before(separator).get(text) + separator + value },
	}
}
