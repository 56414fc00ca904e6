package slurm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The options that no recording shows.

const burst = "0 u sbatch -t 60\n0 u sbatch -t 60\n0 u sbatch -t 60\n0 u sbatch -t 60"

func TestRequestsAreServedEveryBatchSchedDelay(t *testing.T) {
	site{config: wholeNodes, timeline: "0 u sbatch\n2s u sbatch\n3s u sbatch\n20s u sbatch"}.begin(t).starts("1 1s", "2 4s", "3 4s", "4 21s")
}

func TestLimitsOnAPass(t *testing.T) {
	site{config: wholeNodes, set: "sched_max_job_start=2", timeline: burst}.begin(t).starts("2 1s", "3 30s").told("stops at sched_max_job_start=2, and never reaches jobs 3 and 4")
	site{config: wholeNodes, set: "partition_job_depth=1", timeline: burst}.begin(t).starts("1 1s", "2 30s").told("partition_job_depth=1 has been reached")
	site{config: wholeNodes, set: "sched_interval=-1", timeline: burst}.begin(t).starts("1 30s")
	site{config: wholeNodes, set: "sched_interval=-1 bf_interval=-1", timeline: burst}.begin(t).starts("1 never")
	site{release: "22.05", config: wholeNodes, set: "max_rpc_cnt=4", timeline: burst}.begin(t).starts("1 1s")
}

func TestWhenAPassFollowsAnEnd(t *testing.T) {
	s := site{release: "22.05", config: wholeNodes, timeline: "0 u sbatch -N4 | 11s\n10s u sbatch -N4"}
	s.begin(t).starts("2 11s")
	s.set = "defer"
	s.begin(t).starts("2 13s")
	s.set = "sched_min_interval=9000000"
	s.begin(t).starts("2 19s")
}

func TestCompleteWaitPutsACycleOff(t *testing.T) {
	s := site{release: "22.05", config: wholeNodes, timeline: "0 u sbatch -N4 | 30s\n0 u sbatch -t 5 : -t 5"}
	s.begin(t).starts("2+0 1m")
	s.set = "CompleteWait=5"
	s.begin(t).starts("2+0 31s")
}

func TestAnInteractiveJobIsTriedOnTheSpot(t *testing.T) {
	site{config: wholeNodes, timeline: "5s u srun -N1 --pty bash"}.begin(t).starts("1 5s")
	site{config: wholeNodes, set: "defer", timeline: "5s u salloc -N1"}.begin(t).starts("1 6s")
}

// One node is idle for an hour before job 2, and jobs 3 and 4 would each outlast that.
const gap = "0 a sbatch -N3 -t 60\n5s a sbatch -N4 -t 60\n10s b sbatch -N1 -t 90\n10s c sbatch -N1 -t 90"

func TestWhoMayReserve(t *testing.T) {
	site{config: wholeNodes, timeline: gap}.begin(t).squeue("30s", "2 Resources 1h1s n[1-4]", "3 Priority 2h1m n1")
	site{config: wholeNodes, set: "bf_job_part_count_reserve=1", timeline: gap}.begin(t).squeue("30s", "2 Resources 1h1s n[1-4]", "3 Priority")
	site{config: wholeNodes, set: "bf_min_prio_reserve=2", timeline: gap}.begin(t).squeue("30s", "2 Resources", "3 runs on n4").told("bf_min_prio_reserve")
	site{config: wholeNodes, set: "bf_min_age_reserve=600", timeline: gap}.begin(t).squeue("30s", "2 Resources").squeue("11m", "2 Resources 1h30m11s n[1-4]")
}

func TestQuotasOfACycle(t *testing.T) {
	const queue = "0 a sbatch -N4 -t 60\n5s a sbatch -N4 -t 60\n5s a sbatch -N4 -t 60\n5s b sbatch -N4 -t 60"
	for _, quota := range []string{"bf_max_job_user=1", "bf_max_job_user_part=1", "bf_max_job_assoc=1"} {
		site{config: wholeNodes, set: quota, timeline: queue}.begin(t).squeue("30s", "3 Priority", "4 Priority 2h1m n[1-4]").told(quota)
	}
	site{config: wholeNodes, set: "bf_max_job_part=2", timeline: queue}.begin(t).squeue("30s", "3 Priority 2h1m n[1-4]", "4 Priority")
	site{config: wholeNodes, set: "sched_interval=-1 bf_max_job_start=3", timeline: burst}.begin(t).starts("3 30s", "4 1m")

	array := site{config: wholeNodes, set: "bf_max_job_array_resv=2", timeline: "0 a sbatch -N4 -t 60\n5s a sbatch --array=1-9 -N4 -t 60\n5s b sbatch -N4"}.begin(t)
	assert.Len(t, array.squeue("30s", "3 Priority 3h1m n[1-4]").World.Plans, 3)
}

func TestHetjobPriorityKeepsComponentsTogether(t *testing.T) {
	s := site{
		config:   wholeNodes + "PartitionName=high Nodes=ALL PriorityTier=3 OverSubscribe=EXCLUSIVE\nPartitionName=mid Nodes=ALL PriorityTier=2\n",
		timeline: "0 u sbatch -N4 -t 60\n5s u sbatch -p high -t 10 : -p batch -t 10\n5s u sbatch -p mid -t 10",
	}
	s.begin(t).squeue("30s").told("takes jobs 2+0, 4 and 2+1")
	s.set = "bf_hetjob_prio=max"
	s.begin(t).squeue("30s").told("takes jobs 2+0, 2+1 and 4")
	s.set = "bf_hetjob_prio=min"
	s.begin(t).squeue("30s").told("takes jobs 4, 2+0 and 2+1")
}

func TestAHetjobWithTooManyComponentsWaitsForEverAndTheRunEnds(t *testing.T) {
	site{config: shared, timeline: "0 u sbatch -t 5 : -t 5 : -t 5 : -t 5 : -t 5\n0 root scontrol create reservation StartTime=now+5hours Duration=5 Nodes=n1 Users=root Flags=DAILY"}.
		begin(t).starts("1+0 never")
}

func TestSerialJobsPackAtTheEnd(t *testing.T) {
	site{release: "22.05", config: shared, set: "pack_serial_at_end SelectType=select/cons_tres", timeline: "0 u sbatch -n1\n0 u sbatch -n4"}.begin(t).squeue("5s", "1 runs on n4", "2 runs on n1")
}
