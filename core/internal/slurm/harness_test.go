package slurm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core/internal/clock"
	"whywait/core/internal/cluster"
	"whywait/core/internal/narrate"
	"whywait/core/internal/scenario"
	"whywait/core/internal/schedulers"
	"whywait/core/internal/sim"
)

const (
	fourNodes  = "NodeName=n[1-4] CPUs=4 RealMemory=16000\nDefMemPerCPU=1000\n"
	wholeNodes = fourNodes + "PartitionName=batch Nodes=ALL Default=YES OverSubscribe=EXCLUSIVE\n"
	shared     = fourNodes + "PartitionName=batch Nodes=ALL Default=YES\n"
	database   = "AccountingStorageType=accounting_storage/slurmdbd\nAccountingStorageEnforce=limits\n"
)

// site is a scenario in short. Each line of its timeline is "TIME USER COMMAND", and perhaps "| RUNS".
type site struct {
	release, config, timeline string
	set                       string // settings, parted by blanks
	more                      string // further YAML
}

func (s site) text() string {
	text := fmt.Sprintf("release: %q\nconfig: %q\n%s\ntimeline:\n", s.release, s.config, s.more)
	for line := range strings.Lines(strings.TrimSpace(s.timeline)) {
		line, runs, timed := strings.Cut(strings.TrimSpace(line), " | ")
		words := strings.SplitN(line, " ", 3)
		text += fmt.Sprintf("- {at: %s, user: %s, do: %q", words[0], words[1], words[2])
		if timed {
			text += ", runs: " + runs
		}
		text += "}\n"
	}
	return text
}

func (s site) start() (*sim.Sim, error) {
	file, err := scenario.Parse([]byte(s.text()))
	if err == nil {
		err = file.Change("", "", strings.Fields(s.set))
	}
	if err != nil {
		return nil, err
	}
	return schedulers.Start(file)
}

// terminal is a run that a test looks into.
type terminal struct {
	*testing.T
	*sim.Sim
	said []string
}

func (s site) begin(t *testing.T) *terminal {
	run, err := s.start()
	require.NoError(t, err)
	term := &terminal{T: t, Sim: run}
	run.Observe(func(step sim.Step) { term.said = append(term.said, narrate.Sentence(run.World, step)) })
	return term
}

// squeue plays up to a moment, and checks some jobs. A running job reads "ID runs on NODES", a waiting
// one "ID REASON [EXPECTED [NODES]]", and any other "ID STATE".
func (t *terminal) squeue(at string, want ...string) *terminal {
	t.Helper()
	moment, err := clock.Parse(at)
	require.NoError(t, err)
	t.RunTo(moment)
	var got []string
	for _, line := range want {
		id, _, _ := strings.Cut(line, " ")
		got = append(got, t.row(t.job(id)))
	}
	assert.Equal(t, want, got, "at %s", at)
	return t
}

func (t *terminal) job(id string) *sim.Job {
	t.Helper()
	for _, job := range t.World.Jobs {
		if job.ID == id {
			return job
		}
	}
	require.FailNow(t, "no job "+id, "refused: %v", t.World.Refused)
	return nil
}

func (t *terminal) row(job *sim.Job) string {
	switch expected := t.World.ExpectedStart(job); {
	case job.State == sim.Running:
		return job.ID + " runs on " + t.World.HostList(cluster.NodesOf(job.Shares))
	case job.State != sim.Pending:
		return job.ID + " " + string(job.State)
	case expected != clock.Never:
		return strings.TrimSpace(fmt.Sprint(job.ID, " ", job.Reason, " ", expected, " ", t.World.HostList(job.PlannedNodes)))
	}
	return job.ID + " " + job.Reason
}

// starts plays to the end, and checks when some jobs started, each as "ID TIME".
func (t *terminal) starts(want ...string) *terminal {
	t.Helper()
	t.Run()
	var got []string
	for _, line := range want {
		id, _, _ := strings.Cut(line, " ")
		got = append(got, id+" "+strings.Replace(t.job(id).Start.String(), "unlimited", "never", 1))
	}
	assert.Equal(t, want, got)
	return t
}

// Run is the simulation's, not the test's.
func (t *terminal) Run() { t.Sim.Run() }

func (t *terminal) told(phrases ...string) *terminal {
	t.Helper()
	for _, phrase := range phrases {
		assert.Contains(t, strings.Join(t.said, "\n"), phrase)
	}
	return t
}
