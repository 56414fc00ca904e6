package pick

import "slices"

// Place is the allocation of a job that is known to run on those nodes, with so many CPUs of each.
// It takes no more than is free.
func (u *Use) Place(s *Shape, nodes, cpus []int) Allocation {
	shape := *s
	shape.ThreadsPerCore = 0
	shape.Whole = s.Whole && !slices.ContainsFunc(nodes, func(node int) bool { return !u.Idle(node) })
	taken := make([]offer, len(nodes))
	for i, node := range nodes {
		taken[i] = offer{node: node, cpus: cpus[i], gpus: (s.GPUs.Count + len(nodes) - 1 - i) / len(nodes)}
	}
	return u.allocate(&shape, taken)
}
