package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core"
	"whywait/scenarios"
)

func typed(command, stdin string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = execute(strings.Fields(command), strings.NewReader(stdin), &out, &errs)
	return out.String(), errs.String(), status
}

func TestListNamesEachScenarioFirst(t *testing.T) {
	out, _, status := typed("list", "")
	require.Equal(t, exitDone, status)
	var names []string
	for line := range strings.Lines(out) {
		names = append(names, strings.Fields(line)[0])
	}
	assert.Equal(t, scenarios.Names(), names)
}

func TestTheSmallHetjobStartsOnlyWithTheSecond(t *testing.T) {
	out, _, _ := typed("run hetjob-five-nodes --json", "")
	var run core.Run
	require.NoError(t, json.Unmarshal([]byte(out), &run))
	starts := map[string]int64{}
	for _, job := range run.Jobs {
		starts[job.ID] = *job.Start
	}
	assert.Equal(t, map[string]int64{"2+0": 30, "2+1": 30, "2+2": 30, "5+0": 120, "5+1": 120, "5+2": 120, "8+0": 120, "8+1": 120}, starts)
}

const twoJobs = `config: "NodeName=n[1-2]\nPartitionName=p Nodes=ALL Default=YES"
now: 40s
timeline:
  - {at: 0s, user: "\e[2Ju", do: sbatch -N2 -t 10, repeat: 2}
  - {at: 0s, do: sbatch -p nowhere}
`

func TestTables(t *testing.T) {
	out, _, _ := typed("queue -", twoJobs)
	assert.Equal(t, `At 09:00:40. For a pending job, START and NODELIST are the scheduler's plan.

JOBID  USER   PARTITION  STATE    NODES  LIMIT  START     NODELIST  REASON
1       [2Ju  p          RUNNING  2      10m    09:00:01  n[1-2]
2       [2Ju  p          PENDING  2      10m    09:10:01  n[1-2]    Resources
`, out)

	out, _, _ = typed("run - --release 23.02", twoJobs)
	assert.Contains(t, out, "Mean wait 5m, mean bounded slowdown 1.50, utilization 100%, makespan 20m")
	assert.Contains(t, out, "Refused at 09:00:00: sbatch -p nowhere\n  sbatch: error: invalid partition specified: nowhere")
	assert.Contains(t, out, "Note: Slurm 23.02 is unchecked")
}

func TestExitStatus(t *testing.T) {
	for _, c := range []struct {
		command, stdin, says string
		status               int
	}{
		{"run -", "title: x\ntimeline: 5", "standard input: line 2: timeline must be a list", exitBadInput},
		{"run nothing", "", "neither a file nor a built-in scenario", exitBadInput},
		{"run backfill-basics --set bf_widow=1", "", "the nearest is bf_window", exitBadInput},
		{"run", "", "run needs FILE", exitBadUsage},
		{"queue backfill-basics --at 90", "", "has no unit", exitBadUsage},
		{"rn", "", "unknown command", exitBadUsage},
	} {
		out, errs, status := typed(c.command, c.stdin)
		assert.Equal(t, c.status, status, c.command)
		assert.Contains(t, errs, c.says)
		assert.Empty(t, out)
	}
}
