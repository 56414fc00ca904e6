package importer

import (
	"encoding/csv"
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
		t.headings = trimAll(strings.Split(upper, t.separator))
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

// cut parts a row into its cells, or gives nil if the line is no row of this table.
func (t *table) cut(s string) []string {
	if t.whole() {
		return t.cutAtSeparator(s)
	}
	var cells []string
	switch {
	case t.ruler != nil:
		// A row whose first cell is aligned right may have lost its indent.
		lost := max(t.ruler[0][1]-len(firstWord(s)), 0)
		if cells = t.cutAtRuler(s); !t.fits(cells) {
			cells = t.cutAtRuler(strings.Repeat(" ", lost) + strings.TrimLeft(s, " "))
		}
	case t.columns != nil:
		cells = t.cutAtColumns(s)
	}
	if t.fits(cells) {
		return cells
	}
	return t.cutAtBlanks(strings.Fields(s))
}

func (t *table) fits(cells []string) bool {
	for i, cell := range cells {
		if cell = strings.TrimSpace(cell); (cell != "" || t.headings[i] == "JOBID") && !t.shapes[i].fits(cell) {
			return false
		}
	}
	return cells != nil
}

func (t *table) cutAtSeparator(s string) []string {
	cells := strings.Split(s, t.separator)
	if t.separator != "|" && strings.Contains(s, `"`) || strings.HasPrefix(s, `"`) {
		quoted := csv.NewReader(strings.NewReader(s))
		quoted.Comma, quoted.LazyQuotes = rune(t.separator[0]), true
		cells, _ = quoted.Read() // a row that it cannot read has too few cells
	}
	last := len(t.headings) - 1
	if len(cells) == last && t.headings[last] == "" {
		cells = append(cells, "")
	}
	name := slices.IndexFunc(t.headings, func(h string) bool { return h == "NAME" || h == "JOBNAME" })
	if surplus := len(cells) - len(t.headings); surplus > 0 && name >= 0 {
		if cells = slices.Replace(cells, name, name+surplus+1, strings.Join(cells[name:name+surplus+1], t.separator)); !t.fits(cells) {
			return nil
		}
	}
	if id := slices.Index(t.headings, "JOBID"); len(cells) != len(t.headings) || (id >= 0 && !isJobID(strings.TrimSpace(cells[id]))) {
		return nil
	}
	return cells
}

func (t *table) cutAtRuler(s string) []string {
	cells := make([]string, len(t.ruler))
	for i, column := range t.ruler {
		if column[1] < len(s) && s[column[1]] != ' ' {
			return nil
		}
		cells[i] = s[min(column[0], len(s)):min(column[1], len(s))]
	}
	return cells
}

// cutAtColumns reads cells that are aligned left. One may run up to the next only where the heading leaves room.
func (t *table) cutAtColumns(s string) []string {
	cells := make([]string, len(t.columns))
	for i, column := range t.columns {
		end := len(s)
		if i+1 < len(t.columns) {
			end = min(end, t.columns[i+1][0])
			if end < len(s) && s[end-1] != ' ' && t.columns[i+1][0]-column[1] < 2 {
				return nil
			}
		}
		if cells[i] = strings.TrimRight(s[min(column[0], end):end], " "); strings.HasPrefix(cells[i], " ") {
			return nil
		}
	}
	return cells
}

// maxWords is the most words of a row that are shared out among columns.
const maxWords = 120

// cutAtBlanks gives each column as few words as let all the others have the right shape.
func (t *table) cutAtBlanks(words []string) []string {
	if len(words) > maxWords {
		return nil
	}
	cells, hopeless := make([]string, len(t.shapes)), map[[2]int]bool{}
	var fill func(column int, words []string) bool
	fill = func(column int, words []string) bool {
		if column == len(cells) || hopeless[[2]int{column, len(words)}] {
			return column == len(cells) && len(words) == 0
		}
		shape := t.shapes[column]
		for n := 1; n <= min(shape.words, len(words)); n++ {
			if cells[column] = strings.Join(words[:n], " "); shape.fits(cells[column]) && fill(column+1, words[n:]) {
				return true
			}
		}
		cells[column], hopeless[[2]int{column, len(words)}] = "", true
		return shape.optional && fill(column+1, words)
	}
	if !fill(0, words) {
		return nil
	}
	return cells
}

// spans finds where each word begins and ends.
func spans(s string) (found [][2]int) {
	end := 0
	for word := range strings.FieldsSeq(s) {
		begin := end + strings.Index(s[end:], word)
		end = begin + len(word)
		found = append(found, [2]int{begin, end})
	}
	return found
}

func trimAll(items []string) []string {
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}
