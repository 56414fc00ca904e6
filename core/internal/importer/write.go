package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"whywait/core/internal/scenario"
)

// write gives the scenario's text, and the origin of each line that is about a job.
func (d *draft) write(notes []Note) (string, map[int]*place) {
	var out strings.Builder
	key := func(name, v string) {
		if v != "" {
			out.WriteString(name + ": " + scalar(v) + "\n")
		}
	}
	list := func(head, before, after string, items []string) {
		if len(items) > 0 {
			out.WriteString(head + "\n")
		}
		for _, item := range items {
			out.WriteString(before)
			out.WriteString(item)
			out.WriteString(after + "\n")
		}
	}
	key("version", itoa(scenario.Version))
	key("title", fmt.Sprintf(map[Kind]string{Snapshot: "The queue of %s", History: "A history of %s", Submissions: "Jobs for %s"}[d.kind], cmp.Or(d.title, "a cluster")))
	key("scheduler", d.scheduler)
	key("release", d.release)
	if d.kind != Submissions {
		key("start", formatDate(d.start))
	}
	if d.kind == Snapshot {
		key("now", d.since(d.now).String())
	}
	quoted := make([]string, len(notes))
	for i, note := range notes {
		quoted[i] = scalar(note.String())
	}
	list("notes:", "  - ", "", quoted)
	list("config: |", "  ", "", d.config)
	list("nodes: |", "  ", "", d.nodes)
	list("queues: |", "  ", "", d.queues)
	list("usage:", "  - {", "}", d.usage)
	origins, lines := map[int]*place{}, strings.Count(out.String(), "\n")
	item := func(text string, from *place) {
		out.WriteString(text + "\n")
		for range strings.Count(text, "\n") + 1 {
			lines++
			origins[lines] = from
		}
	}
	slices.SortStableFunc(d.timeline, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	if len(d.timeline) > 0 {
		item("timeline:", nil)
	}
	for _, e := range d.timeline {
		item("  - "+e.String(), e.from)
	}
	if len(d.seen) > 0 {
		assumed := ""
		if d.assumed != nil {
			assumed = "\n  assumed:\n    - " + strings.Join(d.assumed, "\n    - ")
		}
		item("snapshot:"+assumed+"\n  jobs:", nil)
	}
	for _, job := range d.seen {
		item("    - {"+job.fields+"}", job.from)
	}
	return out.String(), origins
}

func (e event) String() string {
	var line fields
	if e.id != 0 {
		line.add("id", itoa(e.id))
	}
	line.add("user", e.user)
	line.add("do", e.do)
	if len(e.runs) == 1 {
		line.add("runs", e.runs[0].String())
	} else if e.runs != nil {
		line.WriteString(", runs: " + strings.ReplaceAll(fmt.Sprint(e.runs), " ", ", "))
	}
	if e.exit != 0 {
		line.add("exit", itoa(e.exit))
	}
	if e.waited != nil {
		line.add("waited", e.waited.String())
	}
	if e.script == "" {
		return "{at: " + e.at.String() + line.String() + "}"
	}
	// A script reads better as a block, which a mapping in braces cannot hold.
	block := "at: " + e.at.String()
	if e.id != 0 {
		block += "\n    id: " + itoa(e.id)
	}
	if e.user != "" {
		block += "\n    user: " + scalar(e.user)
	}
	return block + "\n    do: " + scalar(e.do) + "\n    script: |\n      " + strings.ReplaceAll(strings.TrimSpace(e.script), "\n", "\n      ")
}

// fields are the later items of a YAML mapping in braces.
type fields struct{ strings.Builder }

func (f *fields) add(key, v string) {
	if v != "" {
		for _, part := range [...]string{", ", key, ": ", scalar(v)} {
			f.WriteString(part)
		}
	}
}

// scalar quotes all that YAML could take for anything but this very text. Go's escapes are YAML's too.
func scalar(s string) string {
	isNumber := strings.Trim(s, "0123456789._") == "" && !isDigits(s)
	if isName(s) && s[0] != '.' && !isNumber && !strings.EqualFold(s, "null") {
		return s
	}
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return `"` + s + `"`
	}
	return strconv.Quote(strings.ToValidUTF8(s, "?"))
}
