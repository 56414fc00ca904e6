package core

import (
	"slices"

	"whywait/core/internal/reason"
)

// Reason is an entry in the reference of pending reasons.
type Reason = reason.Reason

// Reasons is the whole reference or, given some words, the entries that have each in their code or title.
func Reasons(words ...string) []Reason {
	all := slices.Clone(reason.All())
	for _, word := range words {
		matches := reason.Mentioning(word)
		all = slices.DeleteFunc(all, func(r Reason) bool {
			return !slices.ContainsFunc(matches, func(match Reason) bool { return match.Code == r.Code })
		})
	}
	return all
}

// FindReasons reads a code in any case, or lines pasted from squeue, scontrol or showq. It gives the
// reasons that they hold, or else the nearest ones.
func FindReasons(pasted string) (found, nearest []Reason) { return reason.Find(pasted) }
