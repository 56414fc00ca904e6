package sbatch

// Option is the long name of an option that is spelled like -N or --nodes, and whether a value must
// follow it. One that sbatch does not know keeps its spelling.
func Option(spelled string) (long string, needsValue bool) {
	opt := byLetter[spelled[1]]
	if spelled[1] == '-' {
		opt, _ = findLong(spelled[2:], spelled)
	}
	if opt == nil {
		return spelled, false
	}
	return opt.long, opt.takes == needed
}
