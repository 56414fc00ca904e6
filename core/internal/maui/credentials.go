package maui

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"whywait/core/internal/maui/torque"
)

// The kinds of credential.
const (
	user = iota
	group
	account
	class
	qos
	kinds
)

var kindWords = [kinds]string{"user", "group", "account", "class", "QOS"}

// credential is one user, group, account, class or QOS.
type credential struct {
	kind int
	name string
}

func (c credential) String() string { return kindWords[c.kind] + " " + c.name }

// names are a job's credentials, by kind. An empty one is none.
type names [kinds]string

// policy is what maui.cfg says of one credential. Zero values are unset.
type policy struct {
	limits
	priority   int64
	qos, home  string   // QDEF and PDEF
	partitions []string // PLIST: nil if unset
	confined   bool     // it ends in & or ^
	noBackfill bool
}

// limits are soft and hard.
type limits struct{ maxJob, maxProc, maxIdle [2]int }

// rights are what a job's credentials give it, and deny it. They never change.
type rights struct {
	names      names
	priority   float64 // the part of its priority that waiting does not change
	limits     []credentialLimits
	partitions []int
	home       int // its default partition
	noBackfill bool
}

type credentialLimits struct {
	credential
	limits
}

func (r *reader) policyAttributes(c credential) attributes {
	if r.credentials[c] == nil {
		r.credentials[c] = &policy{}
	}
	p := r.credentials[c]
	return attributes{
		"PRIORITY": weight(&p.priority), "MAXJOB": softAndHard(&p.maxJob), "MAXPROC": softAndHard(&p.maxProc), "MAXIJOB": softAndHard(&p.maxIdle),
		"PLIST": r.partitionList(p), "PDEF": r.defaultPartition(p), "QDEF": word(&p.qos),
		"QFLAGS": func(value string) error {
			flags := list(value)
			p.noBackfill = slices.Contains(flags, "NOBF")
			if slices.ContainsFunc(flags, func(flag string) bool { return flag != "NOBF" }) {
				r.w.Note("Of the QFLAGS in maui.cfg, only NOBF is modelled.")
			}
			return nil
		},
		"FSTARGET": nil, "QLIST": nil, "MAXNODE": nil, "MAXPS": nil, "MAXPE": nil, "MAXWC": nil, "MAXMEM": nil, "MAXIPROC": nil,
		"MAXINODE": nil, "MAXIPS": nil, "MAXIPE": nil, "MAXIWC": nil, "ADEF": nil, "ALIST": nil, "FLAGS": nil, "JOBFLAGS": nil,
	}
}

func softAndHard(into *[2]int) func(string) error {
	return func(value string) error {
		var both [2]int
		first, second, _ := strings.Cut(value, ",")
		if number(&both[soft], 0, maxCount)(first) != nil || number(&both[hard], 0, maxCount)(cmp.Or(second, first)) != nil {
			return errors.New("it takes a number, or a soft and a hard one such as 2,3")
		}
		*into = both
		return nil
	}
}

// policyOf is a credential's policy, with [DEFAULT] for each thing that it does not set.
func (c *config) policyOf(of credential) policy {
	p, fallback := *cmp.Or(c.credentials[of], &policy{}), cmp.Or(c.credentials[credential{of.kind, "DEFAULT"}], &policy{})
	p.limits = limits{cmp.Or(p.maxJob, fallback.maxJob), cmp.Or(p.maxProc, fallback.maxProc), cmp.Or(p.maxIdle, fallback.maxIdle)}
	p.priority, p.qos, p.home = cmp.Or(p.priority, fallback.priority), cmp.Or(p.qos, fallback.qos), cmp.Or(p.home, fallback.home)
	if p.partitions == nil {
		p.partitions, p.confined = fallback.partitions, fallback.confined
	}
	return p
}

func (c *config) rightsOf(owner string, request *torque.Request) *rights {
	r := &rights{names: names{owner, request.Group, request.Account, request.Queue.Name, request.QOS}}
	var policies [kinds]policy
	var priority float64
	for kind := range kinds {
		if kind == qos {
			r.names[qos] = cmp.Or(r.names[qos], c.system.qos, "DEFAULT")
		}
		if r.names[kind] == "" {
			continue
		}
		of := credential{kind, r.names[kind]}
		p := c.policyOf(of)
		if kind == class {
			p.priority = cmp.Or(p.priority, request.Queue.Priority)
		}
		if p.limits != (limits{}) {
			r.limits = append(r.limits, credentialLimits{of, p.limits})
		}
		priority += float64(c.weights.byKind[kind] * p.priority)
		r.names[qos], policies[kind] = cmp.Or(r.names[qos], p.qos), p
	}
	r.priority = float64(float64(c.weights.cred)*priority) + float64(float64(c.weights.res*c.weights.proc)*float64(request.Procs()))
	r.noBackfill = policies[qos].noBackfill
	r.partitions, r.home = c.partitionsFor(policies, request.Partition)
	return r
}

// noteWeightless tells of priorities that count for nothing, which is a common surprise.
func (r *reader) noteWeightless() {
	var given [kinds]bool
	for c, p := range r.credentials {
		given[c.kind] = given[c.kind] || p.priority != 0
	}
	for kind, word := range kindWords {
		if given[kind] && r.weights.byKind[kind] == 0 {
			r.w.Note("PRIORITY on %sCFG has no effect in Maui until %[1]sWEIGHT is set.", strings.ToUpper(word))
		}
	}
}
