package importer

import (
	"errors"
	"slices"

	"whywait/core/internal/schedulers"
	"whywait/core/internal/text"
)

// maxDropped is the most jobs that are left out for not opening, since each takes another try.
const maxDropped = 10

// prove opens the draft as its user will. A job that keeps it from opening is left out, with a
// note. If that is many jobs, or all, the first of them is the refusal.
func (p *paste) prove(d *draft) error {
	var dropped []*fault
	for {
		source, origins := d.write(nil)
		run, err := schedulers.Open([]byte(source))
		if err == nil {
			p.setbacks = append(p.setbacks, dropped...)
			p.noteMaui(d, run.World)
			return nil
		}
		bad, ok := errors.AsType[*text.Error](err)
		if !ok || origins[bad.Line] == nil || origins[bad.Line].number == 0 {
			return placed(err, func(int) place { return place{} })
		}
		from := origins[bad.Line]
		dropped = append(dropped, from.errorf("%s", bad.Cause))
		if jobsLeft := d.drop(from); !jobsLeft || len(dropped) > maxDropped {
			return dropped[0]
		}
	}
}

// drop takes out the job that came from there, and says whether any is left.
func (d *draft) drop(from *place) bool {
	d.seen = slices.DeleteFunc(d.seen, func(job seenJob) bool { return job.from == from })
	d.timeline = slices.DeleteFunc(d.timeline, func(e event) bool { return e.from == from })
	return len(d.seen) > 0 || slices.ContainsFunc(d.timeline, func(e event) bool { return e.from != nil })
}

// placed gives an error in text that was put together the place from which its line came.
func placed(err error, placeOf func(line int) place) error {
	if at, ok := errors.AsType[*text.Error](err); ok && at.Line > 0 && placeOf(at.Line-1).number > 0 {
		return placeOf(at.Line-1).errorf("%s", at.Cause)
	} else if ok {
		return errors.New(at.Cause)
	}
	return err
}
