package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"whywait/core/internal/clock"
	"whywait/core/internal/narrate"
	"whywait/core/internal/order"
	"whywait/core/internal/sim"
	"whywait/core/internal/text"
)

// finding is one cause of a wait.
type finding struct {
	gravity  gravity
	text     string // a sentence that can stand alone
	short    string // a clause about "it", such as "it is on hold"
	blockers []sim.Blocker
}

// gravity orders findings: what must be dealt with first comes first.
type gravity int

const (
	unexplained gravity = iota
	leftOut             // of the queue altogether
	limited
	noRoom
	stalled // by a hetjob that holds nodes in vain
	unseen  // or unprotected, because of a setting
	inLine
	minor
)

// findings are all the causes of the job's wait, the gravest first. There is always one.
func (d *dossier) findings(w wording) (all []finding) {
	switch {
	case d.job.State != sim.Pending:
		return []finding{{text: d.fate()}}
	case d.job.Unexplained:
		return []finding{w.of(d.job, sim.Step{}).unexplained()}
	case d.has(d.parts[0].steps, sim.Started) && !d.has(d.parts[0].steps, sim.Requeued) && !d.cutOff:
		return []finding{d.ready()}
	}
	obstructed := false
	for _, p := range d.parts {
		for _, step := range p.steps {
			if say := phrases[step.Cause]; say != nil {
				f := say(w.of(p.job, step))
				f.blockers = step.Blockers
				if step.Kind == sim.CycleEnded || f.gravity == unseen && f.blockers == nil {
					f.blockers = append(slices.Clip(f.blockers), named(sim.BySetting, w.of(p.job, step).setting())...)
				}
				all = append(all, f)
			}
		}
		if obstacles, tried := d.obstacles(p); tried && !obstructed {
			all, obstructed = append(all, w.of(p.job, sim.Step{}).noRoom(obstacles)...), true
		}
	}
	all = append(all, d.company()...)
	order.Stable(all, func(a, b finding) int { return cmp.Compare(a.gravity, b.gravity) })
	if all = distinct(all); len(blockersOf(all)) == 0 {
		all = append(all, d.ready())
	}
	return all
}

// distinct drops what is said twice, since both the record and a diagnosis may find it.
func distinct(findings []finding) []finding {
	said := map[string]bool{"": true}
	return slices.DeleteFunc(findings, func(f finding) bool {
		key := cmp.Or(f.short, f.text)
		twice := said[key]
		said[key] = true
		return twice
	})
}

func named(kind sim.BlockerKind, name string) []sim.Blocker {
	if name == "" {
		return nil
	}
	return []sim.Blocker{{Kind: kind, Job: sim.NoJob, Name: name}}
}

func blockersOf(findings []finding) (all []sim.Blocker) {
	for _, f := range findings {
		all = append(all, f.blockers...)
	}
	return merge(all)
}

// merge makes one blocker of those that name the same thing.
func merge(blockers []sim.Blocker) (merged []sim.Blocker) {
	type identity struct {
		kind sim.BlockerKind
		job  int
		name string
	}
	places := map[identity]int{}
	for _, b := range blockers {
		id := identity{b.Kind, b.Job, b.Name}
		if i, known := places[id]; known {
			merged[i].Nodes, merged[i].From = order.Union(merged[i].Nodes, b.Nodes), min(merged[i].From, b.From)
		} else {
			places[id], merged = len(merged), append(merged, b)
		}
	}
	return merged
}

// gist is the gravest cause, and the next if that is grave too.
func gist(findings []finding) string {
	if len(findings) > 1 && findings[1].gravity < inLine && (findings[1].gravity != noRoom || findings[0].gravity > limited) {
		return findings[0].text + " " + findings[1].text
	}
	return findings[0].text
}

func (d *dossier) ready() finding {
	return finding{
		gravity: minor, short: "the scheduler has yet to look at it", blockers: named(sim.BySetting, cmp.Or(d.Timer, "next round")),
		text: fmt.Sprintf("Nothing is in the way of job %s: it waits only for the scheduler's next round, which comes every %s.", d.job.ID, d.Round.Words()),
	}
}

// fate is the summary of a job that no longer waits.
func (d *dossier) fate() string {
	job := d.job
	if job.Start == clock.Never {
		return fmt.Sprintf("Job %s left the queue at %s as %s, without having started.", job.ID, d.At(job.Left), job.State)
	}
	sentence := fmt.Sprintf("Job %s started at %s, after waiting %s.", job.ID, d.At(job.Start), (job.Start - job.Submit).Words())
	if job.Start == job.Submit {
		sentence = fmt.Sprintf("Job %s started at %s, as soon as it was submitted.", job.ID, d.At(job.Start))
	}
	if job.State == sim.Running {
		return sentence + " It is running."
	}
	return fmt.Sprintf("%s It ended at %s as %s.", sentence, d.At(job.End), job.State)
}

// company is what the job's array has to do with its wait.
func (d *dossier) company() []finding {
	if d.Proxy == d.job.Index {
		return nil
	}
	var before []int
	for _, task := range d.w.Jobs[d.Proxy:d.job.Index] {
		if task.State == sim.Pending {
			before = append(before, task.Index)
		}
	}
	return []finding{{
		gravity: inLine, short: "earlier tasks of its array go first", blockers: []sim.Blocker{{Kind: sim.ByQueue, Job: d.Proxy}},
		text: fmt.Sprintf("The tasks of an array start in order, and %s must go before job %s.", d.Jobs(before...), d.job.ID),
	}}
}

// wording puts one step about one job into words.
type wording struct {
	*dossier
	sim.Step
	subject *sim.Job // the job in question, or another component of its hetjob
	private bool     // it is for a ticket
}

func (d *dossier) wording(private bool) wording { return wording{dossier: d, private: private} }

func (w wording) of(subject *sim.Job, step sim.Step) wording {
	w.subject, w.Step = subject, step
	return w
}

// say makes a finding whose sentence has the subject's name in place of the first %s.
func (w wording) say(g gravity, short, format string, args ...any) finding {
	sentence := fmt.Sprintf(format, append([]any{"job " + w.subject.ID}, args...)...)
	return finding{gravity: g, short: short, text: narrate.Capital(sentence)}
}

func (w wording) unexplained() finding {
	f := w.say(unexplained, "its cause is not in the files",
		"The scheduler says that %s waits for “%s”, but the files that were given do not hold that cause, so no start can be forecast.", w.mask(w.subject.Reason))
	if w.subject.Reason == "None" {
		f.text = w.say(unexplained, "", "%s could start now, as far as the files show. Slurm gives no reason, so it may simply not have looked at the job yet.").text
	}
	f.blockers = named("unknown", w.subject.Reason)
	return f
}

// jobsInTheWay names the step's blockers that are jobs, or is empty.
func (w wording) jobsInTheWay() string {
	if jobs := jobsOf(w.Blockers); len(jobs) > 0 {
		return w.Namer.Jobs(jobs...)
	}
	return ""
}

func jobsOf(blockers []sim.Blocker) (jobs []int) {
	for _, b := range blockers {
		if b.Job != sim.NoJob {
			jobs = append(jobs, b.Job)
		}
	}
	return order.Union(jobs)
}

// mask hides other users' names, in a ticket, within a name that someone chose.
func (w wording) mask(name string) string {
	if !w.private {
		return name
	}
	others := map[string]bool{}
	for _, job := range w.w.Jobs {
		others[strings.ToLower(job.User)] = job.User != w.job.User
	}
	// A user's name may itself hold dots or dashes, so every run of whole words is looked up.
	breaks := []int{-1}
	for i, r := range name {
		if r < unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			breaks = append(breaks, i)
		}
	}
	breaks = append(breaks, len(name))
	for i, from := range breaks {
		for _, to := range breaks[i+1:] {
			if others[strings.ToLower(name[from+1:to])] {
				return name[:from+1] + "…" + w.mask(name[to:])
			}
		}
	}
	return name
}

// reservation names one. Both schedulers make names such as alice_3 from a user's, so a ticket has none of those.
func (w wording) reservation(name string) string {
	stem := strings.TrimRight(name, "0123456789")
	if w.private && (w.mask(name) != name || (stem != name && strings.TrimRight(stem, "_.") != stem)) {
		return "a reservation"
	}
	return "the reservation “" + name + "”"
}

func isAre(n int) string { return text.Plural(n, "is", "are") }

func cpus(n int64) string { return text.Count(n, "CPU") }
