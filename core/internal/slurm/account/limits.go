package account

import (
	"cmp"
	"slices"
	"strings"

	"whywait/core/internal/order"
)

// TRES is amounts of trackable resources, by name: cpu, mem (in MB), node, billing, gres/gpu, license/x.
type TRES map[string]int64

// Limit is one limit. Wall times are in minutes.
type Limit struct {
	Kind  Kind
	TRES  string // empty for a count or a wall time
	Value int64
}

// Limits are those of one association or QOS, in the order in which Slurm tests them.
type Limits []Limit

// Kind is a sort of limit. They are tested in this order.
type Kind int

// The kinds of limit. An association's MaxJobs and MaxSubmitJobs are the ones for each user.
const (
	GrpSubmitJobs Kind = iota
	MaxSubmitJobsPerAccount
	MaxSubmitJobsPerUser

	GrpJobs
	GrpWall
	MaxJobsPerAccount
	MaxJobsPerUser
	MaxWall

	GrpTRESMins
	GrpTRES
	GrpTRESRunMins
	MaxTRESMins
	MaxTRES
	MaxTRESPerNode
	MinTRES
	MaxTRESPerAccount
	MaxTRESPerUser

	MinPrioThreshold
)

// kinds has each kind's names for sacctmgr, and its pending reason. In the reason, @ is QOS or
// Assoc and % is the resource.
var kinds = [...]struct{ names, reason string }{
	GrpSubmitJobs:           {"GrpSubmitJobs GrpSubmit", "@GrpSubmitJobsLimit"},
	MaxSubmitJobsPerAccount: {"MaxSubmitJobsPerAccount MaxSubmitJobsPA MaxSubmitPA", "MaxSubmitJobsPerAccount"},
	MaxSubmitJobsPerUser:    {"MaxSubmitJobsPerUser MaxSubmitJobsPU MaxSubmitPU MaxSubmitJobs MaxSubmit", "@MaxSubmitJobPerUserLimit"},
	GrpJobs:                 {"GrpJobs", "@GrpJobsLimit"},
	GrpWall:                 {"GrpWall", "@GrpWallLimit"},
	MaxJobsPerAccount:       {"MaxJobsPerAccount MaxJobsPA", "MaxJobsPerAccount"},
	MaxJobsPerUser:          {"MaxJobsPerUser MaxJobsPU MaxJobs", "@MaxJobsPerUserLimit"},
	MaxWall:                 {"MaxWall MaxWallDurationPerJob", "@MaxWallDurationPerJobLimit"},
	GrpTRESMins:             {"GrpTRESMins", "@Grp%Minutes"},
	GrpTRES:                 {"GrpTRES", "@Grp%"},
	GrpTRESRunMins:          {"GrpTRESRunMins", "@Grp%RunMinutes"},
	MaxTRESMins:             {"MaxTRESMinsPerJob MaxTRESMins", "@Max%MinutesPerJob"},
	MaxTRES:                 {"MaxTRESPerJob MaxTRES", "@Max%PerJob"},
	MaxTRESPerNode:          {"MaxTRESPerNode", "@Max%PerNode"},
	MinTRES:                 {"MinTRESPerJob MinTRES", "@Min%"},
	MaxTRESPerAccount:       {"MaxTRESPerAccount MaxTRESPA", "Max%PerAccount"},
	MaxTRESPerUser:          {"MaxTRESPerUser MaxTRESPU", "@Max%PerUser"},
	MinPrioThreshold:        {"MinPrioThreshold MinPrioThres", ""},
}

// irregular are the reasons that do not follow their kind's pattern.
var irregular = map[string]string{
	"@GrpCpuMinutes": "@GrpCPUMinutesLimit", "@GrpCpuRunMinutes": "@GrpCPURunMinutesLimit",
	"@GrpCpu": "@GrpCpuLimit", "@GrpMemory": "@GrpMemLimit", "@GrpNode": "@GrpNodeLimit",
	"@MaxCpuMinutesPerJob": "@MaxCpuMinutesPerJobLimit", "@MaxCpuPerJob": "@MaxCpuPerJobLimit", "@MaxNodePerJob": "@MaxNodePerJobLimit",
	"@MinCpu": "@MinCpuNotSatisfied", "@MaxCpuPerUser": "@MaxCpuPerUserLimit", "@MaxNodePerUser": "@MaxNodePerUserLimit",
}

// tresKinds are in Slurm's order, each with its word in a reason.
var tresKinds = []struct{ name, word string }{
	{"cpu", "Cpu"}, {"mem", "Memory"}, {"node", "Node"}, {"billing", "Billing"}, {"gres", "GRES"}, {"license", "License"},
}

func tresRank(tres string) int {
	kind, _, _ := strings.Cut(tres, "/")
	return slices.IndexFunc(tresKinds, func(k struct{ name, word string }) bool { return k.name == kind })
}

// reason is what squeue prints for a job that this limit stops.
func (l Limit) reason(ofQOS bool) string {
	reason := kinds[l.Kind].reason
	if l.TRES != "" {
		reason = strings.Replace(reason, "%", tresKinds[tresRank(l.TRES)].word, 1)
	}
	reason = cmp.Or(irregular[reason], reason)
	if ofQOS {
		return strings.Replace(reason, "@", "QOS", 1)
	}
	return strings.NewReplacer("@", "Assoc", "Memory", "Mem", "PerUser", "").Replace(reason)
}

// Name is the limit as sacctmgr calls it, such as GrpTRES=cpu.
func (l Limit) Name(ofQOS bool) string {
	name := strings.Fields(kinds[l.Kind].names)[0]
	if !ofQOS {
		name = strings.TrimSuffix(name, "PerUser")
	}
	return strings.TrimSuffix(name+"="+l.TRES, "=")
}

func (k Kind) counted() bool { return k < GrpTRESMins || k > MaxTRESPerUser }

// group says whether the limit covers all the usage beneath an association, and is not inherited.
func (k Kind) group() bool { return strings.HasPrefix(kinds[k].names, "Grp") }

func compareLimits(a, b Limit) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(tresRank(a.TRES), tresRank(b.TRES)), cmp.Compare(a.TRES, b.TRES))
}

// with is a copy in which the limit is set, or lifted if its value is negative.
func (ls Limits) with(l Limit) Limits {
	ls = slices.DeleteFunc(slices.Clone(ls), func(old Limit) bool { return old.Kind == l.Kind && old.TRES == l.TRES })
	if l.Value >= 0 {
		ls = append(ls, l)
		order.Stable(ls, compareLimits)
	}
	return ls
}
