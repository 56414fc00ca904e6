package core_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"whywait/core"
	"whywait/core/internal/clock"
	"whywait/core/internal/scenario"
	"whywait/core/internal/schedulers"
	"whywait/core/internal/workload"
)

// BenchmarkSlurm reads and plays a whole run. Its memory is the process's, so run one case at a time.
func BenchmarkSlurm(b *testing.B) {
	for _, c := range []struct {
		name string
		work workload.Busy
	}{
		{"day", workload.Day},
		{"ten-days", workload.Busy{Nodes: 1000, Jobs: 100_000, Period: 10 * clock.Day}},
		{"steady-day", workload.Busy{Nodes: 1000, Jobs: 10_000, Load: 0.8}},
		{"steady-ten-days", workload.Busy{Nodes: 1000, Jobs: 100_000, Load: 0.8, Period: 10 * clock.Day}},
		{"ten-times-the-nodes", workload.Busy{Nodes: 10_000, Jobs: 10_000}},
	} {
		b.Run(c.name, func(b *testing.B) {
			file := c.work.Scenario()
			for b.Loop() {
				s, err := core.Load(file, core.Changes{})
				require.NoError(b, err)
				require.Len(b, s.Run().Jobs, c.work.Jobs)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-held")
		})
	}
}

// BenchmarkCycle is one backfill cycle, with default options, on 5,000 full nodes with 10,000 jobs waiting.
func BenchmarkCycle(b *testing.B) {
	var file strings.Builder
	file.WriteString("config: |\n  NodeName=n[1-5000] CPUs=64 RealMemory=256000\n  PartitionName=batch Nodes=ALL Default=YES\n  DefMemPerCPU=2000\n  MaxJobCount=99999\ntimeline:\n")
	for i := range 1250 {
		fmt.Fprintf(&file, "- {at: 0s, do: sbatch -N4 --exclusive -t %d}\n", 30+i*37%900)
	}
	for i := range 10_000 {
		size := []string{fmt.Sprint("-n1 -c", 1<<(i%6)), fmt.Sprintf("-N%d --exclusive", 1<<(i%9))}[i%5/3]
		fmt.Fprintf(&file, "- {at: 130s, do: sbatch %s -t %d}\n", size, 10+i*53%600)
	}
	parsed, err := scenario.Parse([]byte(file.String()))
	require.NoError(b, err)
	before, err := schedulers.Start(parsed)
	require.NoError(b, err)
	before.RunTo(159) // the cluster was quiet, so the cycles come with the submissions and 30 s later
	for b.Loop() {
		b.StopTimer()
		run := before.Clone()
		run.World.Plans = nil
		b.StartTimer()
		run.RunTo(160)
		require.Greater(b, len(run.World.Plans), 250)
	}
}
