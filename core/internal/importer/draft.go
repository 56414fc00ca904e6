package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/scenario"
	ledger "whywait/core/internal/slurm/account"
	"whywait/core/internal/slurm/conf"
)

// draft is the scenario that is being built.
type draft struct {
	kind                      Kind
	title, scheduler, release string
	start, now                int64 // dates
	knowsClock                bool
	config, nodes, queues     []string
	usage, seen               []string // items, as the insides of YAML mappings
	assumed                   []string
	timeline                  []event

	parsed          *conf.Config
	constraints     map[string]bool // whether the nodes can meet each
	reservations    []string
	qos             *ledger.DB
	otherDefaultQOS bool // so that a job must name even normal
}

type event struct {
	at               clock.Time
	id, exit         int
	user, do, script string
	runs             []clock.Time
	waited           *clock.Time
}

func (d *draft) add(e event) { d.timeline = append(d.timeline, e) }

func (d *draft) since(date int64) clock.Time { return min(clock.Time(max(date-d.start, 0)), clock.Max) }

func (d *draft) assume(what string) { d.assumed = appendNew(d.assumed, what) }

// source is the command that says most about the scenario's kind of job.
func (d *draft) source() string {
	if d.kind == History {
		return "sacct -o Timelimit,NCPUS,ReqTRES,…"
	}
	return "scontrol show job"
}

// partitionOf is the first partition that a job names, or else the default one.
func (d *draft) partitionOf(j *job) *conf.Partition {
	for i := range slices.Backward(d.parsed.Partitions) {
		if part := &d.parsed.Partitions[i]; (len(j.partitions) > 0 && part.Name == j.partitions[0]) || (len(j.partitions) == 0 && part.Default) {
			return part
		}
	}
	return nil
}

func (d *draft) nodesOf(j *job) []int {
	if part := d.partitionOf(j); part != nil && len(part.Nodes) > 0 {
		return part.Nodes
	}
	all, _ := d.parsed.FindNodes("ALL") // which names no node that could be missing
	return all
}

func (d *draft) write(notes []Note) string {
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
	slices.SortStableFunc(d.timeline, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	events := make([]string, len(d.timeline))
	for i, e := range d.timeline {
		events[i] = e.String()
	}
	list("timeline:", "  - ", "", events)
	if len(d.seen) > 0 {
		out.WriteString("snapshot:\n")
		list("  assumed:", "    - ", "", d.assumed)
		list("  jobs:", "    - {", "}", d.seen)
	}
	return out.String()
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
