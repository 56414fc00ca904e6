package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"whywait/core/internal/cluster"
	"whywait/core/internal/slurm/conf"
	"whywait/core/internal/slurm/value"
)

// definePartitions gives each job the whole name of its partition, and writes the partitions that slurm.conf lacks.
func (p *paste) definePartitions(s *site, jobs []*job, submissions []*submission) {
	var names []string
	for _, l := range s.partitions {
		if !strings.EqualFold(l.pairs[0].Value, "DEFAULT") {
			names = appendNew(names, l.pairs[0].Value)
		}
	}
	inConf := len(names)
	for _, part := range p.partitions {
		names = appendNew(names, part.name)
	}
	described, invented := len(names), map[string]bool{}
	for _, j := range jobs {
		for i, name := range j.partitions {
			if j.partitions[i] = p.wholeName(nameOf(name), names[:described], j); !slices.Contains(names[:described], j.partitions[i]) {
				invented[j.partitions[i]] = true
			}
			for _, host := range j.hosts {
				if invented[j.partitions[i]] || (p.nodes[host] != nil && p.nodes[host].at == j.at) {
					p.partition(j.partitions[i], j.at).add(host)
				}
			}
		}
	}
	for _, sub := range submissions {
		for _, r := range sub.requests() {
			for _, name := range r.Partitions {
				invented[name] = invented[name] || described == 0
			}
		}
	}
	if described == 0 && len(invented) == 0 {
		invented["all"] = true
	}
	for _, name := range slices.Sorted(maps.Keys(invented)) {
		if invented[name] {
			p.partition(name, place{})
			p.note(Assumed, "the partition %q has no limits, and the nodes on which its jobs run, or else all. `sinfo` would settle it.", name)
		}
	}
	for _, part := range p.partitions {
		p.definePartition(s, part, slices.Contains(names[:inConf], part.name), invented[part.name])
	}
	needsDefault := len(submissions) > 0 || slices.ContainsFunc(jobs, func(j *job) bool { return len(j.partitions) == 0 })
	if needsDefault && !slices.ContainsFunc(s.partitions, func(l confLine) bool { yes, _ := value.YesNo(l.get("Default")); return yes }) && (inConf == 0 || len(jobs) > 0) {
		last := &s.partitions[len(s.partitions)-1]
		last.pairs = append(last.pairs, conf.Pair{Key: "Default", Value: "YES"})
		p.note(Assumed, "jobs that name no partition go to %q. `sinfo` marks the default with *.", last.pairs[0].Value)
	}
}

// wholeName finds a partition whose name may have been cut.
func (p *paste) wholeName(name string, known []string, j *job) string {
	if i := slices.IndexFunc(known, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 && !slices.Contains(known, name) {
		p.note(Mended, "the partition %q is taken for %q.", name, known[i])
		return known[i]
	}
	if name == "" || slices.Contains(known, name) || j.rank > fromColumns {
		return cmp.Or(name, "all")
	}
	longer := slices.DeleteFunc(slices.Clone(known), func(whole string) bool { return !strings.HasPrefix(whole, name) })
	for _, part := range p.partitions {
		if len(j.hosts) > 0 && part.nodes[j.hosts[0]] && slices.Contains(longer, part.name) {
			return part.name
		}
	}
	if len(longer) > 1 {
		p.note(Assumed, "the partition %q is %q, though it could be %q. `squeue -o %%P` would settle it.", name, longer[0], longer[1])
	}
	return append(longer, name)[0]
}

func (p *paste) definePartition(s *site, part *partition, inConf, invented bool) {
	if inConf {
		// What the controller says today beats the file.
		l := &s.partitions[slices.IndexFunc(s.partitions, func(l confLine) bool { return l.pairs[0].Value == part.name })]
		for _, pair := range part.settings {
			if among(pair.Key, "State MaxTime") && conf.OfPartition(pairs{pair}) != nil && !strings.EqualFold(l.get(pair.Key), pair.Value) {
				l.pairs = append(slices.DeleteFunc(l.pairs, func(old conf.Pair) bool { return old.Is(pair.Key) }), pair)
			}
		}
		return
	}
	nodes := cluster.Compress(slices.SortedFunc(maps.Keys(part.nodes), cluster.CompareNames))
	if nodes == "" && (invented || !slices.ContainsFunc(p.partitions, func(other *partition) bool { return len(other.nodes) > 0 })) {
		nodes = "ALL"
	}
	s.partitions = append(s.partitions, confLine{append(pairs{{Key: "PartitionName", Value: part.name}, {Key: "Nodes", Value: nodes}}, conf.OfPartition(part.settings)...), part.at})
}
