package slurm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/sbatch"
	"whywait/core/internal/slurm/value"
)

var (
	errNoSuchJob = errors.New("Invalid job id specified")
	errJobID     = errors.New("Invalid job id")
)

// findJobs reads an id such as 7, 2+1, 7_3 or 7_[1-5]. The number of an array or a hetjob stands for
// all of it. The controller forgets a job MinJobAge after its end.
func (c *controller) findJobs(id string) ([]*job, error) {
	digits, tasks, ofArray := strings.Cut(id, "_")
	digits, offset, ofHetjob := strings.Cut(digits, "+")
	number, err := strconv.Atoi(digits)
	wanted := &sbatch.Array{}
	if ofArray && err == nil {
		wanted, err = sbatch.ParseArray(tasks)
	}
	if err != nil || number < 0 {
		return nil, errJobID
	}
	var found []*job
	for _, j := range c.jobs {
		matches := j.number == number || c.listedNumber(j) == number || (j.hetjob() && c.jobs[j.Leader].number == number)
		switch {
		case !matches || (!j.Active() && c.config.MinJobAge > 0 && c.w.Now > j.left+c.config.MinJobAge):
		case ofArray && (j.array == sim.NoJob || !slices.Contains(wanted.Tasks, j.task)):
		case ofHetjob && j.ID != digits+"+"+offset:
		default:
			found = append(found, j)
		}
	}
	if found == nil {
		return nil, errNoSuchJob
	}
	return found, nil
}

// filters are scancel's options that choose jobs.
var filters = []struct {
	short, long string
	of          func(*job) []string
}{
	{"-A", "--account", func(j *job) []string { return []string{j.Account} }},
	{"-n", "--name", func(j *job) []string { return []string{j.Name} }},
	{"-n", "--jobname", func(j *job) []string { return []string{j.Name} }},
	{"-p", "--partition", func(j *job) []string { return value.List(j.Partition) }},
	{"-q", "--qos", func(j *job) []string { return []string{j.asks[0].qos} }},
	{"-R", "--reservation", func(j *job) []string { return j.request.Reservations }},
	{"-u", "--user", func(j *job) []string { return []string{j.User} }},
	{"-t", "--state", func(j *job) []string {
		return []string{string(j.State), map[sim.State]string{sim.Pending: "PD", sim.Running: "R"}[j.State]}
	}},
}

// scancel cancels jobs. Like the real command, it says nothing of one that is unknown or has ended.
func (c *controller) scancel(user string, args []string, typed sim.Step) error {
	ids, keeps, err := readScancel(user, args)
	if err != nil {
		return err
	}
	var jobs []*job
	if ids == nil {
		jobs = slices.SortedFunc(slices.Values(slices.Concat(c.pending, c.running)), byIndex)
	}
	for _, id := range ids {
		found, err := c.findJobs(id)
		switch {
		case errors.Is(err, errJobID):
			return fmt.Errorf("scancel: error: Invalid job id %s", id)
		case err != nil:
		case found[0].User != user && !admin(user):
			return fmt.Errorf("scancel: error: Kill job error on job id %s: %w", id, errDenied)
		case found[0].State == sim.Pending && len(found) < len(c.components(found[0])):
			return fmt.Errorf("scancel: error: Kill job error on job id %s: Operation not permitted on individual component of heterogeneous job", id)
		}
		jobs = append(jobs, found...)
	}
	c.w.Record(typed)
	for _, j := range jobs {
		if j.Active() && (j.User == user || admin(user)) && !slices.ContainsFunc(keeps, func(keep func(*job) bool) bool { return keep(j) }) {
			c.finish(j, sim.Cancelled)
		}
	}
	return nil
}

// readScancel gives the job ids, and a test for each filter that says whether it spares a job.
func readScancel(user string, args []string) (ids []string, keeps []func(*job) bool, err error) {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case !strings.HasPrefix(arg, "-"):
			ids = append(ids, strings.FieldsFunc(arg, func(r rune) bool { return r == ',' && !strings.Contains(arg, "[") })...)
			continue
		case slices.Contains([]string{"-Q", "--quiet", "-v", "--verbose", "-f", "--full", "--ctld"}, arg):
			continue
		case arg == "--me":
			arg = "--user=" + user
		}
		name, wanted, hasValue := strings.Cut(arg, "=")
		if !strings.HasPrefix(arg, "--") && len(arg) > 2 {
			name, wanted, hasValue = arg[:2], arg[2:], true
		}
		if !hasValue && len(args) > 0 {
			wanted, args = args[0], args[1:]
		}
		known := false
		for _, filter := range filters {
			if !known && (name == filter.short || name == filter.long) {
				known = true
				keeps = append(keeps, func(j *job) bool {
					return !slices.ContainsFunc(filter.of(j), func(have string) bool { return strings.EqualFold(have, wanted) })
				})
			}
		}
		if !known {
			return nil, nil, fmt.Errorf("scancel: the option %s is unknown or not modelled", name)
		}
	}
	if ids == nil && keeps == nil {
		return nil, nil, errors.New("scancel: error: No job identification provided")
	}
	return ids, keeps, nil
}
