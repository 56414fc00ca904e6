package reason

import (
	"cmp"
	"fmt"
	"strings"
)

// The reasons of limits differ only in who sets the limit, whom it binds and what it counts, so
// their entries are made from these tables.

// scope is whom a limit binds, and for how long.
type scope struct {
	title, rule, waiting, user string // in the first two, % stands for what is counted
}

const (
	whenJobsEnd  = "Yes, as the running jobs that count against the limit end, unless this job alone asks for more than the limit."
	smallerOrEnd = "Wait for the other jobs to end, or cancel those of yours that you no longer need. A smaller request may fit in what is left."
	notByWaiting = "No. The job breaks the limit all by itself, and waits for ever."
)

var (
	group      = scope{"The % that everyone shares are in use", "the % that all its jobs may have at one time, whoever owns them", whenJobsEnd, smallerOrEnd}
	perUser    = scope{"You have all the % that you may", "the % that each user may have at one time", whenJobsEnd, smallerOrEnd}
	perAccount = scope{"Your account has all the % that it may", "the % that each account may have at one time, over all its users", whenJobsEnd, smallerOrEnd}
	perJob     = scope{"The job asks for too many %", "the % that any one job may ask for", notByWaiting, "Ask for less, or move the job to a QOS that allows more."}
	perNode    = scope{"The job asks for too many % on one node", "the % that one job may have on each node", notByWaiting, "Ask for less on each node, or spread the job over more nodes."}
	minimum    = scope{"The job asks for too few %", "how few % a job may ask for", notByWaiting, "Use a QOS or partition that is meant for smaller jobs. On a GPU partition, ask for a GPU."}
	budget     = scope{
		"The budget of % is spent", "the % that its jobs may use in all, past and present",
		"Only if the site lets usage decay or resets it, which can take weeks.",
		"Ask whoever manages the allocation for more, or use another account or QOS. Where the whole job must fit the budget, a shorter time limit may do.",
	}
	outstanding = scope{
		"Running jobs have booked too many %", "the % that its running jobs may still have ahead of them: their CPUs times the rest of their time limits",
		"Yes. The amount falls as the running jobs go on, unless this job alone asks for more than the limit.", "A shorter time limit or fewer CPUs books less, and may start at once.",
	}
)

// measure is what a limit counts, with a value for it and jobs that break that value.
type measure struct {
	noun, value   string
	alone, shared string // what a job asks for to break it by itself, and so that two such jobs do
}

var (
	jobs       = measure{"running jobs", "1", "", "-n4"}
	wall       = measure{"minutes of run time", "20", "-n4", ""}
	cpus       = measure{"CPUs", "cpu=4", "-n8", "-n4"}
	memory     = measure{"gigabytes of memory", "mem=8G", "--mem=12G", "--mem=8G"}
	nodes      = measure{"nodes", "node=2", "-N3 --exclusive", "-N2 --exclusive"}
	gpus       = measure{"GPUs or other generic resources", "gres/gpu=1", "--gres=gpu:2", "--gres=gpu:1"}
	cpuMinutes = measure{"CPU-minutes", "cpu=150", "-n8", "-n4"}
	billing    = measure{"billing-minutes", "billing=150", "", "-n4"}
	gpuMinutes = measure{"GPU-minutes", "gres/gpu=40", "", "--gres=gpu:1"}
)

type limit struct {
	code, setting string
	scope         scope
	measure       measure
}

func limits() (entries []entry) {
	with := func(m measure, value, alone string) measure { m.value, m.alone = value, alone; return m }
	wallBudget := measure{wall.noun, "3", "", "-n4"}
	for _, l := range []limit{
		{"QOSMaxJobsPerUserLimit", "MaxJobsPerUser", perUser, jobs},
		{"QOSMaxCpuPerUserLimit", "MaxTRESPerUser", perUser, cpus}, {"QOSMaxMemoryPerUser", "MaxTRESPerUser", perUser, memory},
		{"QOSMaxNodePerUserLimit", "MaxTRESPerUser", perUser, nodes}, {"QOSMaxGRESPerUser", "MaxTRESPerUser", perUser, gpus},
		{"MaxJobsPerAccount", "MaxJobsPerAccount", perAccount, jobs},
		{"MaxCpuPerAccount", "MaxTRESPerAccount", perAccount, cpus}, {"MaxMemoryPerAccount", "MaxTRESPerAccount", perAccount, memory},
		{"MaxNodePerAccount", "MaxTRESPerAccount", perAccount, nodes}, {"MaxGRESPerAccount", "MaxTRESPerAccount", perAccount, gpus},
		{"QOSGrpJobsLimit", "GrpJobs", group, jobs},
		{"QOSGrpCpuLimit", "GrpTRES", group, cpus}, {"QOSGrpMemLimit", "GrpTRES", group, memory},
		{"QOSGrpNodeLimit", "GrpTRES", group, nodes}, {"QOSGrpGRES", "GrpTRES", group, gpus},
		{"QOSGrpWallLimit", "GrpWall", budget, wallBudget},
		{"QOSGrpCPUMinutesLimit", "GrpTRESMins", budget, cpuMinutes}, {"QOSGrpBillingMinutes", "GrpTRESMins", budget, billing},
		{"QOSGrpCPURunMinutesLimit", "GrpTRESRunMins", outstanding, cpuMinutes},
		{"QOSMaxWallDurationPerJobLimit", "MaxWall", perJob, wall}, {"QOSMaxCpuMinutesPerJobLimit", "MaxTRESMins", perJob, cpuMinutes},
		{"QOSMaxCpuPerJobLimit", "MaxTRES", perJob, cpus}, {"QOSMaxMemoryPerJob", "MaxTRES", perJob, memory},
		{"QOSMaxNodePerJobLimit", "MaxTRES", perJob, nodes}, {"QOSMaxGRESPerJob", "MaxTRES", perJob, gpus},
		{"QOSMaxCpuPerNode", "MaxTRESPerNode", perNode, with(cpus, "cpu=2", "-c4")},
		{"QOSMinCpuNotSatisfied", "MinTRES", minimum, with(cpus, "cpu=4", "-n1")}, {"QOSMinGRES", "MinTRES", minimum, with(gpus, "gres/gpu=1", "-n1")},

		{"AssocMaxJobsLimit", "MaxJobs", perUser, jobs}, {"AssocGrpJobsLimit", "GrpJobs", group, jobs},
		{"AssocGrpCpuLimit", "GrpTRES", group, cpus}, {"AssocGrpMemLimit", "GrpTRES", group, memory},
		{"AssocGrpNodeLimit", "GrpTRES", group, nodes}, {"AssocGrpGRES", "GrpTRES", group, gpus},
		{"AssocGrpWallLimit", "GrpWall", budget, wallBudget}, {"AssocGrpCPUMinutesLimit", "GrpTRESMins", budget, cpuMinutes},
		{"AssocGrpBillingMinutes", "GrpTRESMins", budget, billing}, {"AssocGrpGRESMinutes", "GrpTRESMins", budget, gpuMinutes},
		{"AssocGrpCPURunMinutesLimit", "GrpTRESRunMins", outstanding, cpuMinutes},
		{"AssocMaxWallDurationPerJobLimit", "MaxWall", perJob, wall},
		{"AssocMaxCpuPerJobLimit", "MaxTRES", perJob, cpus}, {"AssocMaxMemPerJob", "MaxTRES", perJob, memory},
		{"AssocMaxNodePerJobLimit", "MaxTRES", perJob, nodes}, {"AssocMaxGRESPerJob", "MaxTRES", perJob, gpus},
	} {
		entries = append(entries, l.entry())
	}
	return entries
}

const accounting = `AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageEnforce=safe
AccountingStorageTRES=gres/gpu
`

func (l limit) entry() entry {
	family, holder, target, look := "Limits of a QOS", "The job's QOS (its class of service), or that of its partition,", "qos normal", "sacctmgr show qos format=Name,"
	if strings.HasPrefix(l.code, "Assoc") {
		family, holder, target = "Limits of an account", "The job's account, or your own entry in it,", "account lab"
		look = "sacctmgr show assoc tree format=Account,User,"
	}
	counted := func(text string) string { return strings.ReplaceAll(text, "%", l.measure.noun) }
	e := entry{Config: accounting, Reason: Reason{
		Code: l.code, Family: family, Title: strings.Replace(counted(l.scope.title), " or other generic resources", "", 1), Waiting: l.scope.waiting, User: l.scope.user, Job: "1",
		Meaning: fmt.Sprintf("%s sets a limit (%s) on %s. Starting this job would break it. "+
			"Idle nodes make no difference, and the job keeps none for itself meanwhile.", holder, l.setting, counted(l.scope.rule)),
		Admin: fmt.Sprintf("If the limit is tighter than was meant, change it as in “sacctmgr modify %s set %s=%s”; the value -1 lifts it.", target, l.setting, l.measure.value),
		Look:  []string{look + l.setting + "%30", "scontrol show assoc_mgr users=$USER"},
	}}
	e.Timeline = []string{
		"0s root sacctmgr -i add account lab", "0s root sacctmgr -i add user ana,ben account=lab",
		fmt.Sprintf("0s root sacctmgr -i modify %s set %s=%s", target, l.setting, l.measure.value),
	}
	if l.scope.waiting == notByWaiting {
		e.Timeline = append(e.Timeline, "5s ana sbatch -t 30 "+l.measure.alone)
		return e
	}
	first, second := cmp.Or(map[scope]string{perUser: "ana"}[l.scope], "ben"), "10s"
	if l.setting == "GrpWall" {
		second, e.Now = "310s", "370s" // usage is counted every five minutes
	}
	e.Job, e.Timeline = "2", append(e.Timeline, "5s "+first+" sbatch -t 30 "+l.measure.shared, second+" ana sbatch -t 30 "+l.measure.shared)
	return e
}
