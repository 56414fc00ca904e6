package edit

import (
	"whywait/core/internal/scenario"
)

var nodeFields = []Field{
	config.field("NodeName", "Names", "", "n[1-4] is four nodes, n1 to n4.").need(),
	config.field("CPUs", "CPUs on each", "1", "How many processors each node has."),
	config.field("RealMemory", "Memory on each", "", "In MB: 96000 is about 96 GB."),
	config.field("Gres", "GPUs on each", "", "gpu:4 is four of them.").rare(),
	config.field("Features", "Features", "", "Labels that a job can ask for, such as bigmem.").aliased(config.pair("Features", "Feature")).rare(),
	config.field("Weight", "Weight", "1", "Nodes of lower weight are used first.").rare(),
	config.field("Sockets", "Sockets", "", "How many processor chips each node has.").rare(),
	config.field("CoresPerSocket", "Cores on a socket", "", "How many cores each chip has.").rare(),
	config.field("ThreadsPerCore", "Threads on a core", "1", "Slurm counts each thread as a CPU.").rare(),
	config.field("State", "State", "up", "A node that is drained or down takes no jobs.").of("DRAIN", "DOWN").rare(),
}

func (d *doc) nodeGroups() Section {
	items := d.linesIn("config", begins("NodeName"), nodeFields...)
	for i, item := range items {
		get := func(key string) string { return config.pair(key).get(item.Line) }
		items[i].Title, items[i].Detail = get("NodeName"), facts(get("CPUs"), "% CPU(s) each", get("RealMemory"), "% MB", get("Gres"), "%")
	}
	return Section{Ref: "nodes", Title: "Nodes", Help: "The computers, in groups of one kind.", Items: items, Actions: []Action{
		{"add", "Add nodes", func() string {
			return d.addLine("config", begins("NodeName"), "NodeName="+d.unused("g%dn")+"[1-2] CPUs=4")
		}},
	}}
}

var partitionFields = []Field{
	config.field("PartitionName", "Name", "", "What jobs give to ask for it.").need(),
	config.field("Nodes", "Nodes", "none", "ALL, or some such as n[1-2]."),
	config.field("MaxTime", "Longest limit", "no limit", "The most time that a job may ask for: minutes, or 2h.").span(slurmSpan),
	config.field("Default", "Default", "", "Jobs that name no partition go here.").switched("YES"),
	config.field("OverSubscribe", "Whole nodes only", "", "Each job gets its nodes to itself, however little it asks for.").switched("EXCLUSIVE"),
	config.field("DefaultTime", "Default limit", "the longest", "The limit of a job that gives none.").span(slurmSpan).rare(),
	config.field("MaxNodes", "Most nodes", "no limit", "The most nodes that one job may have.").rare(),
	config.field("PriorityTier", "Tier", "1", "Jobs in a higher tier go first, whatever their priority.").rare(),
	config.field("DefMemPerCPU", "Default memory", "", "MB for each CPU of a job that asks for none.").rare(),
	config.field("State", "State", "UP", "DOWN accepts jobs and starts none. DRAIN does the opposite.").of("UP", "DOWN", "DRAIN", "INACTIVE").rare(),
}

func (d *doc) partitions() Section {
	items := d.linesIn("config", begins("PartitionName"), partitionFields...)
	for i, item := range items {
		get := func(key string) string { return config.pair(key).get(item.Line) }
		items[i].Title, items[i].Detail = get("PartitionName"), facts(get("Nodes"), "on %", get("MaxTime"), "up to %")
	}
	return Section{Ref: "partitions", Title: "Partitions", Help: "The queues. Each leads to some of the nodes.", Items: items, Actions: []Action{
		{"add", "Add a partition", func() string {
			return d.addLine("config", begins("PartitionName"), "PartitionName="+d.unused("part%d")+" Nodes=ALL")
		}},
	}}
}

func configured(key, label, unset, help string) Field {
	return field(setting(key), key, label, unset, help)
}

func parameter(name string, isFlag bool) lens {
	return setting("SchedulerParameters").then(member(",", name, isFlag))
}

func tunable(name, label, unset, help string) Field {
	return field(parameter(name, false), name, label, unset, help)
}

func flag(name, label, help string) Field {
	return field(parameter(name, true), name, label, "", help).switched(flagOn)
}

func (d *doc) slurmSettings() Section {
	return Section{Ref: "settings", Title: "Scheduler settings", Items: []Item{
		d.group("backfill", "Backfill",
			configured("SchedulerType", "Backfill", "sched/backfill", "sched/builtin turns it off, so that no job overtakes.").of("sched/backfill", "sched/builtin"),
			tunable("bf_interval", "Seconds between cycles", "30", "How often backfill looks at the queue."),
			tunable("bf_window", "Minutes planned ahead", "1440", "A job that cannot start within this gets no plan."),
			tunable("bf_resolution", "Seconds of rounding", "60", "Plans are rounded to this, which can close small gaps."),
			tunable("bf_max_job_test", "Jobs tried in a cycle", "by release", "Jobs further down the queue are not looked at."),
			tunable("bf_max_job_user", "Jobs tried for each user", "no limit", "Keeps one user's flood from filling the cycle."),
			flag("bf_continue", "Go on after a pause", "Without it, a cycle that is interrupted begins again at the top."),
			tunable("bf_max_job_start", "Jobs started in a cycle", "no limit", "The cycle ends once it has started this many.").rare(),
			tunable("bf_min_age_reserve", "Seconds before a plan", "0", "A job gets no plan until it has waited this long.").rare(),
			flag("bf_hetjob_immediate", "Start hetjobs at once", "As soon as all components fit, and not at the end of the cycle.").rare(),
		),
		d.group("main", "Main scheduler",
			tunable("sched_interval", "Seconds between full passes", "60", "Besides these, a short pass follows each submission or end."),
			tunable("default_queue_depth", "Jobs tried in a short pass", "100", "How far down the queue it looks."),
			flag("defer", "No pass on submission", "New jobs wait for the next regular pass."),
			configured("FirstJobId", "First job number", "1", "Jobs are numbered from here."),
		),
		d.group("select", "Sharing nodes",
			configured("SelectType", "Hand out", "by release", "linear gives whole nodes. cons_tres lets jobs share one.").of("select/linear", "select/cons_tres"),
			configured("SelectTypeParameters", "Count", "CR_Core_Memory", "What shared nodes are divided by.").of("CR_Core_Memory", "CR_Core", "CR_CPU_Memory", "CR_CPU"),
			configured("DefMemPerCPU", "Default memory", "all of the node's", "MB for each CPU of a job that asks for none."),
			configured("GresTypes", "Kinds of device", "", "gpu, if any node has GPUs.").rare(),
		),
		d.group("priority", "Priority",
			configured("PriorityType", "Order", "by release", "basic is first come, first served. multifactor adds up the weights.").of("priority/basic", "priority/multifactor"),
			configured("PriorityWeightAge", "Weight of waiting", "0", "Favours jobs that have waited long. It needs the database."),
			configured("PriorityWeightFairshare", "Weight of fair share", "0", "Favours those who have used little. It needs the database."),
			configured("PriorityWeightJobSize", "Weight of size", "0", "Favours wide jobs."),
			configured("PriorityWeightQOS", "Weight of the QOS", "0", "Favours jobs whose quality of service has a high priority.").rare(),
			configured(storageKey, "Accounting database", "", "Keeps accounts, usage and limits.").switched(database),
			configured(enforceKey, "Enforce", "nothing", "limits makes them count, and refuses users who have no account.").of("associations", "limits", "limits,qos", "safe").rare(),
		),
		d.group("model", "What-ifs that Slurm does not have",
			key(path{"model", "hetjob"}, "Planning hetjobs", scenario.Real, "replan plans the components again from their common start.").of(scenario.Alternate, scenario.Replan),
			key(path{"model", "backfill_job_cost"}, "Time spent on one job", "0", "Such as 100ms. It makes long cycles pause."),
			key(path{"model", "bf_continue"}, "After a pause", scenario.Real, "resume begins each cycle where the last one stopped.").of(scenario.Resume),
		),
	}}
}
