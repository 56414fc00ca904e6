package slurm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/cluster"
	"whywait/core/internal/slurm/conf"
	"whywait/core/internal/slurm/pick"
	"whywait/core/internal/slurm/sbatch"
	"whywait/core/internal/slurm/value"
)

// Slurm's refusals that more than one check gives.
var (
	errDenied    = errors.New("Access/permission denied")
	errNodeName  = errors.New("Invalid node name specified")
	errPartition = errors.New("Invalid partition name specified")
	errTimeLimit = errors.New("Requested time limit is invalid (missing or exceeds some limit)")
	errNodeCount = errors.New("Node count specification invalid")
	errGres      = errors.New("Invalid generic resource (gres) specification")
	errLicense   = errors.New("Invalid license specification")
	errFeature   = refusal{message: "Invalid feature specification", usesNumber: true}
	errNoSuchSet = refusal{message: "Requested node configuration is not available", usesNumber: true}
)

// badNodes refuses a host list in Slurm's words. A limit is whywait's own, so that is named too.
func badNodes(err error) error {
	if errors.Is(err, cluster.ErrOverLimit) {
		return fmt.Errorf("%w: %w", errNodeName, err)
	}
	return errNodeName
}

// makeAsks works out a job's request in each partition that it names, the highest tier first.
func (c *controller) makeAsks(j *job) ([]ask, error) {
	r := j.request
	partitions, err := c.partitionsOf(r)
	if err != nil {
		return nil, err
	}
	required, errRequired := c.config.FindNodes(r.Nodes)
	excluded, errExcluded := c.config.FindNodes(r.Exclude)
	if err := cmp.Or(errRequired, errExcluded); err != nil {
		return nil, badNodes(err)
	}
	if err := c.checkResourceNames(r); err != nil {
		return nil, err
	}
	features, ok := pick.ParseFeatures(r.Constraint, c.config.Nodes)
	if !ok {
		return nil, errFeature
	}
	asks := make([]ask, len(partitions))
	for i, partition := range partitions {
		a, p := &asks[i], c.partitions[partition]
		a.partition, a.limit = partition, cmp.Or(r.Limit, p.DefaultTime, p.MaxTime)
		if err := c.admitToAccount(j, a); err != nil {
			return nil, err
		}
		a.shape = c.shapeOf(r, p, required)
		a.shape.Features = features
		c.fitToPartition(r, a, features.Nodes.Difference(c.set(excluded...)))
		c.fitToLimits(j, a)
		a.kind, a.hasKind = pick.KindOf(a.shape)
	}
	return asks, nil
}

func (c *controller) partitionsOf(r *sbatch.Request) ([]int, error) {
	names := r.Partitions
	if len(names) == 0 && len(r.Reservations) > 0 {
		if reservation := c.findReservation(r.Reservations[0]); reservation != nil {
			names = value.List(reservation.partition)
		}
	}
	return c.partitionsNamed(names)
}

// partitionsNamed finds partitions by name, or the default one if none is named.
func (c *controller) partitionsNamed(names []string) ([]int, error) {
	var found []int
	for _, name := range names {
		partition := c.findPartition(name)
		if partition < 0 {
			return nil, refusal{message: errPartition.Error(), detail: "invalid partition specified: " + name}
		}
		if !slices.Contains(found, partition) {
			found = append(found, partition)
		}
	}
	for i, p := range slices.Backward(c.partitions) {
		if p.Default && found == nil {
			found = []int{i}
		}
	}
	if found == nil {
		return nil, errors.New("No partition specified or system default partition")
	}
	slices.SortStableFunc(found, func(a, b int) int { return c.partitions[b].Tier - c.partitions[a].Tier })
	return found, nil
}

func (c *controller) checkResourceNames(r *sbatch.Request) error {
	for _, gres := range append([]value.Amount{r.GPUs, r.GPUsPerTask}, r.Gres...) {
		onSomeNode := func(n conf.Node) bool {
			return slices.ContainsFunc(n.Gres, func(have value.Amount) bool { return have.Name == gres.Name })
		}
		if gres.Count > 0 && !slices.Contains(c.config.GresTypes, gres.Name) && !slices.ContainsFunc(c.config.Nodes, onSomeNode) {
			return errGres
		}
	}
	for _, license := range r.Licenses {
		if license.Count > c.totalLicenses(license.Name) {
			return errLicense
		}
	}
	return nil
}

// shapeOf fills in what the options leave unsaid.
func (c *controller) shapeOf(r *sbatch.Request, p *partition, required []int) *pick.Shape {
	s := &pick.Shape{
		CPUsPerTask: max(r.CPUsPerTask, r.CPUsPerGPU*r.GPUsPerTask.Count, 1), TasksPerNode: r.TasksPerNode, ThreadsPerCore: r.ThreadsPerCore,
		Whole: r.Exclusive || p.Exclusive || c.config.Select.Linear, Contiguous: r.Contiguous, LeastLoaded: p.LeastLoaded || c.config.Select.LeastLoaded,
		Gres: r.Gres, GPUs: r.GPUs, GPUsPerTask: r.GPUsPerTask, CPUsPerGPU: r.CPUsPerGPU, Required: required,
	}
	tasks, perNode := r.Tasks, max(r.TasksPerNode, 1)
	if tasks == 0 && r.GPUsPerTask.Count > 0 {
		tasks, s.GPUs = r.GPUs.Count/r.GPUsPerTask.Count, value.Amount{}
	}
	s.MinNodes, s.MaxNodes = max(cmp.Or(r.MinNodes, p.MinNodes), len(required), 1), value.Max
	if r.TasksPerNode > 0 {
		s.MinNodes = max(s.MinNodes, (tasks+perNode-1)/perNode)
	}
	if r.MaxNodes > 0 {
		s.MaxNodes = max(r.MaxNodes, len(required))
	}
	if tasks > 0 {
		s.MinNodes, s.MaxNodes = min(s.MinNodes, max(tasks, len(required))), min(s.MaxNodes, max(tasks, len(required)))
		if r.MinNodes > 0 && tasks < s.MinNodes*perNode {
			perNode = 1 // --ntasks-per-node is then only a cap
		}
	}
	s.CPUsPerNode = max(perNode*s.CPUsPerTask, r.MinCPUsPerNode)
	for _, gres := range r.Gres {
		if gres.Name == "gpu" {
			s.CPUsPerNode = max(s.CPUsPerNode, gres.Count*r.CPUsPerGPU)
		}
	}
	c.setMemory(s, r, p)
	s.CPUs = max(tasks*s.CPUsPerTask, s.MinNodes*s.CPUsPerNode, s.GPUs.Count*r.CPUsPerGPU)
	return s
}

// setMemory applies the defaults, and gives more CPUs to a job that asks for more than MaxMemPerCPU.
func (c *controller) setMemory(s *pick.Shape, r *sbatch.Request, p *partition) {
	asked := r.Memory
	for _, defaults := range []conf.MemoryLimits{p.Memory, c.config.Memory} {
		wantsGPUs := r.GPUs.Count+r.GPUsPerTask.Count > 0 || slices.ContainsFunc(r.Gres, func(a value.Amount) bool { return a.Name == "gpu" })
		switch {
		case asked.Per != "":
		case defaults.DefPerGPU > 0 && wantsGPUs:
			asked = sbatch.Memory{MB: defaults.DefPerGPU, Per: "gpu"}
		case defaults.DefPerCPU > 0:
			asked = sbatch.Memory{MB: defaults.DefPerCPU, Per: "cpu"}
		case defaults.DefPerNode > 0:
			asked = sbatch.Memory{MB: defaults.DefPerNode, Per: "node"}
		}
	}
	times := 1
	if most := cmp.Or(p.Memory.MaxPerCPU, c.config.Memory.MaxPerCPU); most > 0 {
		times = int(min(max((asked.MB+most-1)/most, 1), conf.MaxCPUs+1))
	}
	switch asked.Per {
	case "node":
		s.MemoryPerNode, s.CPUsPerNode = asked.MB, max(s.CPUsPerNode, times)
	case "cpu":
		s.MemoryPerCPU, s.CPUsPerTask, s.CPUsPerNode = (asked.MB+int64(times)-1)/int64(times), s.CPUsPerTask*times, s.CPUsPerNode*times
	case "gpu":
		s.MemoryPerGPU = asked.MB
	}
}

// fitToPartition finds the nodes that could ever serve the job, and the limit that it breaks, if any.
func (c *controller) fitToPartition(r *sbatch.Request, a *ask, allowed *bitset.BitSet) {
	p, s, qos := c.partitions[a.partition], a.shape, c.ledger.QOS(a.qos)
	a.nodes = allowed
	a.nodes.InPlaceIntersection(p.nodes)
	for _, alike := range c.empty.Alike() {
		if node, _ := alike.NextSet(0); c.empty.Lacks(int(node), s, 1) != pick.Nothing {
			a.nodes.InPlaceDifference(alike)
		}
	}
	if a.nodes.Equal(p.nodes) {
		a.nodes = p.nodes
	}
	s.WantNodes = s.MinNodes
	ever, fits := c.empty.Choose(s, a.nodes, pick.Bias{})
	a.nodeCount, a.fewest = max(len(ever.Shares), s.MinNodes), max((s.CPUs+c.mostCPUs-1)/c.mostCPUs, s.MinNodes)

	most := len(p.Nodes)
	if !qos.Has("PARTITIONMAXNODES") {
		most = min(most, p.MaxNodes)
	}
	switch maxMemory := cmp.Or(p.Memory.MaxPerNode, c.config.Memory.MaxPerNode); {
	case s.MinNodes > most || (s.MinNodes < p.MinNodes && s.MaxNodes < p.MinNodes && !qos.Has("PARTITIONMINNODES")):
		a.flaw = reasonNodeLimit
	case s.CPUs > p.cpus:
		a.flaw = reasonConfig
	case a.nodeCount > most && c.release.AcceptsTooManyTasks:
		a.flaw = reasonNodeLimit
	case maxMemory > 0 && max(s.MemoryPerNode, s.MemoryPerCPU*int64(s.CPUsPerNode)) > maxMemory:
		a.flaw = "MaxMemPerLimit"
	case !fits || a.nodeCount > most:
		a.flaw = reasonBadConstraints
	}
	if s.MaxNodes > most && most < len(p.Nodes) {
		s.MaxNodes = max(most, s.MinNodes)
	}
	if r.MaxNodes > 0 {
		s.WantNodes = max(min(s.MaxNodes, most), s.MinNodes)
	}
}

const reasonBadConstraints = "BadConstraints"

// refresh works out a pending job's request again, after a change to what it depends on.
func (c *controller) refresh(j *job) {
	if asks, err := c.makeAsks(j); err == nil {
		c.setAsks(j, asks)
	} else if reason := lostAccess(err); reason != "" {
		j.hold = reason
	}
}

func (c *controller) setAsks(j *job, asks []ask) {
	c.countSubmitted(j, -1)
	j.asks = asks
	c.countSubmitted(j, 1)
	c.describe(j)
	c.setPriority(j)
}
