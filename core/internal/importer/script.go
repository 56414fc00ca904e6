package importer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"whywait/core/internal/slurm/sbatch"
	"whywait/core/internal/slurm/value"
	"whywait/core/internal/text"
)

// script is the directives of a batch script that count.
type script struct {
	name       string
	at         place
	program    string // sbatch or qsub
	directives []line
	used       bool // by a typed command
}

var markers = map[string]string{"sbatch": "#SBATCH", "qsub": "#PBS"}

func beginsScript(l line) bool {
	s := l.trimmed()
	return strings.HasPrefix(s, "#!") || strings.HasPrefix(s, "#SBATCH") || strings.HasPrefix(s, "#PBS")
}

// scriptLength is how many lines there are until something else plainly begins.
func scriptLength(lines []line) int {
	for i, l := range lines[1:] {
		_, _, prompt := cutPrompt(l.text)
		s := l.trimmed()
		switch {
		case s == "":
		case prompt && s[0] != '#', l.isFence(), l.depth < lines[0].depth, strings.HasPrefix(s, "#!/"), beginsRecord(s), beginsOutput(s):
			return i + 1
		}
	}
	return len(lines)
}

func beginsOutput(s string) bool {
	return strings.HasPrefix(s, "ClusterName=") || strings.HasPrefix(s, "Configuration data as of") || strings.HasPrefix(s, "create queue ") ||
		isMauiKey(firstWord(s)) || (s[0] >= 'A' && s[0] <= 'Z' && kindOf(strings.Fields(strings.ToUpper(strings.ReplaceAll(s, "|", " ")))) != nil)
}

func (p *paste) readScript(lines []line) (int, error) {
	if !beginsScript(lines[0]) {
		return 0, nil
	}
	lines = lines[:scriptLength(lines)]
	s := &script{name: p.name, at: lines[0].place, program: "sbatch"}
	begins := func(marker string) bool {
		return slices.ContainsFunc(lines, func(l line) bool { return strings.HasPrefix(l.trimmed(), marker) })
	}
	switch {
	case begins("#SBATCH"):
	case begins("#PBS"):
		s.program = "qsub"
	case begins("#BSUB") || begins("#$ "):
		p.setback(lines[0].errorf("this seems to be a script for LSF or Grid Engine, and only Slurm and Maui are modelled"))
		return len(lines), nil
	case begins("qmgr "):
		return 1, nil
	}
	p.saw("a batch script")
	p.readDirectives(s, lines)
	p.scripts = append(p.scripts, s)
	return len(lines), nil
}

func (p *paste) readDirectives(s *script, lines []line) {
	// A ticket may indent the whole script.
	indent, marker := lines[0].text[:strings.Index(lines[0].text, "#")], markers[s.program]
	var ignored []string
	begun := false
	for _, l := range lines {
		l.text = strings.TrimPrefix(l.text, indent)
		if s.program == "qsub" {
			l.text = l.trimmed()
		}
		begun = begun || !l.isRemark()
		bare := strings.ToUpper(strings.TrimLeft(l.text, "# \t"))
		switch {
		case !begun && strings.HasPrefix(l.text, marker):
			l.text = p.mend(l)
			s.directives = append(s.directives, l)
		case l.isRemark() && strings.HasPrefix(bare, marker[1:]+" "):
			ignored = append(ignored, itoa(l.number))
		}
	}
	if ignored != nil {
		p.note(LeftOut, "%s %s of %q, which %s ignores too. A directive begins its line with exactly %s, and comes before the first command.",
			text.Plural(len(ignored), "line", "lines"), some(ignored), baseName(lines[0].file), s.program, marker)
	}
}

// mend undoes what a word processor does to options. A dash before one letter is -, and before a word --.
func (p *paste) mend(l line) string {
	const dashes = "-–—−‐‑"
	words := strings.Split(strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'").Replace(l.text), " ")
	for i, word := range words {
		option := strings.TrimLeft(word, dashes)
		if lead := word[:len(word)-len(option)]; strings.Trim(lead, "-") != "" {
			name, _, _ := strings.Cut(option, "=")
			if words[i] = "--" + option; utf8.RuneCountInString(lead) == 1 && (len(name) == 1 || (len(name) > 1 && startsWithDigit(name[1:]))) {
				words[i] = "-" + option
			}
		}
	}
	mended := strings.Join(words, " ")
	if mended != l.text {
		p.note(Mended, "dashes or quotes from a word processor in %q. As it stands, it would be refused.", baseName(l.file))
	}
	return strings.TrimSpace(mended)
}

func (s *script) text() string {
	var text strings.Builder
	for _, l := range s.directives {
		text.WriteString(l.text + "\n")
	}
	return text.String()
}

// check refuses a script that sbatch would, and names the first line at fault.
func (p *paste) check(s *script) error {
	for _, l := range s.directives {
		words, err := sbatch.Directives(l.text)
		if err == nil {
			_, err = sbatch.Parse(nil, l.text)
		}
		if err != nil {
			return refusedOption(l.place, l.text, slices.Concat(words...), err)
		}
		p.noteShortTime(l.place, slices.Concat(words...))
	}
	return nil
}

func refusedOption(at place, typed string, words []string, err error) error {
	advice := ""
	switch message := err.Error(); {
	case strings.Contains(message, "Invalid --time"):
		advice = ". Write minutes, h:mm:ss or days-hours, as in --time=90, --time=36:00:00 or --time=1-12"
	case strings.Contains(message, "Invalid --mem"):
		advice = ". Write a whole number with K, M, G or T, as in --mem=1500M"
	case strings.Contains(message, "ambiguous"):
		advice = ". Write the option's whole name, as in --time=5"
	case strings.Contains(message, "Invalid directive") && len(words) > 0:
		advice = ". Put quotes around a value that has blanks in it, and # before a comment"
	}
	return at.errorf("sbatch would refuse %q (%s)%s", typed, strings.TrimPrefix(strings.TrimPrefix(err.Error(), "sbatch: "), "error: "), advice)
}

// noteShortTime points out a limit such as 2:30, which is often meant as hours.
func (p *paste) noteShortTime(at place, words []string) {
	for i, word := range words {
		given, isLimit := strings.CutPrefix(word, "--time=")
		if !isLimit {
			given, isLimit = strings.CutPrefix(word, "-t")
		}
		if i > 0 && (words[i-1] == "-t" || words[i-1] == "--time") {
			given, isLimit = word, true
		}
		if limit, err := value.Limit(given); isLimit && err == nil && strings.Count(given, ":") == 1 && !strings.Contains(given, "-") {
			p.note(Assumed, "the time limit %s in %s is minutes and seconds, as it is to Slurm: %d minutes. For hours, write %[1]s:00.", given, at, int(limit/60))
		}
	}
}
