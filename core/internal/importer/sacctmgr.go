package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whywait/core/internal/slurm/conf"
)

// association is a row of sacctmgr or sshare: an account, a user in one, or a QOS by its name alone.
type association struct {
	account, user, partition, parent string
	indent                           int
	settings                         pairs
	allowed                          []string // QOS
	usage                            float64  // in CPU seconds
	needed                           bool
}

const limitHeadings = `PRIORITY GRPTRES GRPTRESMINS GRPTRESRUNMINS GRPTRESRUNMIN GRPJOBS GRPSUBMIT GRPWALL GRPCPUS GRPNODES GRPMEM GRPCPUMINS
	MAXTRES MAXTRESPERNODE MAXTRESMINS MAXWALL MAXCPUS MAXNODES MAXJOBS MAXSUBMIT GRPJOBSACCRUE MAXJOBSACCRUE MINPRIOTHRES `

const qosHeadings = limitHeadings + `GRACETIME PREEMPT PREEMPTEXEMPTTIME PREEMPTMODE FLAGS USAGETHRES USAGEFACTOR MAXTRESPU MAXJOBSPU MAXSUBMITPU
	MAXTRESPA MAXJOBSPA MAXSUBMITPA MINTRES MAXCPUSPU MAXNODESPU MAXJOBSACCRUEPU MAXJOBSACCRUEPA MAXTRESRUNMINSPU MAXTRESRUNMINSPA LIMITFACTOR`

// spellings are sacctmgr's own names for its headings, which are easier to read than capitals.
var spellings = func() map[string]string {
	byHeading := map[string]string{
		"GRPTRESRUNMIN": "GrpTRESRunMins", "USAGETHRES": "UsageThreshold", "DEF_QOS": "DefaultQOS", "SHARE": "Fairshare", "RAWSHARES": "Fairshare",
		"MAXCPUSPU": "MaxCPUsPerUser", "MAXNODESPU": "MaxNodesPerUser",
	}
	for name := range strings.FieldsSeq(`Priority GrpTRES GrpTRESMins GrpTRESRunMins GrpJobs GrpSubmit GrpWall MaxTRES MaxTRESPerNode MaxTRESMins MaxWall
		MaxJobs MaxSubmit GraceTime Preempt PreemptExemptTime PreemptMode Flags UsageFactor MaxTRESPU MaxJobsPU MaxSubmitPU MaxTRESPA MaxJobsPA MaxSubmitPA MinTRES`) {
		byHeading[strings.ToUpper(name)] = name
	}
	return byHeading
}()

var qosTable = tableKind{
	name: "sacctmgr show qos", needs: "NAME", headings: "NAME DESCR ID " + qosHeadings,
	row: func(p *paste, _ *table, row pairs, at place) {
		if name := row.get("NAME"); name != "" {
			p.qos = append(p.qos, &association{account: strings.ToLower(name), settings: p.settingsOf(row, qosHeadings, at)})
		}
	},
}

var assocTable = tableKind{
	name: "sacctmgr show assoc", needs: "ACCOUNT", row: (*paste).addAssociation,
	headings: "CLUSTER ACCOUNT USER PARTITION SHARE QOS DEF_QOS DEF_ACCT ADMIN PAR_NAME PARENTNAME " + limitHeadings,
}

var sshareTable = tableKind{
	name: "sshare", needs: "RAWSHARES RAWUSAGE NORMSHARES", row: (*paste).addAssociation,
	headings: "ACCOUNT USER PARTITION RAWSHARES NORMSHARES RAWUSAGE NORMUSAGE EFFECTVUSAGE FAIRSHARE LEVELFS GRPTRESMINS TRESRUNMINS",
}

func (p *paste) addAssociation(t *table, row pairs, at place) {
	key := assocKey{strings.ToLower(nameOf(row.get("ACCOUNT"))), nameOf(row.get("USER")), nameOf(row.get("PARTITION"))}
	if key.account == "" {
		return
	}
	a := p.association(key)
	for _, pair := range p.settingsOf(row, limitHeadings+"SHARE RAWSHARES DEF_QOS", at) {
		if !a.settings.has(pair.Key) {
			a.settings = append(a.settings, pair)
		}
	}
	for _, name := range strings.Split(wholeItems(strings.ToLower(row.get("QOS"))), ",") {
		a.allowed = appendNew(a.allowed, nameOf(name))
	}
	a.parent = cmp.Or(a.parent, strings.ToLower(nameOf(row.get("PAR_NAME", "PARENTNAME"))))
	if t.has("RAWUSAGE") || t.has("RAWSHARES") {
		if usage, err := strconv.ParseUint(row.get("RAWUSAGE"), 10, 64); err == nil {
			a.usage = float64(usage)
		}
		p.placeInTree(a, t.indent)
	}
}

// placeInTree finds an account's parent by how far sshare indents it.
func (p *paste) placeInTree(a *association, indent int) {
	if a.indent = indent; a.user != "" {
		return
	}
	p.branch = slices.DeleteFunc(p.branch, func(above *association) bool { return above.indent >= indent || above == a })
	if len(p.branch) > 0 {
		a.parent = cmp.Or(a.parent, p.branch[len(p.branch)-1].account)
	}
	p.branch = append(p.branch, a)
}

type assocKey struct{ account, user, partition string }

func (p *paste) association(key assocKey) *association {
	if p.byKey[key] == nil {
		p.byKey[key] = &association{account: key.account, user: key.user, partition: key.partition}
		p.assocs = append(p.assocs, p.byKey[key])
	}
	return p.byKey[key]
}

// settingsOf keeps the cells that set something, under the names that sacctmgr takes.
func (p *paste) settingsOf(row pairs, headings string, at place) (settings pairs) {
	for _, cell := range row {
		key, v := cmp.Or(spellings[cell.Key], cell.Key), cell.Value
		isDefault := among(key+"="+v, "Priority=0 GraceTime=00:00:00 PreemptMode=cluster UsageFactor=1.000000 Fairshare=1")
		if v == "" || isDefault || !among(cell.Key, headings) {
			continue
		}
		if whole := wholeItems(v); whole != v {
			v = whole
			p.note(LeftOut, "the end of %s in %s, which is cut short. `sacctmgr -P` shows it whole.", key, at)
		}
		if grace, ok := span(v); ok && key == "GraceTime" {
			v = itoa(int(grace))
		}
		if v != "" {
			settings = append(settings, conf.Pair{Key: key, Value: v})
		}
	}
	return settings
}

// wholeItems drops the last item of a list that a + marks as cut.
func wholeItems(list string) string {
	if !strings.HasSuffix(list, "+") {
		return list
	}
	return list[:max(strings.LastIndex(list, ","), 0)]
}
