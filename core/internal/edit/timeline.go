package edit

import (
	"cmp"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/scenario"
)

func program(command string) string { return before(" ").get(strings.TrimSpace(command)) }

func submits(command string) bool {
	return (&scenario.Event{Args: []string{program(command)}}).Submits()
}

// timeline sorts the events into sections, by their commands.
func (d *doc) timeline() (jobs, reservations, limits, others Section) {
	jobs = Section{Ref: "jobs", Title: "Jobs", Help: "Who asks for what, and when.", Actions: []Action{{"add", "Add a job", d.addJob}}}
	reservations = Section{Ref: "reservations", Title: "Reservations", Help: "Nodes set aside for a time.", Actions: []Action{
		{"add", "Add a reservation", func() string { return d.reserve(clock.Hour, 2*clock.Hour, nil) }},
	}}
	limits = Section{Ref: "limits", Title: "Limits", Help: "Caps that can hold a job back beside idle nodes.", Actions: d.limitActions()}
	others = Section{Ref: "commands", Title: "Other commands"}
	for i := range d.events() {
		n := d.find(event(i))
		item := Item{Ref: EventRef(i), Line: strings.TrimSpace(d.get(event(i, "do")...)), first: n.Line, last: d.lineOf(d.end(n))}
		kind, _ := entity(item.Line)
		switch name := program(item.Line); {
		case submits(item.Line):
			jobs.Items = append(jobs.Items, d.jobItem(item, i))
		case name == "setres" || (name == "scontrol" && shell.bare(1).get(item.Line) == "create" && strings.Contains(strings.ToLower(item.Line), " res")):
			reservations.Items = append(reservations.Items, d.reservationItem(item, i))
		case name == "sacctmgr" && limitFields[kind] != nil && !d.isMaui():
			limits.Items = append(limits.Items, d.limitItem(item, i))
		default:
			item.Title, item.Detail = cmp.Or(name, "No command"), "at "+d.get(event(i, "at")...)
			others.Items = append(others.Items, d.eventItem(item, i, []Field{
				field(whole, "do", "Command", "", "As it would be typed.").need(), key(event(i, "user"), "User", "root", "Who types it."),
			}))
		}
	}
	if strangers := d.strangers(); d.enforces() && len(strangers) > 0 {
		limits.Help = "Slurm refuses the jobs of " + strings.Join(strangers[:min(len(strangers), 5)], ", ") + " until they are added to an account."
	}
	return jobs, reservations, limits, others
}

// eventItem gives an item the fields of its command, and its time.
func (d *doc) eventItem(item Item, i int, fields []Field) Item {
	item.open = func(item *Item) {
		item.Fields = append(within(event(i, "do"), whole, fields...), key(event(i, "at"), "Typed at", "", "Time since the run began, such as 0s or 1h30m.").need())
		item.Actions = []Action{remove(func() { d.remove(event(i)) })}
	}
	return item
}

var setres = letters("")

func (d *doc) reservationItem(item Item, i int) Item {
	fields := []Field{
		shell.field("ReservationName", "Name", "", "What the picture calls it.").aliased(shell.pair("ReservationName", "Reservation")),
		shell.field("Nodes", "Nodes", "", "ALL, or some such as n[1-2]."),
		shell.field("StartTime", "Starts", "", "Such as 12:00, now+3hours or 2026-01-06T08:00."),
		shell.field("Duration", "Lasts", "", "Minutes, or such as 2h.").span(slurmSpan),
		shell.field("Users", "For the users", "", "Who may run in it. root keeps everyone else out."),
		shell.field("Flags", "Flags", "", "MAINT for a maintenance, DAILY to repeat it."),
	}
	if program(item.Line) == "setres" {
		option := func(spelled, label, unset, help string) Field {
			return field(component(0).then(setres.option(spelled+" ")), spelled, label, unset, help)
		}
		fields = []Field{
			option("-n", "Name", "SYSTEM", "What the picture calls it."),
			field(component(0).then(setres.operand()), "hosts", "Nodes", "", "ALL, or names parted by commas.").need(),
			option("-s", "Starts", "at once", "Such as 12:00:00_01/05, or +1:30:00."),
			option("-d", "Lasts", "for ever", "Such as 2h, or 2:00:00.").span(clock.Time.HMS),
			option("-u", "For the users", "nobody", "Who may run in it."),
		}
	}
	item.Title, item.Detail = cmp.Or(fields[0].lens.get(item.Line), "Reservation"), facts(fields[1].lens.get(item.Line), "on %")
	return d.eventItem(item, i, fields)
}

// Reserve adds a reservation that the scheduler knows of from the start.
func Reserve(text string, from, until clock.Time, nodes []string) (changed, open string, err error) {
	d := parse(text)
	if d.err == nil {
		open = d.reserve(from, until, nodes)
	}
	return d.text, open, d.err
}

// reserve takes all nodes if it is given none.
func (d *doc) reserve(from, until clock.Time, nodes []string) string {
	calendar := scenario.New().Calendar
	if s, err := scenario.Parse([]byte("start: " + d.spell(d.get("start")))); err == nil {
		calendar = s.Calendar
	}
	name, date := d.unused("maint%d"), calendar.Date(from)
	if d.isMaui() {
		return d.addSetup("setres -n " + name + " -s " + date.Format("15:04:05_01/02/2006") + " -d " + (until - from).HMS() + " " + shell.quote(cmp.Or(strings.Join(nodes, ","), "ALL")))
	}
	return d.addSetup("scontrol create reservation ReservationName=" + name + " StartTime=" + date.Format("2006-01-02T15:04") + " Duration=" + slurmSpan(until-from) +
		" Nodes=" + shell.quote(cmp.Or(cluster.Compress(nodes), "ALL")) + " Flags=MAINT Users=root")
}

// addSetup adds an administrator's command at time 0, before any job.
func (d *doc) addSetup(command string) (ref string) {
	i := 0
	for i < d.events() && d.timeOf(i) == 0 && !submits(d.get(event(i, "do")...)) {
		i++
	}
	return d.addEvent(i, "at", "0s", "do", command)
}

// timeOf is 0 for an event whose time cannot be read.
func (d *doc) timeOf(i int) clock.Time {
	at, _ := clock.Parse(d.get(event(i, "at")...))
	return at
}

// Type adds a command to the timeline, after all that is written for that second or earlier.
// It gives the event's place, counted from 0.
func Type(text string, at clock.Time, user, command string) (changed string, place int, err error) {
	d := parse(text)
	if d.err != nil {
		return "", 0, d.err
	}
	for i := range d.events() {
		if d.timeOf(i) <= at {
			place = i + 1
		}
	}
	d.addEvent(place, "at", at.String(), "user", user, "do", command)
	return d.text, place, d.err
}

// TimeOf is when the event of that name is typed, or 0 if it is none.
func TimeOf(text, ref string) clock.Time {
	d := parse(text)
	for i := 0; d.err == nil && i < d.events(); i++ {
		if EventRef(i) == ref {
			return d.timeOf(i)
		}
	}
	return 0
}

// lastJob is the place of the last submission, or -1.
func (d *doc) lastJob() int {
	for i := d.events() - 1; i >= 0; i-- {
		if submits(d.get(event(i, "do")...)) {
			return i
		}
	}
	return -1
}
