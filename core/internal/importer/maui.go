package importer

import (
	"errors"
	"slices"
	"strings"

	"whywait/core/internal/maui/torque"
	"whywait/core/internal/scenario"
	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/conf"
)

// mauiFiles are the lines of maui.cfg, of Torque's nodes file and of qmgr.
type mauiFiles struct{ config, nodes, queues []line }

// isMauiKey knows enough of maui.cfg's keys to find its beginning.
func isMauiKey(word string) bool {
	key, _, indexed := strings.Cut(word, "[")
	if indexed {
		key = strings.ToUpper(key)
	}
	if key != strings.ToUpper(key) || !isName(key) {
		return false
	}
	return among(key, "SERVERHOST SERVERPORT SERVERMODE ADMIN1 ADMIN3 ADMINHOST RMPOLLINTERVAL RESERVATIONDEPTH DEFERTIME LOGFILE RMHOST RMTYPE") ||
		slices.ContainsFunc([]string{"CFG", "POLICY", "WEIGHT"}, func(suffix string) bool { return key != suffix && strings.HasSuffix(key, suffix) })
}

func isQmgrLine(s string) bool {
	words := strings.Fields(strings.TrimPrefix(s, "Qmgr:"))
	if len(words) < 3 {
		return false
	}
	creates := strings.HasPrefix("create", words[0]) && (len(words) == 3 || strings.Contains(s, "="))
	sets := strings.HasPrefix("set", words[0]) && strings.Contains(s, "=")
	return (creates || sets) && (strings.HasPrefix("queue", words[1]) || (sets && strings.HasPrefix("server", words[1])))
}

func (p *paste) readMaui(lines []line) (int, error) {
	l := lines[0]
	switch words := strings.Fields(conf.Uncomment(l.text)); {
	case len(words) < 2 || (p.table != nil && p.table.whole()):
		return 0, nil
	case isMauiKey(words[0]) || (len(words) == 2 && isMauiKey(strings.ToUpper(words[0])) && p.table == nil):
		p.saw("maui.cfg")
		return p.readMauiConfig(lines), nil
	case isQmgrLine(l.trimmed()):
		p.saw("qmgr")
		p.maui.queues = append(p.maui.queues, l)
	case slices.ContainsFunc(words[1:], func(word string) bool { return strings.HasPrefix(word, "np=") }) && !isProse(words[0]+" "+words[1]) && !among(words[0], "create set"):
		p.saw("Torque's nodes file")
		p.maui.nodes = append(p.maui.nodes, l)
	default:
		return 0, nil
	}
	return 1, nil
}

func (p *paste) readMauiConfig(lines []line) (taken int) {
	for i, l := range lines {
		key, _, _ := strings.Cut(firstWord(l.text), "[")
		_, _, prompt := cutPrompt(l.text)
		switch continues := i > 0 && strings.HasSuffix(lines[i-1].trimmed(), `\`); {
		case prompt || beginsScript(l):
			return taken
		case l.isRemark():
		case i == 0 || continues || (isName(key) && len(key) > 3 && key == strings.ToUpper(key) && !strings.Contains(l.text, " np=")) || isMauiKey(strings.ToUpper(key)):
			l.text = conf.Uncomment(l.text)
			p.maui.config, taken = append(p.maui.config, l), i+1
		default:
			return taken
		}
	}
	return taken
}

// claimBareNodes takes the lines of a nodes file that have no np=, which only their company tells from prose.
func (p *paste) claimBareNodes() {
	isNode := func(l line) bool {
		words := strings.Fields(conf.Uncomment(l.text))
		return len(words) > 0 && strings.ContainsAny(words[0], "0123456789") && !startsWithDigit(words[0]) &&
			!slices.ContainsFunc(words, func(word string) bool { return !isName(strings.NewReplacer("=", "", ":ts", "").Replace(word)) })
	}
	if len(p.unread) == 0 {
		return
	}
	file := p.unread[0].file
	first := slices.IndexFunc(p.maui.nodes, func(l line) bool { return l.file == file })
	if first < 0 && p.name != "nodes" {
		return
	}
	if first < 0 {
		first = len(p.maui.nodes)
	}
	p.unread = slices.DeleteFunc(p.unread, func(l line) bool {
		if isNode(l) {
			p.saw("Torque's nodes file")
			p.maui.nodes = append(p.maui.nodes, l)
		}
		return isNode(l)
	})
	slices.SortStableFunc(p.maui.nodes[first:], func(a, b line) int { return a.number - b.number })
}

func (p *paste) buildMaui() (*draft, error) {
	if len(p.maui.nodes) == 0 {
		return nil, errors.New("nothing here describes the nodes: add Torque's nodes file, server_priv/nodes, with maui.cfg and the output of qmgr -c 'p s'")
	}
	quiet := func(string, ...any) {}
	if _, err := torque.ReadNodes(sourceOf(p.maui.nodes), quiet); err != nil {
		return nil, placed(err, func(i int) place { return p.maui.nodes[i].place })
	}
	if _, err := torque.ReadServer(sourceOf(p.maui.queues), quiet); err != nil {
		return nil, placed(err, func(i int) place { return p.maui.queues[i].place })
	}
	if len(p.maui.config) == 0 {
		p.note(Assumed, "Maui's default settings. maui.cfg would settle it.")
	}
	if len(p.maui.queues) == 0 {
		p.note(Assumed, "one queue, batch. `qmgr -c 'p s'` would settle it.")
	}
	submissions, err := p.listSubmissions("qsub")
	if err != nil {
		return nil, err
	}
	d := &draft{kind: Submissions, scheduler: "maui", config: textsOf(p.maui.config), nodes: textsOf(p.maui.nodes), queues: textsOf(p.maui.queues)}
	p.addSubmissions(d, submissions)

	return d, nil
}

// noteMaui adds what only the scheduler knows: which of Maui's settings it does not model.
func (p *paste) noteMaui(d *draft, w *sim.World) {
	if d.scheduler == "maui" {
		for _, note := range w.Notes {
			p.note(NotModelled, "%s", note)
		}
	}
}

func textsOf(lines []line) []string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.trimmed()
	}
	return texts
}

func sourceOf(lines []line) scenario.Source {
	return scenario.Source{Text: strings.Join(textsOf(lines), "\n"), Line: 1, Literal: true}
}
