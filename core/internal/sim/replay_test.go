package sim_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core/internal/scenario"
	"whywait/core/internal/schedulers"
	"whywait/core/internal/sim"
	"whywait/scenarios"
)

func fiveNodes(t *testing.T) *sim.Sim {
	data, _ := scenarios.Read("hetjob-five-nodes")
	file, err := scenario.Parse(data)
	require.NoError(t, err)
	run, err := schedulers.Start(file)
	require.NoError(t, err)
	return run
}

func TestSteppingEitherWayMeetsEveryStopOfAGrain(t *testing.T) {
	straight, replay := fiveNodes(t), sim.NewReplay(fiveNodes(t))
	var steps []sim.Step
	straight.Observe(func(step sim.Step) { steps = append(steps, step) })
	straight.Run()
	require.True(t, replay.Extend(1000))

	for _, grain := range []sim.Grain{sim.ByDecision, sim.ByCycle, sim.ByEvent} {
		want := slices.DeleteFunc(slices.Clone(steps), func(step sim.Step) bool { return step.Grains()&grain == 0 })
		var forwards, backwards []sim.Step
		for at, ok := replay.Next(sim.Moment{Step: -1}, grain); ok; at, ok = replay.Next(at, grain) {
			forwards = append(forwards, *replay.At(at).Step())
		}
		for at, ok := replay.Previous(sim.Moment{Time: straight.World.Now, Step: sim.AllSteps}, grain); ok; at, ok = replay.Previous(at, grain) {
			backwards = append(backwards, *replay.At(at).Step())
		}
		slices.Reverse(backwards)
		assert.Equal(t, want, forwards)
		assert.Equal(t, want, backwards)
	}
}

func TestAForecastKnowsNoRunTimeAndNoLaterJob(t *testing.T) {
	run := fiveNodes(t)
	run.RunTo(1)
	forecast := run.Forecast()
	forecast.Run()
	run.Run()
	assert.Len(t, forecast.World.Jobs, 6)
	assert.EqualValues(t, 30+900, forecast.World.Jobs[0].End)
	assert.EqualValues(t, 30+60, run.World.Jobs[0].End)
}
