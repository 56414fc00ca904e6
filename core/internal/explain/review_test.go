package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core/internal/clock"
	"whywait/core/internal/scenario"
	"whywait/core/internal/schedulers"
	"whywait/core/internal/sim"
	"whywait/core/internal/workload"
)

func TestAttendingToOneJobChangesNoExplanation(t *testing.T) {
	for _, scheduler := range []string{"slurm", "easy", "conservative"} {
		file, err := scenario.Parse(workload.Busy{Nodes: 20, Jobs: 90, Period: clock.Hour, Load: 8, Mixed: scheduler == "slurm"}.Scenario())
		require.NoError(t, err)
		file.Scheduler = scheduler
		start, err := schedulers.Start(file)
		require.NoError(t, err)
		replay := sim.NewReplay(start)
		plain := NewReview(replay.After(clock.Hour))
		plain.rehearsal()
		require.Greater(t, len(plain.queue), longQueue)

		quick := 0
		for _, job := range plain.queue {
			fast := NewReview(plain.run)
			want, err := Open(file, replay, plain, plain.w.Jobs[job].ID)
			require.NoError(t, err)
			got, err := Open(file, replay, fast, want.ID)
			require.NoError(t, err)
			require.Equal(t, want.Explanation, got.Explanation, scheduler)
			require.Equal(t, plain.InTheWay(job), fast.InTheWay(job), scheduler)
			if fast.whole == nil {
				quick++
			}
		}
		assert.True(t, scheduler != "slurm" || quick > len(plain.queue)/2, "only %d of %d took the fast path", quick, len(plain.queue))
	}
}
