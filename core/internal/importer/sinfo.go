package importer

import (
	"cmp"
	"slices"
	"strings"

	"whywait/core/internal/cluster"
	"whywait/core/internal/slurm/conf"
)

// node is what live output says of a node. Zero values are unknown.
type node struct {
	at                       place
	cpus                     int
	memory                   int64
	exact                    bool // neither of those is a lower bound, or cut
	features, gres           string
	knowsFeatures, knowsGres bool
	more                     pairs // for its line of slurm.conf

	use                use
	out, reason        string // out is DOWN, DRAIN, RESERVED or empty
	busyCPUs, busyGPUs int
	busyMemory         int64
}

// use is how much of a node its jobs hold.
type use int

const (
	unknownUse use = iota
	idle
	mixed
	full
)

// setState reads a state as sinfo or scontrol writes it, such as mix-, drng or DOWN*+DRAIN.
func (n *node) setState(s string) {
	s = strings.ToLower(s)
	if s != "" {
		n.use = idle
	}
	for part := range strings.SplitSeq(s, "+") {
		switch name := strings.TrimRight(part, "*~#!%$@^-"); {
		case strings.HasPrefix(name, "alloc"):
			n.use = full
		case strings.HasPrefix(name, "mix"):
			n.use = mixed
		case among(name, "drng draining failg failing"):
			n.use, n.out = mixed, cmp.Or(n.out, "DRAIN")
		case among(name, "down futr future unk unknown inval invalid_reg err error"):
			n.out = "DOWN"
		case among(name, "drain drained fail npc perfctrs not_responding block blocked boot reboot reboot_issued"):
			n.out = cmp.Or(strings.TrimPrefix(n.out, "RESERVED"), "DRAIN")
		case among(name, "resv reserved maint maintenance"):
			n.out = cmp.Or(n.out, "RESERVED")
		}
	}
	if strings.Contains(s, "*") && n.out != "DOWN" {
		n.out, n.reason = "DRAIN", cmp.Or(n.reason, "Not responding")
	}
}

// addNodes files what is said of each node of a host list, and gives their names.
func (p *paste) addNodes(list string, n node) []string {
	names, err := cluster.Expand(list)
	if err != nil || slices.ContainsFunc(names, func(name string) bool { return !isName(name) }) || len(p.nodes) > cluster.MaxNodes {
		p.broken = cmp.Or(p.broken, n.at.errorf("%q is not a host list such as n[1-4,7], of up to %d nodes", list, cluster.MaxNodes))
		return nil
	}
	for _, name := range names {
		old := p.nodes[name]
		if old == nil {
			p.nodes[name] = new(n)
			continue
		}
		a, b := *old, n
		if b.exact && (!a.exact || len(b.more) > len(a.more)) {
			a, b = b, a
		}
		a.cpus, a.memory, a.use, a.out = cmp.Or(a.cpus, b.cpus), cmp.Or(a.memory, b.memory), cmp.Or(a.use, b.use), cmp.Or(a.out, b.out)
		a.features, a.gres, a.reason = fuller(a.features, b.features), fuller(a.gres, b.gres), fuller(a.reason, b.reason)
		a.knowsFeatures, a.knowsGres = a.knowsFeatures || b.knowsFeatures, a.knowsGres || b.knowsGres
		*old = a
	}
	return names
}

// partition is what live output says of a partition.
type partition struct {
	name     string
	at       place
	nodes    map[string]bool
	settings pairs
}

func (p *paste) partition(name string, at place) *partition {
	for _, part := range p.partitions {
		if part.name == name {
			return part
		}
	}
	p.partitions = append(p.partitions, &partition{name: name, at: at, nodes: map[string]bool{}})
	return p.partitions[len(p.partitions)-1]
}

func (part *partition) add(node string) { part.nodes[node] = true }

func (part *partition) set(key, value string) {
	if !isNothing(value) && !part.settings.has(key) {
		part.settings = append(part.settings, conf.Pair{Key: key, Value: value})
	}
}

var sinfoTable = tableKind{
	name: "sinfo", needs: "NODELIST HOSTNAMES AVAIL",
	headings: `PARTITION AVAIL TIMELIMIT DEFAULTTIME NODES STATE NODELIST HOSTNAMES NODE_ADDR CPUS S:C:T SOCKETS CORES THREADS MEMORY FREE_MEM ALLOCMEM TMP_DISK
		WEIGHT AVAIL_FE FEATURES AVAIL_FEATURES ACTIVE_FEATURES REASON USER TIMESTAMP GRES GRES_USED JOB_SIZE ROOT OVERSUBS OVERSUBSCRIBE SHARE GROUPS
		NODES(A/I) NODES(A/I/O/T) CPUS(A/I/O/T) CPU_LOAD PRIO_TIER PRIO_JOB_FACTOR PREEMPT_MODE MAX_CPUS_PER_NODE RESERVATION CLUSTER VERSION`,
	row: (*paste).addSinfoRow,
}

func (p *paste) addSinfoRow(t *table, row pairs, at place) {
	n := node{
		at: at, cpus: count(row.get("CPUS")), memory: int64(count(row.get("MEMORY"))), reason: row.get("REASON"),
		features: row.get("AVAIL_FEATURES", "FEATURES", "AVAIL_FE"), gres: cleanGres(row.get("GRES")), knowsGres: t.has("GRES"),
	}
	const featureWidth, memoryWidth = len("AVAIL_FE"), len("MEMORY")
	n.knowsFeatures = t.has("AVAIL_FEATURES") || t.has("FEATURES") || (t.has("AVAIL_FE") && len(n.features) < featureWidth)
	atLeast := strings.HasSuffix(row.get("CPUS"), "+") || strings.HasSuffix(row.get("MEMORY"), "+")
	mayBeCut := t.has("AVAIL_FE") && len(row.get("MEMORY")) == memoryWidth
	n.exact = n.cpus > 0 && !atLeast && !mayBeCut
	if layout := strings.Split(row.get("S:C:T"), ":"); len(layout) == 3 && count(layout[0])*count(layout[1])*count(layout[2]) == n.cpus && !atLeast && n.cpus > 0 {
		n.more = pairs{{Key: "Sockets", Value: layout[0]}, {Key: "CoresPerSocket", Value: layout[1]}, {Key: "ThreadsPerCore", Value: layout[2]}}
	}
	if weight := row.get("WEIGHT"); isDigits(weight) && weight != "1" {
		n.more = append(n.more, conf.Pair{Key: "Weight", Value: weight})
	}
	list := row.get("NODELIST", "HOSTNAMES")
	if cpus := strings.Split(row.get("CPUS(A/I/O/T)"), "/"); len(cpus) == 4 && !strings.ContainsAny(list, "[,") {
		n.busyCPUs, n.cpus, n.exact = count(cpus[0]), count(cpus[3]), !mayBeCut
	}
	if n.setState(row.get("STATE")); !t.has("STATE") && t.has("TIMESTAMP") {
		n.out = "DRAIN" // sinfo -R lists only nodes that are out of use
	}
	names := p.addNodes(list, n)
	name, isDefault := strings.CutSuffix(row.get("PARTITION"), "*")
	if name == "" {
		return
	}
	part := p.partition(name, at)
	for _, name := range names {
		part.add(name)
	}
	if isDefault {
		part.set("Default", "YES")
	}
	part.set("State", map[string]string{"up": "UP", "down": "DOWN", "drain": "DRAIN", "inact": "INACTIVE", "inactive": "INACTIVE"}[strings.ToLower(row.get("AVAIL"))])
	for _, names := range [][2]string{{"MaxTime", "TIMELIMIT"}, {"DefaultTime", "DEFAULTTIME"}, {"PriorityTier", "PRIO_TIER"}, {"PriorityJobFactor", "PRIO_JOB_FACTOR"}} {
		part.set(names[0], row.get(names[1]))
	}
	part.set("OverSubscribe", strings.TrimSpace(strings.Replace(row.get("OVERSUBSCRIBE", "OVERSUBS")+" ", "EXCLUSIV ", "EXCLUSIVE", 1)))
}

// reservation is a record of scontrol show reservation.
type reservation struct {
	pairs
	at place
}

var reservationTable = tableKind{
	name: "sinfo -T", needs: "RESV_NAME", headings: "RESV_NAME STATE START_TIME END_TIME DURATION NODELIST",
	row: func(p *paste, _ *table, row pairs, at place) {
		p.reservations = append(p.reservations, reservation{pairs{
			{Key: "ReservationName", Value: row.get("RESV_NAME")}, {Key: "StartTime", Value: row.get("START_TIME")},
			{Key: "EndTime", Value: row.get("END_TIME")}, {Key: "Nodes", Value: row.get("NODELIST")},
		}, at})
	},
}
