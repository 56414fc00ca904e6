package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"whywait/core/internal/clock"
	"whywait/core/internal/scenario"
	"whywait/core/internal/slurm/release"
)

// field is a part of the text that its item gives it.
func field(l lens, key, label, unset, help string) Field {
	return Field{Key: key, Label: label, Unset: unset, Help: help, lens: l}
}

// key is a field that is a whole YAML value.
func key(p path, label, unset, help string) Field {
	return Field{Key: p[len(p)-1], Label: label, Unset: unset, Help: help, path: p, lens: whole}
}

func (d dialect) field(key, label, unset, help string) Field {
	return field(d.pair(key), key, label, unset, help)
}

func (f Field) rare() Field                 { f.Rare = true; return f }
func (f Field) need() Field                 { f.needed = true; return f }
func (f Field) of(choices ...string) Field  { f.Choices = choices; return f }
func (f Field) switched(value string) Field { f.On = value; return f }
func (f Field) aliased(l lens) Field        { f.lens = l; return f }

// span also takes a time as scenarios write it, such as 1h30m, and writes it in the scheduler's way.
func (f Field) span(write func(clock.Time) string) Field {
	f.tidy = func(typed string) string {
		if t, err := clock.Parse(typed); err == nil && strings.ContainsAny(typed, "dhms") {
			return write(t)
		}
		return typed
	}
	return f
}

// slurmSpan is minutes where they are few.
func slurmSpan(t clock.Time) string {
	if minutes := (t + clock.Minute - 1) / clock.Minute; minutes <= 120 {
		return strconv.Itoa(int(minutes))
	}
	return t.Digits()
}

// within gives fields the part of a YAML value that they are in, unless they have a value of their own.
func within(p path, part lens, fields ...Field) []Field {
	fields = slices.Clone(fields)
	for i, f := range fields {
		if f.path == nil {
			fields[i].path, fields[i].lens = p, part.then(f.lens)
		}
	}
	return fields
}

func (d *doc) change(p path, l lens, value string) { d.set(p, l.set(d.get(p...), value)) }

func begins(key string) func(line string) bool {
	return func(line string) bool {
		pairs := config.pairs(line)
		return len(pairs) > 0 && pairs[0].hasKey(key)
	}
}

// linesIn has an item, with its Line, for each line of config, nodes or queues that matches.
func (d *doc) linesIn(source string, matches func(line string) bool, fields ...Field) []Item {
	var items []Item
	n, number := d.find(path{source}), 0
	for i, line := range linesOf(d.get(source)) {
		first := number + 1
		number += 1 + strings.Count(line, "\n")
		if !matches(line) {
			continue
		}
		item := Item{Ref: source + ":" + strconv.Itoa(i), Line: strings.TrimSpace(line)}
		if n.Style&yaml.LiteralStyle != 0 {
			item.first, item.last = n.Line+first, n.Line+number
		}
		item.open = func(item *Item) {
			item.Fields = within(path{source}, lineAt(i), fields...)
			item.Actions = []Action{remove(func() { d.change(path{source}, lineAt(i), "") })}
		}
		items = append(items, item)
	}
	return items
}

func remove(do func()) Action {
	return Action{"remove", "Remove", func() string { do(); return "" }}
}

// addLine puts a line after the last that matches, or else at the end.
func (d *doc) addLine(source string, matches func(line string) bool, line string) (ref string) {
	lines := linesOf(d.get(source))
	at := len(lines)
	for i, other := range lines {
		if matches(other) {
			at = i + 1
		}
	}
	d.set(path{source}, joinLines(slices.Insert(lines, at, line)))
	return source + ":" + strconv.Itoa(at)
}

// unused is the first name made from a format and a number that the text does not have.
func (d *doc) unused(format string) string {
	for n := 1; ; n++ {
		if name := fmt.Sprintf(format, n); !strings.Contains(d.text, name) {
			return name
		}
	}
}

// group is an item of settings that may lie anywhere in config. Its Line has those that are given.
func (d *doc) group(name, title string, fields ...Field) Item {
	item := Item{Ref: name, Title: title, Fields: within(path{"config"}, whole, fields...)}
	var others []string
	for _, f := range item.Fields {
		if value := d.read(f); value != "" && f.path[0] == "config" {
			item.Line = f.lens.set(item.Line, value)
		} else if value != "" {
			others = append(others, strings.Join(f.path, ".")+": "+value)
		}
	}
	if item.Line = strings.TrimSpace(item.Line + joinLines(others)); item.Line == "" {
		item.Detail = "as by default"
	}
	fields, item.Fields = item.Fields, nil
	item.open = func(item *Item) { item.Fields = fields }
	return item
}

func (d *doc) about() Section {
	item := Item{Ref: "scenario", Title: cmp.Or(d.get("title"), "Untitled"), Detail: strings.TrimSpace(cmp.Or(d.get("scheduler"), "slurm") + " " + d.get("release"))}
	item.open = func(item *Item) {
		item.Fields = []Field{
			key(path{"title"}, "Title", "Untitled", "What those who get your link see first."),
			key(path{"summary"}, "Summary", "", "A few sentences on what to look for."),
			key(path{"scheduler"}, "Scheduler", "slurm", "Slurm, Maui, or one of the three textbook policies.").of(scenario.Schedulers...),
			key(path{"release"}, "Slurm release", release.Default, "Behave as this release did, such as 22.05."),
			key(path{"now"}, "Opens at", "0s", "The moment that the scenario is about, such as 90s or 2h."),
			key(path{"start"}, "Clock at time 0", "2026-01-05T09:00:00", "The date and time at which the run begins.").rare(),
		}
	}
	return Section{Ref: "about", Title: "Scenario", Items: []Item{item}}
}

// facts lists those of a line's values that it has. It takes values and formats in turn.
func facts(pairs ...string) string {
	var all []string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[0] != "" {
			fact := strings.Replace(pair[1], "%", pair[0], 1)
			if pair[0] == "1" {
				fact = strings.Replace(fact, "(s)", "", 1)
			}
			all = append(all, strings.Replace(fact, "(s)", "s", 1))
		}
	}
	return strings.Join(all, ", ")
}
