package core_test

import (
	"fmt"
	"log"

	"whywait/core"
)

const example = `
config: |
  NodeName=n[1-4]
  PartitionName=batch Nodes=ALL Default=YES
timeline:
  - {at: 0s, do: "sbatch -N3 -t 60"}
  - {at: 5s, do: "sbatch -N4 -t 60"}
  - {at: 9s, do: "sbatch -N1 -t 30"}
`

func load(changes core.Changes) *core.Scenario {
	s, err := core.Load([]byte(example), changes)
	if err != nil {
		log.Fatal(err)
	}
	return s
}

func Example() {
	s, err := core.Load([]byte(example), core.Changes{})
	if err != nil {
		log.Fatal(err)
	}
	for _, job := range s.Run().Jobs {
		fmt.Println("job", job.ID, "starts at", core.FormatTime(*job.Start), "by", *job.StartedBy)
	}
	// Output:
	// job 1 starts at 1s by main
	// job 2 starts at 1h2s by main
	// job 3 starts at 30s by backfill
}

func ExampleScenario_Queue() {
	for _, job := range load(core.Changes{}).Queue(20).Jobs {
		fmt.Println(job.ID, job.State, job.Reason)
	}
	// Output:
	// 1 RUNNING None
	// 2 PENDING Resources
	// 3 PENDING Priority
}

func ExampleScenario_Explain() {
	why, err := load(core.Changes{}).Explain("2", 60)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(why.Reason, why.Verdict, why.Remedies[0].Do)
	// Output: Resources change [scontrol update JobId=2 NumNodes=1-1]
}

func ExampleChanges() {
	run := load(core.Changes{Set: []string{"SchedulerType=sched/builtin"}}).Run()
	fmt.Println("without backfill, job 3 starts at", core.FormatTime(*run.Jobs[2].Start))
	// Output: without backfill, job 3 starts at 2h3s
}
