package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core"
)

const overtaking = `version: 1
scheduler: fcfs
config: NodeName=n[1-4] CPUs=1
timeline:
  - {at: 0s, user: "=cmd|x", do: "sbatch -n3 -t 60"}
  - {at: 0s, user: "a,b", do: "sbatch -n4 -t 60"}
  - {at: 0s, user: "c", do: "sbatch -n1 -t 30"}
`

func onOvertaking(args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	status = execute(append(args, "-"), strings.NewReader(overtaking), &out, &errs)
	return out.String(), errs.String(), status
}

func TestCompareSaysWhoGains(t *testing.T) {
	out, _, status := onOvertaking("compare", "--scheduler", "easy")
	require.Equal(t, exitDone, status)
	assert.Contains(t, out, "Of 3 jobs, 1 starts sooner, 0 later, and 2 as before.")
	assert.Regexp(t, `Mean wait +1h +20m\n`, out)
	assert.Regexp(t, `job 3 +c +1 +2h +0s\n`, out)

	out, _, _ = onOvertaking("compare", "--scheduler", "easy", "--json")
	var c core.Comparison
	require.NoError(t, json.Unmarshal([]byte(out), &c))
	assert.Equal(t, "gains", c.Jobs[2].Outcome)
	assert.EqualValues(t, 7200, c.Before.LongestWait)
}

func TestCompareNeedsAChangeThatHolds(t *testing.T) {
	_, _, status := onOvertaking("compare")
	assert.Equal(t, exitBadUsage, status)
	_, errs, status := onOvertaking("compare", "--set", "bf_window=5")
	assert.Equal(t, exitBadInput, status)
	assert.Contains(t, errs, "fcfs has no settings")
}

func TestRunWritesCSV(t *testing.T) {
	out, errs, _ := onOvertaking("run", "--csv")
	rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 4)
	assert.Equal(t, "'=cmd|x", rows[1][1])
	assert.Equal(t, []string{"2", "a,b", "", "4", "3600", "COMPLETED", "0", "3600", "7200", "3600", "main", "n[1-4]"}, rows[2])
	assert.Contains(t, errs, "Note: The nodes count as one pool")
	_, _, status := onOvertaking("run", "--csv", "--json")
	assert.Equal(t, exitBadUsage, status)
}

func TestNoCellIsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"+1": "'+1", "-1": "'-1", "@a": "'@a", "\t=1": "' =1", "＝1": "'＝1", `"=1`: `'"=1`, "a;=1": "a;'=1", "2+0": "2+0", "": "",
	} {
		assert.Equal(t, want, inert(cell))
	}
}
