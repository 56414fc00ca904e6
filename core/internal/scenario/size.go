package scenario

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"whywait/core/internal/text"
)

const (
	maxValues     = 4_000_000 // each costs the YAML parser some 300 bytes
	maxAliasBytes = 16 << 20
)

// checkValues judges by the marks that part values, since parsing is what would spend the memory.
func checkValues(source string) error {
	marks := 0
	for _, mark := range []string{"\n", ",", ": ", `":`, "[", "{", "- ", "? "} {
		marks += strings.Count(source, mark)
	}
	if marks > maxValues {
		return text.Errorf(0, "the scenario is over the limit of %d lines and values", maxValues)
	}
	return nil
}

// expansion measures what a document would come to with its aliases written out.
type expansion struct {
	anchors map[*yaml.Node]int // the size of each that has ended
	added   int                // by aliases
}

func checkAliases(root *yaml.Node) error {
	_, err := (&expansion{anchors: map[*yaml.Node]int{}}).size(root)
	return err
}

func (e *expansion) size(n *yaml.Node) (int, error) {
	if n.Kind == yaml.AliasNode {
		size, ended := e.anchors[n.Alias]
		if !ended {
			return 0, text.Errorf(n.Line, "the alias *%s is inside what it stands for", n.Value)
		}
		if e.added += size; e.added > maxAliasBytes {
			return 0, text.Errorf(n.Line, "written out, the aliases are over the limit of %d MB", maxAliasBytes>>20)
		}
		return size, nil
	}
	size := len(n.Value) + len(", ")
	for _, child := range n.Content {
		more, err := e.size(child)
		if err != nil {
			return 0, err
		}
		size += more
	}
	if n.Anchor != "" {
		e.anchors[n] = size
	}
	return size, nil
}
