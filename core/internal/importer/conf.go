package importer

import (
	"slices"
	"strings"

	"whywait/core/internal/slurm/conf"
)

// confLine is a line of slurm.conf with its continuations. An include has the one key Include.
type confLine struct {
	pairs
	at place
}

// confText is a stretch of slurm.conf, or of a file that it may include.
type confText struct {
	name     string
	lines    []confLine
	included bool
}

// Keys of the files that lie beside slurm.conf. Such a file adds no nodes, though it may name them.
const neighbourKeys = `autodetect name switchname blockname cgroupplugin cgroupautomount cgroupmountpoint constraincores constrainramspace
	constraindevices constrainswapspace dbdhost dbdaddr storagetype storagehost storagepass storageuser basepath autobasepath helper`

const sectionKeys = "nodename partitionname nodeset downnodes"

func (p *paste) readConf(lines []line) (int, error) {
	text, taken := &confText{name: p.name}, 0
	var bad *fault
	for next := 0; next < len(lines); {
		if _, _, prompt := cutPrompt(lines[next].text); prompt || beginsScript(lines[next]) || lines[next].isFence() {
			break
		}
		if next > 0 && lines[next].isRemark() {
			next++
			continue
		}
		l, length, err := confLineAt(lines[next:])
		if length == 0 || (next > 0 && isShown(lines[next:])) {
			break
		}
		if err != nil && bad == nil {
			bad = err
		} else if err == nil {
			text.lines = append(text.lines, l)
		}
		next += length
		taken = next
	}
	return p.fileConf(text, lines[:taken], bad)
}

func isShown(lines []line) bool {
	if !beginsRecord(lines[0].text) {
		return false
	}
	all, _ := gather(lines[:min(len(lines), 16)])
	return isShownNode(all) || isShownPartition(all) || all[0].Key == "JobId" || all[0].Key == "ReservationName"
}

// fileConf decides what a stretch of Key=Value lines is.
func (p *paste) fileConf(text *confText, lines []line, bad *fault) (int, error) {
	known := 0
	text.lines = slices.DeleteFunc(text.lines, func(l confLine) bool {
		// These are the lines of gres.conf and topology.conf.
		key := strings.ToLower(l.pairs[0].Key)
		return among(key, "autodetect name switchname blockname") || (key == "nodename" && (l.has("Name") || l.has("AutoDetect") || l.has("Helper")))
	})
	for _, l := range text.lines {
		key := strings.ToLower(l.pairs[0].Key)
		if among(key, neighbourKeys) {
			text.lines, known = nil, 0
			break
		}
		if among(key, sectionKeys) || key == "include" || conf.BearingOf(key) != conf.Unknown {
			known++
		}
	}
	switch {
	case len(lines) == 0:
	case bad != nil && (known > 0 || strings.ContainsAny(lines[0].text, "{[") || len(lines) > 1 && among(strings.ToLower(keyOf(firstWord(lines[0].text))), sectionKeys)):
		return 0, bad
	case known > 0:
		p.saw("slurm.conf")
		p.confs = append(p.confs, text)
	case bad == nil && len(text.lines) == 0:
		p.note(LeftOut, "%s and those after it, which belong to a file beside slurm.conf, such as gres.conf, and add no nodes.", lines[0].place)
	case p.table != nil:
		return 0, nil
	case !p.foreign:
		p.unread = append(p.unread, lines...)
	}
	return len(lines), nil
}

// confLineAt reads one line with its continuations, and says how many it took. It takes none of another kind.
func confLineAt(lines []line) (l confLine, taken int, bad *fault) {
	first := lines[0].trimmed()
	key, _, assigned := strings.Cut(first, "=")
	key, l.at = strings.TrimSpace(key), lines[0].place
	if words := strings.Fields(conf.Uncomment(first[:min(len(first), 512)])); len(words) == 2 && strings.EqualFold(words[0], "Include") && !strings.HasSuffix(words[1], ".") {
		return confLine{pairs{{Key: "Include", Value: strings.Trim(words[1], `"`)}}, l.at}, 1, nil
	}
	if strings.HasPrefix(first, "{%") {
		return l, 1, unfilled(lines[0])
	}
	if !assigned || !isName(key) {
		return l, 0, nil
	}
	var whole strings.Builder
	for continued := true; continued && taken < len(lines); taken++ {
		var part string
		part, continued = strings.CutSuffix(strings.TrimRight(conf.Uncomment(lines[taken].text), " \t"), `\`)
		whole.WriteString(part)
	}
	if s := whole.String(); strings.Contains(s, "{{") || strings.Contains(s, "<%") || strings.Contains(s, "${") {
		if conf.BearingOf(key) == conf.Quiet {
			return confLine{pairs{{Key: key}}, l.at}, taken, nil
		} else if conf.BearingOf(key) == conf.Bears || among(strings.ToLower(key), sectionKeys) {
			return l, taken, unfilled(lines[0])
		}
	}
	all, err := conf.Pairs(whole.String())
	switch {
	case err == nil && len(all) > 0:
		return confLine{all, l.at}, taken, nil
	case conf.BearingOf(key) == conf.Quiet:
		return confLine{pairs{{Key: key}}, l.at}, taken, nil
	case conf.BearingOf(key) == conf.Unknown && !among(strings.ToLower(key), sectionKeys), isProse(whole.String()):
		return l, 0, nil
	}
	return l, taken, l.at.errorf("%v", err)
}

// isProse says that a line only mentions a setting: several plain words follow it.
func isProse(s string) bool {
	words := strings.Fields(s)
	return len(slices.DeleteFunc(words, func(word string) bool { return strings.Trim(word, "abcdefghijklmnopqrstuvwxyzI'.,?!") != "" })) >= 3
}

func unfilled(l line) *fault {
	return l.errorf("%q is a template that has not been filled in. The output of scontrol show config, scontrol show node and scontrol show partition has the real values", l.trimmed())
}
