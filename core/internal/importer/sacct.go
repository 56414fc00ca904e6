package importer

import (
	"strings"

	"whywait/core/internal/text"
)

var sacctFields = fieldsNamed(map[field]string{
	listedID: "JOBID", rawID: "JOBIDRAW", jobName: "JOBNAME", user: "USER UID", account: "ACCOUNT", qos: "QOS", partitions: "PARTITION",
	jobState: "STATE", nodeList: "NODELIST", exitCode: "EXITCODE",
	submit: "SUBMIT", eligible: "ELIGIBLE", start: "START", end: "END", elapsed: "ELAPSED", elapsedSeconds: "ELAPSEDRAW", timeLimit: "TIMELIMIT TIMELIMITRAW",
	nodeCount: "NNODES ALLOCNODES REQNODES", cpuCount: "NCPUS ALLOCCPUS", cpusAsked: "REQCPUS", memoryAsked: "REQMEM",
	gresPerNode: "REQGRES", tresAsked: "REQTRES", tresGiven: "ALLOCTRES", features: "CONSTRAINTS", reservationName: "RESERVATION",
})

var sacctTable = tableKind{
	name: "sacct", needs: "JOBID JOBIDRAW", ofJobs: true,
	headings: namesOf(sacctFields) + ` GROUP GID CLUSTER PRIORITY REASON NTASKS MAXRSS MAXVMSIZE AVERSS AVECPU CPUTIME CPUTIMERAW TOTALCPU USERCPU
		SYSTEMCPU WORKDIR COMMENT PLANNED RESERVED SUSPENDED DERIVEDEXITCODE FLAGS SUBMITLINE WCKEY CONSUMEDENERGY MAXDISKREAD MAXDISKWRITE`,
	open: func(p *paste, t *table, at place) {
		if missing := t.missingTimes(); missing != nil {
			p.setback(at.errorf("this output of sacct lacks the %s %s, so there is no history to replay. Run:\n  %s",
				text.Plural(len(missing), "column", "columns"), strings.Join(missing, ", "), CollectHistory))
		}
	},
	row: func(p *paste, t *table, row pairs, at place) {
		if t.missingTimes() == nil {
			r := &record{at: at, rank: t.rank(), history: true}
			r.fill(row, sacctFields)
			if r.values[listedID] != "" || !isStep(r.values[rawID]) {
				p.add(r)
			}
		}
	},
}

func (t *table) missingTimes() (missing []string) {
	if !t.has("SUBMIT") {
		missing = append(missing, "Submit")
	}
	if !t.has("START") {
		missing = append(missing, "Start")
	}
	if !t.has("END") && !t.has("ELAPSED") && !t.has("ELAPSEDRAW") {
		missing = append(missing, "End")
	}
	return missing
}

var completionFields = fieldsNamed(map[field]string{
	listedID: "JobId", arrayJob: "ArrayJobId", arrayTask: "ArrayTaskId", hetJob: "HetJobId PackJobId", hetOffset: "HetJobOffset PackJobOffset",
	jobName: "Name", user: "UserId", account: "Account", qos: "QOS", partitions: "Partition", jobState: "JobState", nodeList: "NodeList", exitCode: "ExitCode",
	submit: "SubmitTime", eligible: "EligibleTime", start: "StartTime", end: "EndTime", timeLimit: "TimeLimit",
	nodeCount: "NodeCnt", cpuCount: "ProcCnt", tresAsked: "Tres", reservationName: "ReservationName",
})

func (p *paste) addCompletion(all pairs, at place) {
	p.saw("the job completion log")
	r := &record{at: at, rank: fromWholeValues, history: true}
	r.fill(all, completionFields)
	if !all.has("SubmitTime") {
		r.values[submit] = r.values[start]
		p.note(Assumed, "each job was submitted as it started, since this completion log has no SubmitTime. Its real waits are unknown: %s has them.", CollectHistory)
	}
	p.add(r)
}
