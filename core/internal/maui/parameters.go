package maui

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"whywait/core/internal/clock"
)

const (
	maxCount    = 1<<31 - 1
	maxResDepth = 512
)

// Keys that begin with these have no bearing on when a job starts.
var harmless = []string{"SERVER", "LOG", "RMCFG", "RMTYPE", "RMHOST", "RMPORT", "RMSERVER", "RMTIMEOUT", "AMCFG", "ADMIN2", "ADMIN3", "ADMINHOST", "CHECKPOINT", "STAT", "CLIENT", "NOTIFICATION"}

// Maui has these, and the model does not. They are listed so that none is taken for a misspelling.
var notModelled = []string{
	"FSPOLICY", "FSDEPTH", "FSINTERVAL", "FSDECAY", "FSWEIGHT", "FSUSERWEIGHT", "FSGROUPWEIGHT", "FSACCOUNTWEIGHT", "FSQOSWEIGHT",
	"FSCLASSWEIGHT", "TARGETWEIGHT", "NODEWEIGHT", "MEMWEIGHT", "PEWEIGHT", "PSWEIGHT", "USAGEWEIGHT", "BYPASSWEIGHT", "WALLTIMEWEIGHT",
	"XFACTORCAP", "RESCAP", "JOBMAXOVERRUN", "JOBPRIOACCRUALPOLICY", "PREEMPTPOLICY", "ENABLENEGJOBPRIORITY", "NODEAVAILABILITYPOLICY",
}

func (r *reader) parameters() attributes {
	w := &r.weights
	all := attributes{
		"RMPOLLINTERVAL":       r.setPoll,
		"DEFERTIME":            r.span(&r.deferTime),
		"DEFERCOUNT":           number(&r.deferCount, 0, maxCount),
		"BACKFILLPOLICY":       r.setBackfillPolicy,
		"BACKFILLMETRIC":       choice(&r.backfillMetric, "PROCS", "SECONDS", "PROCSECONDS", "NODES"),
		"BACKFILLDEPTH":        number(&r.backfillDepth, 0, maxCount),
		"RESERVATIONPOLICY":    choice(&r.reservationPolicy, currentHighest, highest, never),
		"RESERVATIONDEPTH":     number(&r.reservationDepth, 0, maxCount),
		"RESDEPTH":             r.setResDepth,
		"NODEALLOCATIONPOLICY": r.setAllocation,
		"NODEACCESSPOLICY":     choice(&r.access, shared, singleJob, singleUser, singleTask),
		"JOBNODEMATCHPOLICY":   r.setNodeMatch,
		"ENABLEMULTIREQJOBS":   r.setMultiReq,
		"ADMIN1":               func(value string) error { r.admins = strings.Fields(value); return nil },
		"SERVICEWEIGHT":        weight(&w.service), "SERVWEIGHT": weight(&w.service),
		"QUEUETIMEWEIGHT": weight(&w.queueTime), "XFACTORWEIGHT": weight(&w.xfactor),
		"CREDWEIGHT": weight(&w.cred), "RESWEIGHT": weight(&w.res), "PROCWEIGHT": weight(&w.proc),
	}
	for kind, word := range kindWords {
		all[strings.ToUpper(word)+"WEIGHT"] = weight(&w.byKind[kind])
	}
	for _, key := range notModelled {
		all[key] = nil
	}
	return all
}

func (r *reader) setPoll(value string) error {
	var poll clock.Time
	if err := r.span(&poll)(value); err != nil {
		return err
	}
	if poll < 1 || poll > clock.Day {
		return fmt.Errorf("an interval under a second or over a day is %w", errNotModelled)
	}
	r.poll = poll
	return nil
}

func (r *reader) setBackfillPolicy(value string) error {
	if meant, ok := map[string]string{"OFF": none, "ON": firstFit}[value]; ok {
		value = meant
	}
	return choice(&r.backfillPolicy, firstFit, bestFit, greedy, none)(value)
}

func (r *reader) setResDepth(value string) error {
	err := number(&r.resDepth, 1, maxCount)(value)
	r.resDepth = min(r.resDepth, maxResDepth)
	return err
}

func (r *reader) setAllocation(value string) error {
	if slices.Contains([]string{"CONTIGUOUS", "MAXBALANCE", "FASTEST", "MINLOSS", "LOCAL"}, value) {
		return errNotModelled
	}
	return choice(&r.allocation, lastAvailable, firstAvailable, minResource, cpuLoad, byPriority)(value)
}

func (r *reader) setNodeMatch(value string) error {
	if value == "EXACTPROC" {
		return errNotModelled
	}
	policy := none
	if r.exactNode {
		policy = "EXACTNODE"
	}
	err := choice(&policy, "EXACTNODE", none)(value)
	r.exactNode = policy != none
	return err
}

func (r *reader) setMultiReq(value string) error {
	yes := slices.Contains([]string{"TRUE", "ON", "YES", "1"}, strings.ToUpper(value))
	if !yes && !slices.Contains([]string{"FALSE", "OFF", "NO", "0"}, strings.ToUpper(value)) {
		return errors.New("it takes TRUE or FALSE")
	}
	r.multiReq = yes
	return nil
}

func choice(into *string, known ...string) func(string) error {
	return func(value string) error {
		switch {
		case slices.Contains(known, value):
			*into = value
			return nil
		case slices.Contains(known, strings.ToUpper(value)):
			return fmt.Errorf("it must be written %s, in capitals, so %s stays in force", strings.ToUpper(value), *into)
		}
		return fmt.Errorf("it takes one of %s, so %s stays in force", strings.Join(known, ", "), *into)
	}
}

func number[N int | int64](into *N, least, most int64) func(string) error {
	return func(value string) error {
		n, err := strconv.ParseInt(value, 10, 64)
		if err != nil || n < least || n > most {
			return fmt.Errorf("%q is not a whole number from %d to %d", value, least, most)
		}
		*into = N(n)
		return nil
	}
}

func weight(into *int64) func(string) error { return number(into, -maxCount, maxCount) }

func word(into *string) func(string) error {
	return func(value string) error { *into = value; return nil }
}

func (r *reader) span(into *clock.Time) func(string) error {
	return func(value string) error {
		t, err := readSpan(value, r.w.Note)
		if err == nil {
			*into = t
		}
		return err
	}
}

// list splits a value at commas and colons.
func list(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ':' })
}

// readSpan reads Maui's SECONDS, HH:MM, HH:MM:SS or DD:HH:MM:SS.
func readSpan(value string, note func(string, ...any)) (clock.Time, error) {
	fields := strings.Split(value, ":")
	units := map[int][]clock.Time{
		1: {clock.Second}, 2: {clock.Hour, clock.Minute}, 3: {clock.Hour, clock.Minute, clock.Second},
		4: {clock.Day, clock.Hour, clock.Minute, clock.Second},
	}[len(fields)]
	var total clock.Time
	for i, field := range fields {
		n, err := strconv.ParseUint(field, 10, 32)
		if err == nil && units != nil {
			total += clock.Time(n) * units[i]
		}
		if err != nil || units == nil || total > clock.Max {
			return 0, fmt.Errorf("%q is not a time such as 1:30:00", value)
		}
	}
	if len(fields) == 2 {
		note("Maui reads %s as hours and minutes, that is %s.", value, total.Words())
	}
	return total, nil
}
