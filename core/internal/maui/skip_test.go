package maui

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core/internal/clock"
	"whywait/core/internal/sim"
)

// randomSite mixes every setting through which time alone can change an iteration.
func randomSite(seed uint64) site {
	r := rand.New(rand.NewPCG(seed, 0))
	one := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	c := site{nodes: "wn[1-2] np=4 a\nwn3 np=4 b", config: strings.Join([]string{
		one("", "RMPOLLINTERVAL 45", "RMPOLLINTERVAL 300"), one("", "", "XFACTORWEIGHT 30", "QUEUETIMEWEIGHT 7\nXFACTORWEIGHT -20"),
		one("", "", "BACKFILLPOLICY NONE", "BACKFILLPOLICY BESTFIT"), one("", "BACKFILLDEPTH 1", "BACKFILLDEPTH 2"),
		one("", "RESERVATIONDEPTH 3", "RESERVATIONDEPTH 0"), one("", "", "RESERVATIONPOLICY HIGHEST", "RESERVATIONPOLICY NEVER"),
		one("", "USERCFG[u0] MAXJOB=1,2", "USERCFG[DEFAULT] MAXIJOB=1", "USERCFG[DEFAULT] MAXPROC=8 MAXIJOB=2"),
		one("", "USERWEIGHT 1\nUSERCFG[u1] PRIORITY=25\nUSERCFG[u2] PRIORITY=-40"), one("", "DEFERTIME 0", "DEFERTIME 500\nDEFERCOUNT 5"),
		one("", "", "NODECFG[wn3] PARTITION=b"), one("", "", "RESDEPTH 3", "NODEACCESSPOLICY SINGLEUSER"),
		one("", "SRCFG[s] HOSTLIST=wn2 STARTTIME=10:00:00 ENDTIME=13:00:00 MAXTIME=00:40:00"),
	}, "\n")}
	for range 25 {
		command := fmt.Sprintf("u%d qsub -l nodes=%s,walltime=%d | %ds", r.IntN(3),
			one("1", "1", "1:a", "3", "1:ppn=4:b", "1:ppn=2", "2:ppn=4", "3:ppn=4", "wn1:ppn=4"), 60+r.IntN(9000), 1+r.IntN(15000))
		if r.IntN(7) == 0 {
			command = "root " + one("pbsnodes -o wn1", "pbsnodes -c wn1", "setres -n r -s +1000 -d 2500 wn3", "releaseres r.0", "setspri 3 9", "qdel 5")
		}
		c.timeline = append(c.timeline, fmt.Sprintf("%ds %s", r.IntN(9000), command))
	}
	return c
}

func TestSkippingChangesNothing(t *testing.T) {
	played := map[bool]int{}
	for seed := range uint64(300) {
		runs := map[bool]*sim.Sim{}
		for _, everyPoll := range []bool{true, false} {
			runs[everyPoll] = randomSite(seed).begin(t)
			runs[everyPoll].Scheduler.(*Scheduler).everyPoll = everyPoll
		}
		for at := clock.Time(0); at < 16*clock.Hour; at += 4001 {
			for everyPoll, run := range runs {
				for ; run.Next() <= at; played[everyPoll]++ {
					run.Advance()
				}
				run.RunTo(at)
			}
			require.Equal(t, runs[true].World.Jobs, runs[false].World.Jobs, "seed %d at %s", seed, at)
			require.ElementsMatch(t, runs[true].World.Plans, runs[false].World.Plans, "seed %d at %s", seed, at)
		}
	}
	assert.Less(t, played[false], played[true]/3)
}

func TestNeitherRecordingNorCloningChangesAnything(t *testing.T) {
	for seed := range uint64(100) {
		plain, observed := randomSite(seed).begin(t), randomSite(seed).begin(t)
		observed.Observe(func(sim.Step) {})
		observed.Run()
		plain.RunTo(clock.Hour)
		plain.Clone().Run()
		copied := plain.Clone()
		copied.Run()
		require.Equal(t, fates(observed.World), fates(copied.World), "seed %d", seed)
	}
}

func TestALongWaitTakesFewIterations(t *testing.T) {
	run := site{nodes: "wn1", timeline: []string{"0 u qsub", "7s u qsub", "20s v qsub -l walltime=60"}}.begin(t)
	seconds := 0
	for ; !run.Over(); seconds++ {
		run.Advance()
	}
	assert.Greater(t, run.World.Jobs[2].Start, 199*clock.Day)
	assert.Less(t, seconds, 20)
}

func BenchmarkBusyCluster(b *testing.B) {
	c, r := site{config: "RESERVATIONDEPTH 4", nodes: "wn[1-100] np=8"}, rand.New(rand.NewPCG(1, 0))
	for i := range 2000 {
		c.timeline = append(c.timeline, fmt.Sprintf("%ds u%d qsub -l nodes=%d:ppn=%d,walltime=%d | %ds", 20*i, i%9, 1+r.IntN(3), 1<<r.IntN(4), 14400, 1+r.IntN(14400)))
	}
	start := c.begin(b)
	for b.Loop() {
		start.Clone().Run()
	}
}
