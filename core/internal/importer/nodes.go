package importer

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"whywait/core/internal/cluster"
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
		p.note(Assumed, "nodes whose size is not shown have just enough CPUs and memory for their jobs. `scontrol show node` would settle it.")
	case !n.exact:
		if n.more == nil {
			cpus = max(cpus, held.cpus)
		}
		memory = max(memory, held.memory)
		p.note(Assumed, "nodes have the CPUs and memory that sinfo shows, though a + means at least, and six digits may be cut from more. `scontrol show node` would settle it.")
	}
	if n.memory == 0 {
		memory = max(wanted.memory, usual.memory, 4096*int64(cpus))
	}
	if !n.knowsGres && wanted.gres != nil {
		gres = formatAmounts(wanted.gres)
		p.note(Assumed, "nodes have just the GPUs that their partition's jobs need. `scontrol show node` would settle it.")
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
