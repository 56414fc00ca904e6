package slurm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"whywait/core/internal/sim"
	"whywait/core/internal/slurm/cause"
	"whywait/core/internal/slurm/conf"
	"whywait/core/internal/slurm/value"
)

// pairs are the Key=Value words of an scontrol command.
type pairs []conf.Pair

func readPairs(args []string) pairs {
	var all pairs
	for _, arg := range args {
		key, text, _ := strings.Cut(arg, "=")
		all = append(all, conf.Pair{Key: key, Value: text})
	}
	return all
}

// take removes the pair that names what a command is about, as Key=NAME or as two words.
func (all pairs) take(key string, least int) (name string, rest pairs, found bool) {
	i := slices.IndexFunc(all, func(p conf.Pair) bool { return value.Abbreviates(p.Key, key, least) })
	if i < 0 {
		return "", all, false
	}
	name, rest = all[i].Value, slices.Delete(slices.Clone(all), i, i+1)
	if name == "" && i < len(rest) && rest[i].Value == "" {
		name, rest = rest[i].Key, slices.Delete(rest, i, i+1)
	} else if name == "" {
		name, rest, _ = rest.take(key, least)
	}
	return name, rest, true
}

// scontrol carries out a command, and gives the job that it was about, or NoJob.
func (c *controller) scontrol(user string, args []string) (int, error) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		args = args[1:]
	}
	if len(args) == 0 {
		return sim.NoJob, errors.New("scontrol: give a command, as in: scontrol hold 3")
	}
	verb, all := strings.ToLower(args[0]), readPairs(args[1:])
	if act, ok := jobVerbs[verb]; ok {
		ids := strings.Join(args[1:], " ")
		first, err := c.forJobs(user, ids[strings.Index(ids, "=")+1:], func(j *job) error { return act(c, user, j) })
		if err != nil && !strings.HasPrefix(verb, "requeue") {
			err = fmt.Errorf("%w\nslurm_suspend error: %w", err, cmp.Or(errors.Unwrap(err), err))
		}
		return first, err
	}
	if id, rest, ok := all.take("JobId", 3); ok && value.Abbreviates(verb, "update", 1) {
		return c.forJobs(user, id, func(j *job) error { return c.updateJob(user, j, rest) })
	}
	if value.Abbreviates(verb, "show", 3) || verb == "ping" {
		return sim.NoJob, nil
	}
	if _, _, ok := all.take("ReservationName", 3); ok && !admin(user) && value.Abbreviates(verb, "create", 2) {
		return sim.NoJob, errors.New("Error creating the reservation: Invalid user id")
	} else if !admin(user) {
		return sim.NoJob, errors.New("slurm_update error: Invalid user id")
	}
	return sim.NoJob, c.administer(verb, all)
}

func (c *controller) administer(verb string, all pairs) error {
	reservation, ofReservation, isReservation := all.take("ReservationName", 3)
	partition, ofPartition, isPartition := all.take("PartitionName", 3)
	nodes, ofNodes, isNodes := all.take("NodeName", 4)
	update, create := value.Abbreviates(verb, "update", 1), value.Abbreviates(verb, "create", 2)
	switch {
	case isReservation && (create || update):
		return c.setReservation(reservation, ofReservation, create)
	case isReservation && value.Abbreviates(verb, "delete", 3):
		return c.deleteReservation(reservation)
	case isPartition && (create || update):
		return c.setPartition(partition, ofPartition, create)
	case isNodes && update:
		return c.updateNodes(nodes, ofNodes)
	case value.Abbreviates(verb, "reconfigure", 5):
		c.reconfigured()
		return nil
	case update || create:
		return errors.New("No valid entity in update command\nInput line must include \"NodeName\", \"PartitionName\", \"Reservation\" or \"JobId\"")
	}
	c.notModelled("scontrol %s", verb)
	return nil
}

func (c *controller) setPartition(name string, settings pairs, create bool) error {
	i := c.findPartition(name)
	if create == (i >= 0) || name == "" {
		return fmt.Errorf("slurm_update error: %w", errPartition)
	}
	p := conf.NewPartition(name)
	if !create {
		p = c.partitions[i].Partition
	}
	wasDefault := p.Default
	for _, pair := range settings {
		err := c.config.Update(&p, pair)
		if shortfall, ok := errors.AsType[conf.Shortfall](err); ok {
			c.w.Note("%s", shortfall.Note())
		} else if err != nil {
			return fmt.Errorf("scontrol: error: %w", err)
		}
	}
	count, members := 1, len(p.Nodes)
	for other, old := range c.partitions {
		if other != i {
			count, members = count+1, members+len(old.Nodes)
		}
	}
	if err := conf.CheckPartitions(count, members); err != nil {
		return fmt.Errorf("scontrol: error: %w", err)
	}
	c.partitions = slices.Clone(c.partitions)
	for other, old := range c.partitions {
		if p.Default && !wasDefault && old.Default {
			c.partitions[other] = new(*old)
			c.partitions[other].Default = false
		}
	}
	if create {
		c.partitions = append(c.partitions, c.newPartition(p))
	} else {
		c.partitions[i] = c.newPartition(p)
	}
	for _, j := range c.pending {
		c.refresh(j)
	}
	c.reconfigured()
	return nil
}

func (c *controller) updateNodes(list string, settings pairs) error {
	nodes, err := c.config.FindNodes(list)
	if err != nil || nodes == nil {
		return fmt.Errorf("slurm_update error: %w", badNodes(err))
	}
	state, settings, _ := settings.take("State", 1)
	reason, settings, _ := settings.take("Reason", 1)
	for _, pair := range settings {
		if !pair.Is("Comment") {
			c.notModelled("scontrol update NodeName with %s", pair.Key)
		}
	}
	switch state = strings.ToUpper(state); {
	case state == "":
	case (state == "DOWN" || state == "DRAIN" || state == "FAIL") && reason == "":
		return errors.New("You must specify a reason when DOWNING or DRAINING a node. Request denied")
	case state == "DOWN" || state == "DRAIN" || state == "FAIL":
		c.setNodeState(nodes, strings.Replace(state, "FAIL", "DRAIN", 1), reason)
	case state == "RESUME" && c.up.IsSuperSet(c.set(nodes...)):
		return errors.New("slurm_update error: Invalid node state specified")
	case state == "RESUME" || state == "IDLE":
		c.setNodeState(nodes, "", "")
	case state == "UNDRAIN":
		c.setNodeState(slices.DeleteFunc(nodes, func(node int) bool { return c.down.Test(uint(node)) }), "", "")
	default:
		return fmt.Errorf("Invalid input: State=%s\nRequest aborted\nValid states are: DOWN DRAIN FAIL IDLE RESUME UNDRAIN", state)
	}
	c.request()
	return nil
}

// setNodeState sets nodes DOWN, to DRAIN, or back to work. A node that goes down takes its jobs with it.
func (c *controller) setNodeState(nodes []int, state, reason string) {
	c.up, c.down = c.up.Clone(), c.down.Clone()
	for _, node := range nodes {
		down := state == "DOWN" || (state == "DRAIN" && c.down.Test(uint(node)))
		c.up.SetTo(uint(node), state == "")
		c.down.SetTo(uint(node), down)
		c.w.SetOutage(node, cmp.Or(map[bool]string{true: "down"}[down], map[string]string{"DRAIN": "drained"}[state]), reason)
	}
	for _, j := range slices.Clone(c.running) {
		if j.State == sim.Running && j.allocation.Touches(c.down) {
			c.evict(j, cause.NodeFailed, sim.NodeFail)
		}
	}
}
