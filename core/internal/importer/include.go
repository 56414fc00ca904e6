package importer

import (
	"path"
	"slices"
	"strings"
)

// includer joins the stretches into one file. Includes are found among them by base name, never on disk.
type includer struct {
	texts   []*confText
	cluster string
	lines   []confLine
	missing []confLine
	gap     int // where the first missing file would have stood
}

func (p *paste) joinConfs() *includer {
	in := &includer{texts: p.confs, gap: absent}
	for _, text := range p.confs {
		for _, l := range text.lines {
			if l.has("ClusterName") {
				in.cluster = l.get("ClusterName")
			}
		}
	}
	var mains, others []*confText
	hasSettings := map[string]bool{}
	for _, text := range p.confs {
		isSetting := func(l confLine) bool { return !among(strings.ToLower(l.pairs[0].Key), sectionKeys) }
		hasSettings[text.name] = hasSettings[text.name] || slices.ContainsFunc(text.lines, isSetting)
	}
	for _, text := range p.confs {
		switch {
		case in.isIncluded(text):
		case hasSettings[text.name]:
			mains = append(mains, text)
		default:
			others = append(others, text)
		}
	}
	for _, text := range mains {
		in.add(text)
	}
	// What nothing includes by name may be a missing file under another.
	var rest []confLine
	if in.gap != absent {
		in.lines, rest = in.lines[:in.gap:in.gap], in.lines[in.gap:]
	}
	for _, text := range slices.Concat(others, p.confs) {
		in.add(text)
	}
	in.lines = append(in.lines, rest...)
	return in
}

func (in *includer) names(include confLine, text *confText) bool {
	pattern := strings.ReplaceAll(baseName(include.pairs[0].Value), "%c", in.cluster)
	matches, _ := path.Match(strings.ToLower(pattern), strings.ToLower(text.name)) // a bad pattern matches nothing
	return include.pairs[0].Key == "Include" && matches
}

func (in *includer) isIncluded(text *confText) bool {
	return slices.ContainsFunc(in.texts, func(other *confText) bool {
		return other.name != text.name && slices.ContainsFunc(other.lines, func(l confLine) bool { return l.pairs[0].Key == "Include" && in.names(l, text) })
	})
}

func (in *includer) add(text *confText) {
	if text.included {
		return
	}
	text.included = true
	for _, l := range text.lines {
		if l.pairs[0].Key != "Include" {
			in.lines = append(in.lines, l)
			continue
		}
		found := false
		for _, other := range in.texts {
			if other != text && in.names(l, other) {
				found = true
				in.add(other)
			}
		}
		if !found {
			if in.missing = append(in.missing, l); in.gap == absent {
				in.gap = len(in.lines)
			}
		}
	}
}
