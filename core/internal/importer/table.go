package importer

import (
	"slices"
	"strings"

	"whywait/core/internal/slurm/conf"
)

// tableKind is one program's tables.
type tableKind struct {
	name     string
	headings string // all that it prints, in capitals
	needs    string // a table has one of these
	ofJobs   bool
	open     func(p *paste, t *table, at place) // may be nil
	row      func(p *paste, t *table, row pairs, at place)
}

func tableKinds() []*tableKind {
	return []*tableKind{&squeueTable, &sprioTable, &sacctTable, &sinfoTable, &sshareTable, &assocTable, &qosTable, &reservationTable}
}

// table is the layout of the rows that follow a heading.
type table struct {
	kind      *tableKind
	headings  []string // in capitals
	shapes    []shape
	separator string   // empty for blanks
	ruler     [][2]int // where each column begins and ends, if a ruler says so
	columns   [][2]int // where each heading does, if they are aligned left
	indent    int      // of the account in the last row, which draws sshare's tree
}

// whole says that the table's values are never cut short.
func (t *table) whole() bool { return t.separator != "" }

func (t *table) has(heading string) bool { return slices.Contains(t.headings, heading) }

var twoWordHeadings = strings.NewReplacer("DEF QOS", "DEF_QOS", "PAR NAME", "PAR_NAME", "DEF ACCT", "DEF_ACCT", `"`, "")

func (p *paste) readHeading(lines []line) (int, error) {
	s := lines[0].text
	if t := strings.TrimSpace(s); startsWithDigit(t) || len(t) > 4096 {
		return 0, nil
	}
	t := &table{}
	upper := twoWordHeadings.Replace(strings.ToUpper(s))
	if i := strings.IndexAny(upper, "|;,"); i >= 0 {
		t.separator = upper[i : i+1]
	} else if strings.Contains(strings.TrimSpace(upper), "\t") && !strings.Contains(strings.TrimSpace(upper), " ") {
		t.separator = "\t"
	}
	if t.headings = strings.Fields(upper); t.whole() {
		t.headings = trimAll(strings.Split(strings.ReplaceAll(upper, " ", ""), t.separator))
	}
	if t.kind = kindOf(t.headings); t.kind == nil {
		return 0, nil
	}
	if next := slices.IndexFunc(lines[1:min(3, len(lines))], func(l line) bool { return l.trimmed() != "" }); next >= 0 && !t.whole() {
		if ruler := lines[1+next].text; strings.Trim(ruler, "- ") == "" && len(strings.Fields(ruler)) == len(t.headings) {
			t.ruler = spans(ruler)
		} else if upper[0] != ' ' {
			t.columns = spans(upper)
		}
	}
	p.openTable(t, lines[0].place)
	return 1, nil
}

func (p *paste) openTable(t *table, at place) {
	for _, heading := range t.headings {
		t.shapes = append(t.shapes, shapeOf(t.kind, heading))
	}
	p.saw(t.kind.name)
	if p.table = t; t.kind.open != nil {
		t.kind.open(p, t, at)
	}
}

// kindOf is the program that knows most of the headings, if it knows enough of them.
func kindOf(headings []string) (best *tableKind) {
	most, named := 0, len(slices.DeleteFunc(slices.Clone(headings), func(h string) bool { return h == "" }))
	for _, kind := range tableKinds() {
		if !slices.ContainsFunc(headings, func(h string) bool { return among(h, kind.needs) }) {
			continue
		}
		known := 0
		for _, heading := range headings {
			if among(heading, kind.headings) {
				known++
			}
		}
		if known > most && known >= 2 && (3*known >= 2*named || known >= 8) {
			best, most = kind, known
		}
	}
	return best
}

func (p *paste) readRow(lines []line) (int, error) {
	t := p.table
	if t == nil {
		return 0, nil
	}
	taken, cells := 1, t.cut(lines[0].text)
	if cells == nil && t.kind.ofJobs && len(lines) > 1 && startsWithDigit(lines[0].trimmed()) && !isStep(firstWord(lines[0].text)) && t.cut(lines[1].text) == nil {
		// Mail breaks long lines.
		taken, cells = 2, t.cut(lines[0].text+" "+lines[1].text)
	}
	if cells == nil {
		return p.badRow(lines[0]), nil
	}
	row := make(pairs, len(cells))
	for i, cell := range cells {
		if row[i] = (conf.Pair{Key: t.headings[i], Value: strings.TrimSpace(cell)}); row[i].Key == "ACCOUNT" {
			t.indent = len(cell) - len(strings.TrimLeft(cell, " "))
		}
	}
	t.kind.row(p, t, row, lines[0].place)
	return taken, nil
}

// badRow takes a line that begins as a job's row would, and does not fit the headings.
func (p *paste) badRow(l line) int {
	first := firstWord(l.text)
	if p.table.whole() {
		first, _, _ = strings.Cut(first, p.table.separator)
	}
	switch {
	case !p.table.kind.ofJobs || !isJobID(first):
		return 0
	case !isStep(first):
		p.setback(l.errorf("the row of job %s does not fit the headings above it", first))
	}
	return 1
}

func trimAll(items []string) []string {
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}
