package edit

import (
	"slices"
	"strings"
)

// dialect is how a line is split into words.
type dialect int

const (
	config dialect = iota // double quotes, and a comment at any #
	shell
)

// word is one word without its quotes, and its place in the line.
type word struct {
	text     string
	from, to int
}

// words stops at a comment.
func (d dialect) words(line string) []word {
	var all []word
	for at := 0; at < len(line) && line[at] != '#'; {
		if isBlank(line[at:]) {
			at++
			continue
		}
		all = append(all, d.wordAt(line, at))
		at = all[len(all)-1].to
	}
	return all
}

func isBlank(rest string) bool {
	return strings.IndexByte(" \t\n", rest[0]) >= 0 || (rest[0] == '\\' && strings.HasPrefix(strings.TrimLeft(rest[1:], " \t"), "\n"))
}

func (d dialect) wordAt(line string, from int) word {
	var text []byte
	var quote byte
	at := from
	for ; at < len(line); at++ {
		switch c := line[at]; {
		case quote == 0 && (isBlank(line[at:]) || (c == '#' && d == config)):
			return word{string(text), from, at}
		case c == '\\' && quote != '\'' && at+1 < len(line) && (d == shell || line[at+1] == '#'):
			at++
			text = append(text, line[at])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || (c == '\'' && d == shell)):
			quote = c
		default:
			text = append(text, c)
		}
	}
	return word{string(text), from, at}
}

// quote writes a value as one word, which a shell would not take for anything else.
func (d dialect) quote(value string) string {
	switch {
	case d == shell && strings.ContainsAny(value, " \t\"'\\#$&|;<>()*?!`{}~"):
		return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
	case strings.ContainsAny(value, " \t"):
		value = `"` + value + `"`
	}
	return strings.ReplaceAll(value, "#", `\#`)
}

// cut takes out a stretch of a line, with the blanks on one side of it.
func cut(line string, from, to int) string {
	if head := strings.TrimRight(line[:from], " \t"); head != "" || from > 0 && to < len(line) {
		return head + line[to:]
	}
	return strings.TrimLeft(line[to:], " \t")
}

// add puts a word into a line, after that place.
func add(line string, at int, text string) string {
	if line == "" {
		return text
	}
	return line[:at] + " " + text + line[at:]
}

// pairs are the words, with Key = Value joined into one.
func (d dialect) pairs(line string) []word {
	var all []word
	for _, w := range d.words(line) {
		last := len(all) - 1
		if last >= 0 && d == config && (strings.HasPrefix(w.text, "=") || (line[all[last].to-1] == '=' && !strings.Contains(w.text, "="))) {
			all[last].text, all[last].to = all[last].text+w.text, w.to
		} else {
			all = append(all, w)
		}
	}
	return all
}

func (w word) hasKey(keys ...string) bool {
	key, _, isPair := strings.Cut(w.text, "=")
	return isPair && slices.ContainsFunc(keys, func(k string) bool { return strings.EqualFold(k, key) })
}

// pair is the value of Key=Value, by any of its names. A new one goes last, but before sacctmgr's where.
func (d dialect) pair(keys ...string) lens {
	find := func(line string) (found word, ok bool) {
		setting := false
		for _, w := range d.pairs(line) {
			if setting = setting || strings.EqualFold(w.text, "set"); setting && strings.EqualFold(w.text, "where") {
				break
			} else if w.hasKey(keys...) {
				found, ok = w, true
			} else if !ok {
				found = w
			}
		}
		return found, ok
	}
	return lens{
		func(line string) string {
			if w, ok := find(line); ok {
				return after("=").get(w.text)
			}
			return ""
		},
		func(line, value string) string {
			switch w, ok := find(line); {
			case ok && value == "":
				return cut(line, w.from, w.to)
			case ok:
				return line[:w.from] + after("=").set(line[w.from:w.to], d.quote(value)) + line[w.to:]
			case value != "":
				return add(line, w.to, keys[0]+"="+d.quote(value))
			}
			return line
		},
	}
}

// bare is the n-th word, from 0, among those that are no pair and no option.
func (d dialect) bare(n int) lens {
	find := func(line string) word {
		words := slices.DeleteFunc(d.words(line), func(w word) bool { return strings.Contains(w.text, "=") || strings.HasPrefix(w.text, "-") })
		if n < len(words) {
			return words[n]
		}
		return word{"", len(line), len(line)}
	}
	return lens{
		func(line string) string { return find(line).text },
		func(line, value string) string {
			w := find(line)
			return line[:w.from] + d.quote(value) + line[w.to:]
		},
	}
}

// setting is a key of slurm.conf that belongs to no node and no partition.
func setting(key string) lens {
	return lineWhere(func(_ int, line string) bool {
		pairs := config.pairs(line)
		return slices.ContainsFunc(pairs, func(w word) bool { return w.hasKey(key) }) && !pairs[0].hasKey("NodeName", "PartitionName")
	}).then(config.pair(key))
}

// statement is the rest of the line that begins with those words, as maui.cfg and qmgr have them.
func statement(opening string) lens {
	lead := strings.Fields(opening)
	rest := func(line string) (from, to int, ok bool) {
		words := config.words(strings.Replace(line, "=", " ", 1))
		n := len(slices.DeleteFunc(slices.Clone(lead), func(w string) bool { return w == "=" }))
		if len(words) <= n || !slices.EqualFunc(words[:n], lead[:n], func(w word, text string) bool { return w.text == text }) {
			return 0, 0, false
		}
		return words[n].from, words[len(words)-1].to, true
	}
	return lineWhere(func(_ int, line string) bool {
		_, _, ok := rest(line)
		return ok
	}).then(lens{
		func(line string) string {
			from, to, _ := rest(line)
			return line[from:to]
		},
		func(line, value string) string {
			from, to, ok := rest(line)
			if value == "" {
				return strings.TrimSpace(line[to:])
			} else if !ok {
				return opening + " " + value
			}
			return line[:from] + value + line[to:]
		},
	})
}
