package sbatch

import "strings"

// Script stands, in Rewrite, for the option that the script's name would be.
const Script = ""

// Rewrite passes each option's value through change, under its long name, and leaves out the options
// that do not bear on scheduling and the script's own arguments. What sbatch would refuse stays refused.
func Rewrite(args []string, change func(long, value string) string) (kept []string) {
	for len(args) > 0 {
		word := args[0]
		switch {
		case word == ":" || word == "--":
			kept, args = append(kept, word), args[1:]
			continue
		case len(word) < 2 || word[0] != '-':
			return append(kept, change(Script, word))
		}
		opt, value, taken := firstOption(args)
		if opt == nil {
			name, _, _ := strings.Cut(word, "=")
			return append(kept, name)
		}
		switch changed := change(opt.long, value); {
		case word[1] != '-' && opt.takes == nothing && len(word) > 2:
			kept, args = append(kept, word[:2]), append([]string{"-" + word[2:]}, args[1:]...)
			continue
		case opt.set == nil:
		case changed == value:
			kept = append(kept, args[:taken]...)
		default:
			kept = append(kept, "--"+opt.long+"="+changed)
		}
		args = args[taken:]
	}
	return kept
}

// firstOption gives the option with which some words begin, its value, and how many words they are.
func firstOption(args []string) (opt *option, value string, taken int) {
	word := args[0]
	opt, value = byLetter[word[1]], word[2:]
	attached := value != ""
	if word[1] == '-' {
		var name string
		name, value, attached = strings.Cut(word[2:], "=")
		opt, _ = findLong(name, word) // nil if it is unknown
	}
	if opt != nil && opt.takes == needed && !attached && len(args) > 1 {
		return opt, args[1], 2
	}
	return opt, value, 1
}
