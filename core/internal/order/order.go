// Package order sorts where speed does not matter. Package slices compiles a whole sort for each type
// of struct, which adds some 4 kB to the page's download each time. This shares one.
package order

import (
	"slices"
	"sort"
)

// Stable is slices.SortStableFunc. It is quick only on what is in order already.
func Stable[E any](s []E, compare func(a, b E) int) {
	if !slices.IsSortedFunc(s, compare) {
		sort.SliceStable(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
	}
}

// Sorted is a sorted copy.
func Sorted[E any](s []E, compare func(a, b E) int) []E {
	s = slices.Clone(s)
	Stable(s, compare)
	return s
}

// Union is the numbers of some lists, rising and each once, in a new slice.
func Union(lists ...[]int) []int {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
