package conf

import (
	"fmt"
	"strings"

	"whywait/core/internal/scenario"
)

// Pair is one Key=Value.
type Pair struct{ Key, Value string }

// Is says whether the pair has that key, in any case.
func (p Pair) Is(key string) bool { return strings.EqualFold(p.Key, key) }

func (p Pair) String() string { return strings.TrimSuffix(p.Key+"="+p.Value, "=") }

// line is one line of slurm.conf with its continuations. It has at least one pair.
type line struct {
	pairs  []Pair
	source *scenario.Source
	number int
}

func (l line) fault(err error) error { return l.source.Errorf(l.number, "%v", err) }

func split(source scenario.Source) ([]line, error) {
	var lines []line
	var whole strings.Builder
	first := 0
	for number, physical := range strings.Split(source.Text+"\n", "\n") {
		part, continued := strings.CutSuffix(strings.TrimRight(Uncomment(physical), " \t\r"), `\`)
		whole.WriteString(part)
		if continued {
			continue
		}
		l := line{source: &source, number: first}
		var err error
		if l.pairs, err = Pairs(whole.String()); err != nil {
			return nil, l.fault(err)
		}
		if len(l.pairs) > 0 {
			if first := l.pairs[0]; (first.Is("NodeName") || first.Is("PartitionName")) && strings.Contains(first.Value, "=") {
				return nil, l.fault(fmt.Errorf("%s has the rest of its line inside its quotes: put quotes around single values only", first.Key))
			}
			lines = append(lines, l)
		}
		whole.Reset()
		first = number + 1
	}
	return lines, nil
}

// Uncomment is a line up to its first # that has no backslash before it.
func Uncomment(text string) string {
	text, _, _ = strings.Cut(strings.ReplaceAll(text, `\#`, "\x00"), "#")
	return strings.ReplaceAll(text, "\x00", "#")
}

// Pairs reads a line of Key=Value pairs. There may be blanks around "=", and quotes around a value.
func Pairs(text string) ([]Pair, error) {
	var pairs []Pair
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		key, rest, found := strings.Cut(text, "=")
		if words := strings.Fields(key); !found || len(words) != 1 {
			return nil, notAPair(strings.Fields(text)[0], text)
		}
		pair := Pair{Key: strings.TrimSpace(key)}
		text = strings.TrimLeft(rest, " \t")
		word, _, _ := strings.Cut(strings.ReplaceAll(text, "\t", " "), " ")
		switch {
		case strings.HasPrefix(text, `"`):
			if pair.Value, text, found = strings.Cut(text[1:], `"`); !found {
				return nil, fmt.Errorf("the value of %s has a quote that is not closed", pair.Key)
			}
		case text != rest && len(pairs) > 0 && strings.Contains(word, "="):
			// The value is empty, and this is the next pair.
		default:
			pair.Value, text = word, text[len(word):]
		}
		pairs = append(pairs, pair)
	}
	return pairs, nil
}

func notAPair(word, text string) error {
	if strings.EqualFold(word, "Include") {
		return fmt.Errorf("a scenario cannot read other files: put the lines of %s here", strings.TrimSpace(text[len(word):]))
	}
	return fmt.Errorf("%q is not of the form Key=Value (a list must have no blanks in it)", word)
}
