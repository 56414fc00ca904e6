package edit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"whywait/core/internal/clock"
	"whywait/core/internal/slurm/sbatch"
	"whywait/core/internal/slurm/value"
)

var (
	slurmOptions  = syntax(sbatch.Option)
	torqueOptions = letters("fhIVxXzn")

	nodesOption, tasksOption = slurmOptions.option("-N"), slurmOptions.option("-n")
	cpusOption, timeOption   = slurmOptions.option("-c"), slurmOptions.option("-t ")

	nodesResource = resource("nodes").then(before(":"))
	ppnResource   = lens{resource("nodes").then(member(":", "ppn", false)).get, func(args, ppn string) string {
		return resource("nodes").set(args, member(":", "ppn", false).set(cmp.Or(resource("nodes").get(args), "1"), ppn))
	}}
)

// resource is one of those that qsub -l asks for, in whichever -l has it.
func resource(name string) lens {
	one := member(",", name, false)
	return torqueOptions.option("-l ", func(list string) bool { return one.get(list) != "" }).then(one)
}

func (s syntax) field(spelled, label, unset, help string) Field {
	return field(s.option(spelled), strings.TrimRight(spelled, " ="), label, unset, help)
}

var sbatchFields = []Field{
	slurmOptions.field("-N", "Nodes", "as needed", "How many computers it wants."),
	slurmOptions.field("-t ", "Time limit", "the partition's", "Minutes, or such as 2h. It is all that the scheduler knows.").span(slurmSpan),
	slurmOptions.field("-n", "Tasks", "one on each node", "How many processes it starts."),
	slurmOptions.field("-c", "CPUs for a task", "1", "How many processors each needs."),
	slurmOptions.field("-p ", "Partition", "the default", "The queue that it goes to.").rare(),
	slurmOptions.field("-J ", "Name", "", "What the queue calls it.").rare(),
	slurmOptions.field("--mem=", "Memory on each node", "the default", "Such as 4G.").rare(),
	slurmOptions.field("--gres=", "GPUs on each node", "", "gpu:2 is two of them.").rare(),
	slurmOptions.field("-C ", "Features", "", "It runs only on nodes with these labels.").rare(),
	slurmOptions.field("-A ", "Account", "the user's", "The group that pays for it.").rare(),
	slurmOptions.field("--qos=", "QOS", "normal", "The set of limits that it falls under.").rare(),
	slurmOptions.field("--dependency=", "Waits for", "", "afterok:1 waits until job 1 has ended well.").rare(),
	slurmOptions.field("--reservation=", "Reservation", "", "It runs within this one.").rare(),
	slurmOptions.field("--array=", "Array", "", "1-10 makes ten tasks of it.").rare(),
	slurmOptions.field("--exclusive", "Whole nodes", "", "It shares its nodes with no other job.").switched(flagOn).rare(),
}

var qsubFields = []Field{
	field(nodesResource, "nodes", "Nodes", "1", "How many, or one by its name.").need(),
	field(resource("walltime"), "walltime", "Time limit", "the queue's", "Such as 30m, or 0:30:00. It is all that the scheduler knows.").span(clock.Time.HMS),
	field(ppnResource, "ppn", "Processors on each", "1", "How many slots it wants of each node."),
	torqueOptions.field("-q ", "Queue", "the default", "The queue that it goes to."),
	torqueOptions.field("-N ", "Name", "", "What the queue calls it.").rare(),
}

func (d *doc) jobItem(item Item, i int) Item {
	_, parts := components(item.Line)
	item.Title, item.Detail = "Job", facts(d.get(event(i, "user")...), "%", d.get(event(i, "at")...), "at %", d.get(event(i, "repeat")...), "% time(s)")
	if len(parts) > 1 {
		item.Title = "Hetjob"
	}
	item.open = func(item *Item) {
		item.Actions = []Action{{"copy", "Duplicate", func() string { return d.copyEvent(i) }}, remove(func() { d.remove(event(i)) })}
		if len(parts) == 1 {
			item.Fields = d.requestFields(i, 0)
		}
		for k := 0; len(parts) > 1 && k < len(parts); k++ {
			item.Parts = append(item.Parts, Item{
				Ref: fmt.Sprint(item.Ref, "+", k), Title: fmt.Sprint("Component +", k), Fields: d.requestFields(i, k),
				Actions: []Action{{"remove", "Remove this component", func() string { return d.removeComponent(i, k) }}},
			})
		}
		if program(item.Line) != "qsub" {
			item.Actions = slices.Insert(item.Actions, 0, Action{"component", "Add a hetjob component", func() string { return d.addComponent(i) }})
		}
		item.Fields = append(item.Fields, jobFields(i)...)
	}
	return item
}

func jobFields(i int) []Field {
	runs := key(event(i, "runs"), "Really runs", "to its limit", "Such as 20m. The scheduler does not know this.")
	runs.tidy = func(typed string) string { return strings.Join(value.List(strings.ReplaceAll(typed, " ", "")), ", ") }
	return []Field{
		runs,
		key(event(i, "at"), "Submitted at", "", "Time since the run began, such as 0s or 1h30m.").need(),
		key(event(i, "user"), "User", "user", "Who submits it."),
		key(event(i, "repeat"), "Copies", "1", "Submit it this many times.").rare(),
		key(event(i, "every"), "Between copies", "0s", "Such as 5m.").rare(),
	}
}

// requestFields are what one component asks for. What its script asks for holds where they are empty.
func (d *doc) requestFields(i, k int) []Field {
	if program(d.get(event(i, "do")...)) == "qsub" {
		return within(event(i, "do"), component(0), qsubFields...)
	}
	fields := within(event(i, "do"), component(k), sbatchFields...)
	if directives, _ := sbatch.Directives(d.get(event(i, "script")...)); k < len(directives) {
		for n, f := range sbatchFields {
			if given := f.lens.get(strings.Join(directives[k], " ")); given != "" {
				fields[n].Unset = given + " in the script"
			}
		}
	}
	return fields
}

func (d *doc) addJob() string {
	at, user, command := "0s", d.unused("u%d"), "sbatch -N1 -t 30"
	if last := d.lastJob(); last >= 0 {
		if at = d.timeOf(last).String(); d.enforces() { // a new user would have no account
			user = d.get(event(last, "user")...)
		}
	}
	if d.isMaui() {
		command = "qsub -l nodes=1:ppn=4,walltime=0:30:00"
	}
	return d.addEvent(d.events(), "at", at, "user", user, "do", command)
}

// addComponent repeats the last one. It goes after the options, since all after a script's name is the script's.
func (d *doc) addComponent(i int) string {
	name, parts := components(d.get(event(i, "do")...))
	last, options := slurmOptions.scan(parts[len(parts)-1])
	end := append([]given{{}}, options...)[len(options)].to
	parts[len(parts)-1] = last[:end] + " :" + last
	d.set(event(i, "do"), name+strings.Join(parts, ":"))
	if runs := strings.Split(d.get(event(i, "runs")...), ", "); len(runs) > 1 {
		d.set(event(i, "runs"), strings.Join(append(runs, runs[len(runs)-1]), ", "))
	}
	return EventRef(i)
}

func (d *doc) removeComponent(i, k int) string {
	d.set(event(i, "do"), withoutComponent(d.get(event(i, "do")...), k))
	if runs := strings.Split(d.get(event(i, "runs")...), ", "); len(runs) > max(k, 1) {
		d.set(event(i, "runs"), strings.Join(slices.Delete(runs, k, k+1), ", "))
	}
	return EventRef(i)
}

// Job is a job as the run has it, and where the text asks for it.
type Job struct {
	Event     int        `json:"event"`
	Component int        `json:"component"`
	Limit     clock.Time `json:"limit"`
	Nodes     int        `json:"nodes"`
	CPUs      int        `json:"cpus"`
	NodeCPUs  int        `json:"nodeCPUs"` // of one of its nodes
	Whole     bool       `json:"whole"`
}

// request changes the arguments of the job's component.
func (j Job) request(text string, change func(args string, torque bool) string) (string, error) {
	d := parse(text)
	if d.err != nil {
		return "", d.err
	}
	command, part := d.get(event(j.Event, "do")...), component(max(j.Component, 0))
	if !submits(command) {
		return "", errTangled
	}
	d.change(event(j.Event, "do"), part, change(part.get(command), program(command) == "qsub"))
	return d.text, d.err
}

// SetLimit gives the job another time limit.
func (j Job) SetLimit(text string, limit clock.Time) (string, error) {
	return j.request(text, func(args string, torque bool) string {
		if torque {
			return resource("walltime").set(args, limit.HMS())
		}
		return timeOption.set(args, slurmSpan(limit))
	})
}

// Widen makes the job wider by so many nodes, and steps. A job that shares a node, or counts in
// tasks, grows by those. It also says how wide the job then is.
func (j Job) Widen(text string, nodes float64, steps int) (changed, width string, err error) {
	grow := func(l lens, args string, from int, perNode float64, unit string) (string, int) {
		n := max(count(l.get(args), from)+steps+int(math.Round(nodes*perNode)), 1)
		width = facts(strconv.Itoa(n), "% "+unit+"(s)")
		return l.set(args, strconv.Itoa(n)), n
	}
	changed, err = j.request(text, func(args string, torque bool) string {
		perTask, n := count(cpusOption.get(args), 1), 0
		switch {
		case torque && j.CPUs < j.NodeCPUs:
			args, _ = grow(ppnResource, args, j.CPUs, float64(j.NodeCPUs), "processor")
		case torque:
			args, _ = grow(nodesResource, args, j.Nodes, 1, "node")
		case tasksOption.get(args) != "" && nodesOption.get(args) == "" && (!j.Whole || j.NodeCPUs == perTask):
			args, _ = grow(tasksOption, args, 1, float64(j.NodeCPUs)/float64(perTask), "task")
		default:
			if args, n = grow(nodesOption, args, j.Nodes, 1, "node"); count(tasksOption.get(args), n) < n {
				args = tasksOption.set(args, strconv.Itoa(n)) // or sbatch would give it only a node for each task
			}
		}
		return args
	})
	return changed, width, err
}

func count(text string, otherwise int) int {
	if n, err := value.Count(text); err == nil && n > 0 {
		return n
	}
	return otherwise
}
