package edit

import (
	"slices"
	"strings"
)

// syntax gives the one name by which a command knows an option such as -N or --nodes, and says
// whether a value must follow.
type syntax func(spelled string) (name string, needsValue bool)

func letters(flags string) syntax {
	return func(spelled string) (string, bool) { return spelled, !strings.Contains(flags, spelled[1:]) }
}

// given is an option as it stands in a command. Its word is its value, at the place of the whole.
type given struct {
	word
	name string
	lead string // all that is written before the value
}

// scan reads the options, which end at the first word that is none. It parts flags that were run together.
func (s syntax) scan(args string) (parted string, options []given) {
	for words := shell.words(args); len(words) > 0 && len(words[0].text) > 1 && words[0].text[0] == '-'; words = words[1:] {
		w := words[0]
		spelled, value := w.text[:2], w.text[2:]
		if spelled == "--" {
			spelled, value, _ = strings.Cut(w.text, "=")
		}
		name, needsValue := s(spelled)
		option := given{word{value, w.from, w.to}, name, strings.TrimSuffix(w.text, value)}
		if !needsValue && value != "" && strings.HasPrefix(args[w.from:], spelled) && len(spelled) == 2 && spelled != "--" {
			return s.scan(args[:w.from+2] + " -" + args[w.from+2:])
		} else if needsValue && w.text == spelled && len(words) > 1 {
			words = words[1:]
			option.text, option.to, option.lead = words[0].text, words[0].to, args[w.from:words[0].from]
		}
		options = append(options, option)
	}
	return args, options
}

// option is an option's value, or whether it is given if it takes none. A new one is written as
// spelled: "-N", "-t " or "--mem=". Of several, it is the last whose value is preferred, or else the last.
func (s syntax) option(spelled string, preferred ...func(value string) bool) lens {
	name, needsValue := s(strings.TrimRight(spelled, " ="))
	find := func(args string) (parted string, found given, ok bool) {
		parted, options := s.scan(args)
		if len(options) > 0 {
			found = options[len(options)-1]
		}
		for _, o := range options {
			if o.name == name && (!ok || preferred == nil || preferred[0](o.text) || !preferred[0](found.text)) {
				found, ok = o, true
			}
		}
		return parted, found, ok
	}
	return lens{
		func(args string) string {
			switch _, o, ok := find(args); {
			case ok && needsValue:
				return o.text
			case ok:
				return flagOn
			}
			return ""
		},
		func(args, value string) string {
			switch args, o, ok := find(args); {
			case ok && value == "":
				return strings.TrimRight(args[:o.from], " \t") + args[o.to:]
			case ok && needsValue:
				return args[:o.from] + o.lead + shell.quote(value) + args[o.to:]
			case ok || value == "":
				return args
			case needsValue:
				return args[:o.to] + " " + spelled + shell.quote(value) + args[o.to:]
			default:
				return args[:o.to] + " " + spelled + args[o.to:]
			}
		},
	}
}

// operand is the first word after the options.
func (s syntax) operand() lens {
	rest := func(args string) (string, string) {
		args, options := s.scan(args)
		end := append([]given{{}}, options...)[len(options)].to
		return args[:end], args[end:]
	}
	return lens{
		func(args string) string {
			_, operands := rest(args)
			return shell.bare(0).get(operands)
		},
		func(args, value string) string {
			options, operands := rest(args)
			if strings.TrimSpace(operands) == "" {
				operands = " "
			}
			return options + shell.bare(0).set(operands, value)
		},
	}
}

// components splits a command into its name and the arguments of each hetjob component, blanks and all.
func components(command string) (name string, parts []string) {
	words := shell.words(command)
	if len(words) == 0 {
		return command, []string{""}
	}
	from := words[0].to
	for _, w := range words[1:] {
		if command[w.from:w.to] == ":" {
			parts, from = append(parts, command[from:w.from]), w.to
		}
	}
	return command[:words[0].to], append(parts, command[from:])
}

// component is the arguments of one component. A script may have more of them than its command.
func component(k int) lens {
	return lens{
		func(command string) string {
			_, parts := components(command)
			return append(parts, make([]string, k)...)[k]
		},
		func(command, args string) string {
			name, parts := components(command)
			for len(parts) <= k {
				parts[len(parts)-1] += " "
				parts = append(parts, "")
			}
			parts[k] = args
			return name + strings.Join(parts, ":")
		},
	}
}

func withoutComponent(command string, k int) string {
	name, parts := components(command)
	return strings.TrimSpace(name + strings.Join(slices.Delete(parts, k, k+1), ":"))
}
