package edit

import (
	"cmp"
	"slices"
	"strings"

	"whywait/core/internal/clock"
)

func hasWords(line string) bool { return len(config.words(line)) > 0 }

// properties are the words of a line of Torque's nodes file that are neither its name nor a pair.
var properties = lens{
	func(line string) string {
		var all []string
		for _, w := range config.words(line)[1:] {
			if !strings.Contains(w.text, "=") {
				all = append(all, w.text)
			}
		}
		return strings.Join(all, " ")
	},
	func(line, value string) string {
		for _, w := range slices.Backward(config.words(line)[1:]) {
			if !strings.Contains(w.text, "=") {
				line = cut(line, w.from, w.to)
			}
		}
		if words := config.words(line); value != "" {
			return add(line, words[len(words)-1].to, value)
		}
		return line
	},
}

func (d *doc) mauiNodes() Section {
	items := d.linesIn("nodes", hasWords,
		field(config.bare(0), "name", "Name", "", "Torque has a line for each node.").need(),
		config.field("np", "Processors", "1", "How many slots the node has."),
		field(properties, "properties", "Properties", "", "Labels that a job or a queue can ask for, parted by blanks."),
	)
	for i, item := range items {
		items[i].Title, items[i].Detail = config.bare(0).get(item.Line), facts(config.pair("np").get(item.Line), "% processor(s)", properties.get(item.Line), "%")
	}
	return Section{Ref: "nodes", Title: "Nodes", Help: "The computers.", Items: items, Actions: []Action{
		{"add", "Add a node", func() string { return d.addLine("nodes", hasWords, d.unused("wn%02d")+" np=4") }},
	}}
}

func createsQueue(line string) bool {
	return config.bare(0).get(line) == "create" && config.bare(1).get(line) == "queue"
}

func (d *doc) queues() Section {
	items := d.linesIn("queues", createsQueue)
	for i, item := range items {
		name := config.bare(2).get(item.Line)
		about := func(line string) bool { return config.bare(1).get(line) == "queue" && config.bare(2).get(line) == name }
		own := slices.DeleteFunc(linesOf(d.get("queues")), func(line string) bool { return !about(line) })
		items[i].Title, items[i].Line = name, strings.Join(own, "\n")
		items[i].open = func(item *Item) {
			item.Fields = within(path{"queues"}, whole, queueFields(name, slices.IndexFunc(linesOf(d.get("queues")), about), about)...)
			item.Actions = []Action{remove(func() { d.set(path{"queues"}, joinLines(slices.DeleteFunc(linesOf(d.get("queues")), about))) })}
		}
	}
	return Section{Ref: "partitions", Title: "Queues", Help: "Torque's queues, which Maui calls classes.", Items: items, Actions: []Action{
		{"add", "Add a queue", func() string {
			if d.get("queues") == "" { // the one that there is without the key
				d.set(path{"queues"}, "create queue batch\nset server default_queue = batch\n")
			}
			return d.addLine("queues", hasWords, "create queue "+d.unused("queue%d"))
		}},
	}}
}

func queueFields(name string, first int, about func(line string) bool) []Field {
	preferred := statement("set server default_queue =")
	rename := lens{lineAt(first).then(config.bare(2)).get, func(text, to string) string {
		if preferred.get(text) == name {
			text = preferred.set(text, to)
		}
		lines := linesOf(text)
		for i, line := range lines {
			if about(line) {
				lines[i] = config.bare(2).set(line, to)
			}
		}
		return joinLines(lines)
	}}
	attribute := func(key, label, unset, help string) Field {
		return field(statement("set queue "+name+" "+key+" ="), key, label, unset, help)
	}
	return []Field{
		field(rename, "name", "Name", "", "What jobs give to ask for it.").need(),
		attribute("resources_default.neednodes", "Nodes with", "any", "Its jobs run only on nodes with this property."),
		attribute("resources_max.walltime", "Longest limit", "no limit", "The most time that a job may ask for, such as 2h.").span(clock.Time.HMS),
		field(preferred, "default_queue", "Default", "", "Jobs that name no queue go here.").switched(name),
	}
}

var credentials = map[string]string{"USERCFG": "User", "GROUPCFG": "Group", "ACCOUNTCFG": "Account", "CLASSCFG": "Class", "QOSCFG": "QOS"}

func isCredential(line string) bool {
	return credentials[before("[").get(strings.TrimSpace(line))] != ""
}

func (d *doc) mauiLimits() Section {
	name := config.bare(0).then(after("[")).then(before("]"))
	items := d.linesIn("config", isCredential,
		field(name, "name", "Name", "", "DEFAULT stands for each that has no line of its own.").need(),
		config.field("MAXJOB", "Running jobs", "no limit", "The most at once."),
		config.field("MAXPROC", "Processors", "no limit", "The most at once."),
		config.field("MAXIJOB", "Jobs in line", "no limit", "Further waiting jobs are Blocked, and get no reservation."),
		config.field("PRIORITY", "Priority", "0", "It counts if its kind has a weight."),
	)
	for i, item := range items {
		items[i].Title = credentials[before("[").get(item.Line)] + " " + name.get(item.Line)
	}
	adds := func(line string) func() string {
		return func() string { return d.addLine("config", isCredential, line) }
	}
	return Section{Ref: "limits", Title: "Limits", Help: "Caps that can hold a job back beside idle nodes.", Items: items, Actions: []Action{
		{"each", "Limit each user", adds("USERCFG[DEFAULT] MAXJOB=1")},
		{"group", "Limit a queue", adds("CLASSCFG[" + cmp.Or(statement("create queue").get(d.get("queues")), "batch") + "] MAXIJOB=1")},
	}}
}

func (d *doc) mauiSettings() Section {
	stated := func(key, label, unset, help string) Field { return field(statement(key), key, label, unset, help) }
	return Section{Ref: "settings", Title: "Scheduler settings", Items: []Item{
		d.group("backfill", "Backfill and reservations",
			stated("BACKFILLPOLICY", "Backfill", "FIRSTFIT", "How jobs are chosen for a gap. NONE turns it off.").of("FIRSTFIT", "BESTFIT", "NONE"),
			stated("RESERVATIONDEPTH", "Jobs with a reservation", "1", "How many of the first stuck jobs are promised nodes."),
			stated("RESERVATIONPOLICY", "Reservations", "CURRENTHIGHEST", "HIGHEST lets a job keep one when it is overtaken.").of("CURRENTHIGHEST", "HIGHEST", "NEVER"),
			stated("RESDEPTH", "Entries on a node", "24", "The size of each node's calendar.").rare(),
			stated("RMPOLLINTERVAL", "Between iterations", "00:01:00", "How long Maui rests if nothing happens, such as 00:00:30.").span(clock.Time.HMS).rare(),
		),
		d.group("select", "Sharing nodes",
			stated("NODEALLOCATIONPOLICY", "Choose nodes", "LASTAVAILABLE", "MINRESOURCE takes the smallest that fit.").of("MINRESOURCE", "FIRSTAVAILABLE", "LASTAVAILABLE", "CPULOAD"),
			stated("NODEACCESSPOLICY", "Share them", "SHARED", "SINGLEJOB gives each job its nodes to itself.").of("SHARED", "SINGLEJOB", "SINGLEUSER"),
		),
		d.group("priority", "Priority",
			stated("QUEUETIMEWEIGHT", "Weight of waiting", "1", "For each minute in the queue."),
			stated("XFACTORWEIGHT", "Weight of the expansion factor", "0", "Favours jobs whose wait is long for their limit."),
			stated("USERWEIGHT", "Weight of the user", "0", "Multiplies a user's PRIORITY."),
			stated("CLASSWEIGHT", "Weight of the class", "0", "Multiplies a class's PRIORITY."),
		),
	}}
}
