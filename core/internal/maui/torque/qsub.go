package torque

import (
	"errors"
	"fmt"
	"strings"

	"whywait/core/internal/scenario"
)

// options are qsub's, before the queue's defaults are added.
type options struct {
	Request
	queue, nodes string
	note         Noter
}

const (
	withValue    = "aAbcCdDeFjklmMNopPqrStTuvwW"
	withoutValue = "fhIVxXzn"
)

// readScript takes the #PBS lines that come before the script's first command.
func (o *options) readScript(script string) error {
	for line := range strings.Lines(script) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			if _, rest, _ := strings.Cut(script, line); strings.Contains(rest, "\n#PBS") {
				o.note("qsub ignores the #PBS lines that follow a script's first command, here %q.", line)
			}
			break
		}
		if directive, ok := strings.CutPrefix(line, "#PBS"); ok {
			words, err := scenario.Words(directive)
			if err == nil {
				err = o.read(words)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *options) read(args []string) error {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if len(arg) < 2 || arg[0] != '-' {
			if o.Name == "" {
				o.Name = arg[strings.LastIndex(arg, "/")+1:]
			}
			continue
		}
		letter, value := arg[1:2], arg[2:]
		switch {
		case strings.Contains(withoutValue, letter):
			if value != "" {
				args = append([]string{"-" + value}, args...)
			}
		case !strings.Contains(withValue, letter):
			return fmt.Errorf("invalid option %s", arg)
		case value == "" && len(args) == 0:
			return fmt.Errorf("option requires an argument -- '%s'", letter)
		case value == "":
			value, args = args[0], args[1:]
		}
		if err := o.set(letter, value); err != nil {
			return err
		}
	}
	return nil
}

func (o *options) set(letter, value string) error {
	switch letter {
	case "q":
		o.queue, _, _ = strings.Cut(value, "@")
	case "N":
		o.Name = value
	case "A":
		o.Account = value
	case "h":
		o.Held = true
	case "l":
		return eachPair(value, ",", "=", o.setResource)
	case "W":
		return eachPair(value, ",", "=", o.setAttribute)
	case "t":
		return errors.New("job arrays (-t) are not modelled: give the event a repeat instead")
	case "a", "p", "n":
		o.note("qsub -%s is not modelled, and is left out.", letter)
	}
	return nil
}

func eachPair(list, comma, equals string, set func(key, value string) error) error {
	for pair := range strings.SplitSeq(list, comma) {
		if key, value, _ := strings.Cut(pair, equals); key != "" {
			if err := set(key, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *options) setResource(key, value string) (err error) {
	switch key {
	case "walltime":
		o.Walltime, err = walltime(value)
	case "nodes":
		o.nodes, o.Anywhere = value, false
	case "procs":
		o.nodes, o.Anywhere = value, true
		_, err = count(value)
	case "ncpus":
		if o.nodes == "" {
			o.nodes = "1:ppn=" + value
		}
	case "qos":
		o.QOS = value
	case "partition":
		o.Partition = value
	case "feature":
		o.Features = strings.Split(value, ":")
	case "ppn":
		err = errors.New("ppn belongs to nodes, as in nodes=1:ppn=4")
	default:
		o.note("qsub -l %s is not modelled: jobs are placed by processors and features alone.", key)
	}
	if err != nil {
		return fmt.Errorf("illegal -l value: %w", err)
	}
	return nil
}

func (o *options) setAttribute(key, value string) error {
	switch strings.ToLower(key) {
	case "x":
		return eachPair(strings.ReplaceAll(value, "=", ":"), ";", ":", o.setAttribute)
	case "group_list":
		o.Group, _, _ = strings.Cut(value, "@")
	case "qos":
		o.QOS = value
	case "partition":
		o.Partition = value
	default:
		o.note("qsub -W %s is not modelled, and is left out.", key)
	}
	return nil
}
