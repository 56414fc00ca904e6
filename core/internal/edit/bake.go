package edit

import (
	"strings"

	"whywait/core/internal/slurm/conf"
	"whywait/core/internal/slurm/value"
)

// Bake writes into the text what was laid over it from outside, as scenario.Change takes it.
func Bake(text, scheduler, release string, settings []string) (string, error) {
	d := parse(text)
	for _, pair := range [][2]string{{"scheduler", scheduler}, {"release", release}} {
		if pair[1] != "" {
			d.set(path{pair[0]}, pair[1])
		}
	}
	for _, each := range settings {
		if d.err == nil {
			d.bake(each)
		}
	}
	return d.text, d.err
}

func (d *doc) bake(each string) {
	name, given, _ := strings.Cut(each, "=")
	switch model, isModel := strings.CutPrefix(name, "model."); {
	case isModel:
		d.set(path{"model", model}, given)
	case d.isMaui() && strings.Contains(name, "["):
		d.addLine("config", isCredential, name+" "+given)
	case d.isMaui():
		d.change(path{"config"}, statement(name), given)
	case conf.IsFlag(name):
		if on, _ := value.YesNo(given); on || given == "" {
			d.change(path{"config"}, parameter(name, true), flagOn)
		} else {
			d.change(path{"config"}, parameter(name, true), "")
		}
	case strings.Contains(name, "_"): // only the options of SchedulerParameters have such names
		d.change(path{"config"}, parameter(name, false), given)
	default:
		d.change(path{"config"}, setting(name), given)
	}
}
