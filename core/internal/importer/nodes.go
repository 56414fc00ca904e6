package importer

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"whywait/core/internal/cluster"
	"whywait/core/internal/scenario"
	"whywait/core/internal/slurm/conf"
	"whywait/core/internal/slurm/value"
)

// load is what jobs need of one node.
type load struct {
	cpus    int
	memory  int64
	gres    []value.Amount
	guessed bool // some job's CPUs are unknown, and count as one
}

func (l *load) add(other load, sign int) {
	l.cpus, l.memory, l.guessed = l.cpus+sign*other.cpus, l.memory+int64(sign)*other.memory, l.guessed || other.guessed
	for _, a := range other.gres {
		*l.gresLike(a) += sign * a.Count
	}
}

func (l *load) raiseTo(other load) {
	l.cpus, l.memory, l.guessed = max(l.cpus, other.cpus), max(l.memory, other.memory), l.guessed || other.guessed
	for _, a := range other.gres {
		n := l.gresLike(a)
		*n = max(*n, a.Count)
	}
}

func (l *load) gresLike(a value.Amount) *int {
	i := slices.IndexFunc(l.gres, func(have value.Amount) bool { return have.Name == a.Name && have.Type == a.Type })
	if i < 0 {
		i, l.gres = len(l.gres), append(l.gres, value.Amount{Name: a.Name, Type: a.Type})
	}
	return &l.gres[i].Count
}

func (j *job) load() load { return load{j.cpusOfNode(), j.memoryOfNode(), j.gresOfNode(), j.cpus == 0} }

// peaks is the most that jobs held of each node at one time.
func peaks(kind Kind, jobs []*job) map[string]*load {
	type change struct {
		at   int64
		sign int
		job  *job
	}
	changes := make([]change, 0, len(jobs))
	for _, j := range jobs {
		if j.hosts != nil {
			changes = append(changes, change{j.started, 1, j})
		}
		if j.hosts != nil && kind == History && j.ended != 0 {
			changes = append(changes, change{j.ended, -1, j})
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.at, b.at), a.sign-b.sign) })
	present, most := map[string]*load{}, map[string]*load{}
	for _, c := range changes {
		each := c.job.load()
		for _, host := range c.job.hosts {
			if present[host] == nil {
				present[host], most[host] = &load{}, &load{}
			}
			present[host].add(each, c.sign)
			most[host].raiseTo(*present[host])
			most[host].raiseTo(each)
		}
	}
	return most
}

// needs is, for each partition, the most that one job that has no nodes yet asks of a node.
func needs(jobs []*job, submissions []*submission) map[string]*load {
	for _, s := range submissions {
		jobs = append(slices.Clip(jobs), s.asJobs()...)
	}
	most := map[string]*load{}
	for _, j := range jobs {
		if name := append(slices.Clip(j.partitions), "")[0]; j.hosts == nil {
			most[name] = cmp.Or(most[name], &load{})
			most[name].raiseTo(j.load())
		}
	}
	return most
}

// fewestCPUs is what a node of unknown size has at least, so that it can be seen to be shared.
const fewestCPUs = 4

// defineNodes writes the nodes that slurm.conf lacks, and says whether the memory of all is known.
func (p *paste) defineNodes(s *site, kind Kind, jobs []*job, submissions []*submission) (knowsMemory bool) {
	names := slices.DeleteFunc(slices.SortedFunc(maps.Keys(p.nodes), cluster.CompareNames), func(name string) bool { return s.defined[name] })
	if len(names) == 0 {
		return true
	}
	held, asked := peaks(kind, jobs), needs(jobs, submissions)
	wanted, usual := map[string]load{}, load{}
	for _, name := range names {
		var need load
		for _, part := range p.partitions {
			if part.nodes[name] || len(part.nodes) == 0 {
				need.raiseTo(*cmp.Or(asked[part.name], &load{}))
			}
		}
		need.raiseTo(*cmp.Or(asked[""], &load{}))
		if need.raiseTo(*cmp.Or(held[name], &load{})); p.nodes[name].cpus == 0 {
			usual.raiseTo(need)
			if n := p.nodes[name]; n.use == mixed && held[name] != nil {
				usual.cpus = max(usual.cpus, held[name].cpus+1)
			}
		}
		wanted[name] = need
	}
	if usual.guessed || usual.cpus == 0 {
		usual.cpus = max(usual.cpus, fewestCPUs)
	}
	var lines []string
	hosts, specs := map[string][]string{}, map[string]pairs{}
	knowsMemory = true
	for _, name := range names {
		n := p.nodes[name]
		knowsMemory = knowsMemory && n.memory > 0
		spec := p.describeNode(n, *cmp.Or(held[name], &load{guessed: true}), wanted[name], usual)
		line := spec.String()
		if hosts[line] == nil {
			lines, specs[line] = append(lines, line), spec
		}
		hosts[line] = append(hosts[line], name)
	}
	// These go first, so that no NodeName=DEFAULT of the file reaches them.
	var added []confLine
	for _, line := range lines {
		added = append(added, confLine{append(pairs{{Key: "NodeName", Value: cluster.Compress(hosts[line])}}, specs[line]...), p.nodes[hosts[line][0]].at})
	}
	s.nodes = append(added, s.nodes...)
	return knowsMemory
}

// describeNode gives a node what it is known to have, and else enough for its jobs.
func (p *paste) describeNode(n *node, held, wanted, usual load) pairs {
	cpus, memory, gres := n.cpus, n.memory, n.gres
	switch {
	case cpus == 0:
		if cpus = usual.cpus; n.use == full && !held.guessed {
			cpus = held.cpus
		}
		p.note(Assumed, "nodes whose size is not shown have just enough CPUs and memory for their jobs. scontrol show node would settle it.")
	case !n.exact:
		if n.more == nil {
			cpus = max(cpus, held.cpus)
		}
		memory = max(memory, held.memory)
		p.note(Assumed, "nodes have the CPUs and memory that sinfo shows, though a + means at least, and six digits may be cut from more. scontrol show node would settle it.")
	}
	if n.memory == 0 {
		memory = max(wanted.memory, usual.memory, 4096*int64(cpus))
	}
	if !n.knowsGres && wanted.gres != nil {
		gres = formatAmounts(wanted.gres)
		p.note(Assumed, "nodes have just the GPUs that their partition's jobs need. scontrol show node would settle it.")
	}
	spec := append(pairs{{Key: "CPUs", Value: itoa(min(cpus, conf.MaxCPUs))}, {Key: "RealMemory", Value: strconv.FormatInt(min(memory, value.Max), 10)}}, n.more...)
	if n.features != "" {
		spec = append(spec, conf.Pair{Key: "Features", Value: n.features})
	}
	if gres != "" {
		spec = append(spec, conf.Pair{Key: "Gres", Value: gres})
	}
	return spec
}

// addStates takes out of use the nodes that are, and puts back those that only slurm.conf has out.
func (p *paste) addStates(d *draft) {
	var changes []string
	hosts := map[string][]string{}
	for _, configured := range d.parsed.Nodes {
		n, change := p.nodes[configured.Name], ""
		switch {
		case n == nil || (n.use == unknownUse && n.out == ""):
		case n.out == "RESERVED" && len(p.reservations) == 0:
			change = "State=DRAIN Reason=reserved"
			p.note(Assumed, "reserved nodes stay out of use. scontrol show reservation would say for whom, and until when.")
		case n.out == "DOWN" || n.out == "DRAIN":
			change = "State=" + n.out + " " + scenario.Command("Reason="+cmp.Or(n.reason, "unknown"))
		case configured.State != "":
			change = "State=RESUME"
		}
		if hosts[change] == nil && change != "" {
			changes = append(changes, change)
		}
		hosts[change] = append(hosts[change], configured.Name)
	}
	for _, change := range changes {
		d.add(event{do: "scontrol update NodeName=" + scenario.Command(cluster.Compress(hosts[change])) + " " + change})
	}
}

const reservationFlags = `MAINT OVERLAP FLEX ANY_NODES MAGNETIC NO_HOLD_JOBS_AFTER_END HOURLY DAILY WEEKDAY WEEKEND WEEKLY REPLACE REPLACE_DOWN TIME_FLOAT`

// addReservations makes each reservation anew. Jobs that were running before it came are no obstacle.
func (p *paste) addReservations(d *draft) {
	slices.SortStableFunc(p.reservations, func(a, b reservation) int { return len(b.pairs) - len(a.pairs) })
	for _, r := range p.reservations {
		name, nodes := r.pairs[0].Value, r.get("Nodes")
		from, _ := p.date(r.get("StartTime"))
		until, _ := p.date(r.get("EndTime"))
		found, err := d.parsed.FindNodes(nodes)
		switch {
		case slices.Contains(d.reservations, name):
			continue
		case !d.knowsClock || from == 0 || until <= max(from, d.now) || err != nil || (found == nil && r.get("Licenses") == ""):
			p.note(LeftOut, "the reservation in %s, which is over, or whose times or nodes the files do not settle.", r.at)
			continue
		}
		flags := []string{"IGNORE_JOBS"}
		for _, flag := range value.List(r.get("Flags")) {
			if among(flag, reservationFlags) {
				flags = append(flags, flag)
			} else if flag == "ALL_NODES" && len(found) == len(d.parsed.Nodes) {
				nodes = "ALL"
			}
		}
		if len(d.reservations) > 0 && !slices.Contains(flags, "MAINT") {
			flags = appendNew(flags, "OVERLAP")
		}
		if from < d.now {
			flags = append(flags, "FORCE_START")
		}
		o := options{"scontrol", "create", "reservation", "ReservationName=" + name, "StartTime=" + formatDate(max(from, d.start)), "EndTime=" + formatDate(until)}
		o.add("Nodes=", nodes)
		o.add("Licenses=", r.get("Licenses"))
		o.add("Flags=", strings.Join(flags, ","))
		p.addAccess(&o, r)
		d.reservations = append(d.reservations, name)
		d.add(event{at: d.since(d.now), do: scenario.Command(o...)})
	}
}

func (p *paste) addAccess(o *options, r reservation) {
	o.add("Accounts=", r.get("Accounts"))
	users := r.get("Users")
	if users+r.get("Accounts") == "" {
		users = "root"
		for _, id := range p.order {
			if v := &p.records[id].values; v[reservationName] == r.pairs[0].Value {
				users = strings.Join(appendNew(value.List(users), nameOf(withoutParentheses(v[user]))), ",")
			}
		}
		p.note(Assumed, "the reservation in %s is only for those whose jobs name it.", r.at)
	}
	o.add("Users=", users)
	if r.has("CoreIDs") {
		p.note(NotModelled, "A reservation of some cores is not modelled: the one in %s takes its nodes whole.", r.at)
	}
}
