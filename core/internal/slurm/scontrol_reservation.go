package slurm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"whywait/core/internal/clock"
	"whywait/core/internal/slurm/conf"
	"whywait/core/internal/slurm/pick"
	"whywait/core/internal/slurm/value"
)

var (
	errNoSuchReservation = errors.New("Requested reservation is invalid")
	errNodesBusy         = errors.New("Requested nodes are busy")
)

const (
	maxReservations = 1000
	maxBooked       = 10_000_000 // a node counts each time that a reservation of it is made or changed
)

// booking is a reservation as a command describes it.
type booking struct {
	reservation
	duration  clock.Time
	nodeCount int
	features  string
}

// setReservation creates a reservation, or changes one.
func (c *controller) setReservation(name string, settings pairs, create bool) error {
	b, old := booking{reservation: reservation{name: name, start: clock.Never, purgeAfter: 5 * clock.Minute}}, c.findReservation(name)
	if old != nil {
		b = booking{reservation: *old, duration: old.end - old.start}
		b.start = old.startAt(c.w.Now)
	}
	failed := map[bool]string{true: "Error creating the reservation: %w", false: "Error updating the reservation: %w"}[create]
	switch {
	case create && old != nil:
		return fmt.Errorf(failed, errors.New("Duplicate reservation name"))
	case !create && old == nil:
		return fmt.Errorf(failed, errNoSuchReservation)
	}
	b.end = clock.Never
	for _, pair := range settings {
		if err := c.readBooking(&b, pair); err != nil {
			return fmt.Errorf("scontrol: error: %w", err)
		}
	}
	if err := c.completeBooking(&b); err != nil {
		return err
	}
	if err := c.placeBooking(&b); err != nil {
		return fmt.Errorf(failed, err)
	}
	if err := c.countBooking(&b, create); err != nil {
		return fmt.Errorf(failed, err)
	}
	if b.has("TIME_FLOAT") {
		b.start, b.end = b.start-c.w.Now, b.end-c.w.Now
	}
	if old != nil {
		c.removeReservation(old)
	}
	b.firstStart, b.begun, b.lastUsed = b.start, b.start <= c.w.Now, c.w.Now
	c.reservations = append(c.reservations, b.reservation)
	c.show(c.findReservation(b.name), pick.List(b.nodes))
	for _, j := range slices.Clone(c.running) {
		if j.reservation == b.name {
			c.setRunningLimit(j, j.Limit)
		}
	}
	c.reconfigured()
	return nil
}

// countBooking refuses a reservation that is over a limit.
func (c *controller) countBooking(b *booking, create bool) error {
	switch booked := c.booked + int(b.nodes.Count()); {
	case create && len(c.reservations) == maxReservations:
		return fmt.Errorf("it is over the limit of %d reservations at a time", maxReservations)
	case booked > maxBooked:
		return fmt.Errorf("the reservations are over the limit of %d nodes, added up", maxBooked)
	default:
		c.booked = booked
		return nil
	}
}

func (c *controller) readBooking(b *booking, pair conf.Pair) (err error) {
	key, text := strings.TrimRight(pair.Key, "+-"), pair.Value
	sign := pair.Key[len(key):]
	switch {
	case value.Abbreviates(key, "StartTime", 1):
		b.start, err = value.Date(text, c.w.Calendar, c.w.Now)
	case value.Abbreviates(key, "EndTime", 1):
		b.end, err = value.Date(text, c.w.Calendar, c.w.Now)
	case value.Abbreviates(key, "Duration", 1):
		b.duration, err = value.Limit(text)
	case value.Abbreviates(key, "Users", 1):
		b.users = value.Edit(b.users, sign, value.List(text))
	case value.Abbreviates(key, "Accounts", 1):
		b.accounts = value.Edit(b.accounts, sign, value.List(strings.ToLower(text)))
	case value.Abbreviates(key, "Nodes", 5):
		return c.readBookedNodes(b, text)
	case value.Abbreviates(key, "NodeCnt", 5) || value.Abbreviates(key, "NodeCount", 5):
		b.nodeCount, err = value.Count(text)
		b.nodes = nil
	case value.Abbreviates(key, "PartitionName", 1):
		if b.partition = text; c.findPartition(text) < 0 {
			return errPartition
		}
	case value.Abbreviates(key, "Flags", 2):
		flags, err := c.readFlags(b, text)
		b.flags = value.Edit(b.flags, sign, flags)
		return err
	case value.Abbreviates(key, "Features", 2):
		b.features = text
	case value.Abbreviates(key, "Licenses", 1):
		b.licenses, err = value.Amounts(text)
	case slices.ContainsFunc([]string{"CoreCnt", "TRES", "Groups", "MaxStartDelay", "BurstBuffer", "Watts", "Skip"}, pair.Is):
		c.notModelled("A reservation's %s", pair.Key)
	case !pair.Is("Comment"):
		return fmt.Errorf("Unknown parameter %s.  No reservation created", pair)
	}
	return err
}

func (c *controller) readBookedNodes(b *booking, list string) error {
	nodes, err := c.config.FindNodes(list)
	if err != nil {
		return badNodes(err)
	}
	b.nodes, b.all = c.set(nodes...), strings.EqualFold(list, "ALL")
	return nil
}

var reservationFlags = slices.Concat(recurrences, strings.Fields(`MAINTENANCE IGNORE_JOBS OVERLAP FLEX ANY_NODES LICENSE_ONLY MAGNETIC
	TIME_FLOAT PURGE_COMP NO_HOLD_JOBS_AFTER_END PART_NODES STATIC_ALLOC SPEC_NODES USER_DELETE FORCE_START REPLACE REPLACE_DOWN FIRST_CORES`))

func (c *controller) readFlags(b *booking, text string) (flags []string, err error) {
	for _, item := range value.List(text) {
		given, after, timed := strings.Cut(item, "=")
		i := slices.IndexFunc(reservationFlags, func(flag string) bool { return value.Abbreviates(given, flag, 3) })
		if i < 0 {
			return nil, fmt.Errorf("Error parsing flags %s.  No reservation update", text)
		}
		flag := strings.NewReplacer("MAINTENANCE", "MAINT", "LICENSE_ONLY", "ANY_NODES", "AFTER_END", "AFTER").Replace(reservationFlags[i])
		if flags = append(flags, flag); timed {
			b.purgeAfter, err = value.Span(after)
			b.purgeAfter = max(b.purgeAfter, clock.Second)
		}
		if strings.HasPrefix(flag, "REPLACE") || flag == "FIRST_CORES" || flag == "USER_DELETE" {
			c.notModelled("The reservation flag %s", flag)
		}
	}
	return flags, err
}

// completeBooking checks that all is said that must be, and fills in the rest.
func (c *controller) completeBooking(b *booking) error {
	if b.end == clock.Never && b.duration > 0 {
		b.end = b.start + span(b.duration)
	}
	missing := ""
	switch {
	case b.start == clock.Never:
		missing = "A start time must be given."
	case b.end == clock.Never:
		missing = "An end time or duration must be given."
	case b.end <= b.start:
		missing = "Start time cannot be after end time."
	case b.nodes == nil && b.nodeCount == 0 && b.licenses == nil && b.partition == "":
		missing = "CoreCnt, Nodes, NodeCnt, BurstBuffer, Licenses or Watts must be specified."
	case len(b.users)+len(b.accounts) == 0:
		missing = "Either Users/Groups and/or Accounts must be specified."
	}
	if missing != "" {
		return fmt.Errorf("scontrol: error: %s  No reservation created.", missing)
	}
	if b.nodes == nil && b.nodeCount == 0 && b.licenses == nil {
		b.all, b.flags = true, append(slices.Clip(b.flags), "PART_NODES")
	}
	if b.name == "" {
		b.name = fmt.Sprintf("%s_%d", slices.Concat(b.accounts, b.users)[0], len(c.w.Reservations)+1)
	}
	return nil
}

// placeBooking finds a reservation's nodes, and refuses it if jobs or other reservations have them.
func (c *controller) placeBooking(b *booking) error {
	switch {
	case b.end <= c.w.Now || (b.start < c.w.Now-10*clock.Minute && !b.begun && !b.has("FORCE_START")):
		return errors.New("Invalid time specified")
	case slices.ContainsFunc(b.licenses, func(l value.Amount) bool { return l.Count > c.totalLicenses(l.Name) }):
		return errLicense
	case b.has("PART_NODES") && b.all && b.partition != "":
		b.nodes, b.all = c.partitions[c.findPartition(b.partition)].nodes, false
	}
	reserved, busy := c.takenDuring(b)
	if b.nodes == nil {
		return c.findBookedNodes(b, reserved.Union(busy))
	}
	switch {
	case b.nodes.IntersectionCardinality(reserved) > 0:
		return errors.New("Requested reservation overlaps with another reservation")
	case b.nodes.IntersectionCardinality(busy) > 0:
		return errNodesBusy
	}
	return nil
}

// takenDuring is the nodes that other reservations, and running jobs, deny a booking.
func (c *controller) takenDuring(b *booking) (reserved, busy *bitset.BitSet) {
	reserved, busy = c.set(), c.set()
	mayOverlap := func(r *reservation) bool { return r.has("MAINT") || r.has("OVERLAP") }
	for r := range c.reservationsMet(entry{}, b.start, b.end-b.start) {
		if r.name != b.name && !mayOverlap(r) && !mayOverlap(&b.reservation) {
			reserved.InPlaceUnion(r.nodes)
		}
	}
	for _, j := range c.running {
		if j.limitEnd() > b.start && j.reservation != b.name && !b.has("IGNORE_JOBS") {
			busy.InPlaceUnion(c.nodesOf(&j.allocation))
		}
	}
	return reserved, busy
}

// findBookedNodes chooses so many nodes of a partition, idle ones if it can.
func (c *controller) findBookedNodes(b *booking, taken *bitset.BitSet) error {
	if b.nodes = c.set(); b.nodeCount == 0 {
		return nil
	}
	partitions, err := c.partitionsNamed(value.List(b.partition))
	features, ok := pick.ParseFeatures(b.features, c.config.Nodes)
	if err != nil || !ok {
		return cmp.Or[error](err, errFeature)
	}
	b.partition = c.partitions[partitions[0]].Name
	free := pick.List(c.partitions[partitions[0]].nodes.Intersection(features.Nodes).Intersection(c.up).Difference(taken))
	if len(free) < b.nodeCount {
		return errNodesBusy
	}
	slices.SortStableFunc(free, func(a, b int) int { return descending(c.use.Idle(a), c.use.Idle(b)) })
	b.nodes = c.set(free[:b.nodeCount]...)
	return nil
}

func (c *controller) deleteReservation(name string) error {
	r, err := c.findReservation(name), errNoSuchReservation
	if r != nil {
		if err = errors.New("Requested reservation is in use"); len(c.jobsNaming(r)) == 0 {
			c.removeReservation(r)
			c.reconfigured()
			return nil
		}
	}
	return fmt.Errorf("delete_reservation ReservationName=%s: %w", name, err)
}
