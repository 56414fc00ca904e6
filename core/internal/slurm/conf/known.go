package conf

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Bearing is what a key of slurm.conf means to the scheduler.
type Bearing int

// The bearings. A key that Bears may be modelled or not.
const (
	Unknown Bearing = iota
	Quiet
	Bears
)

var bearings = sync.OnceValue(func() map[string]Bearing {
	all, keys := map[string]Bearing{}, new(Config).table()
	for key := range keys.setters {
		all[strings.ToLower(key)] = Bears
	}
	for _, key := range keys.quiet {
		all[strings.ToLower(key)] = Quiet
	}
	return all
})

// BearingOf looks up a key of the whole cluster, in any case.
func BearingOf(key string) Bearing { return bearings()[strings.ToLower(key)] }

// Check says what is wrong with a setting of the whole cluster, if it would stop a file being read.
func Check(pair Pair) error {
	c := &Config{}
	return c.read(c.table(), []Pair{pair})
}

// OfPartition keeps those of a partition's settings that slurm.conf takes and that say something.
func OfPartition(pairs []Pair) []Pair {
	plain, p := NewPartition(""), NewPartition("")
	keys := new(Config).partitionTable(&p)
	return slices.DeleteFunc(slices.Clone(pairs), func(pair Pair) bool {
		p = plain
		err := keys.set(pair)
		if shortfall, ok := errors.AsType[Shortfall](err); ok {
			return !strings.Contains(shortfall.fact, errNotModelled.Error())
		}
		return err != nil || reflect.DeepEqual(p, plain)
	})
}
