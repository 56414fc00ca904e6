package core_test

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core"
)

// api has a line for each field and method that a user of the package can reach.
type api map[string]bool

func (lines api) add(t reflect.Type) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		lines.add(t.Elem())
	case reflect.Func:
		for _, part := range slices.Concat(slices.Collect(t.Ins()), slices.Collect(t.Outs())) {
			lines.add(part)
		}
	case reflect.Struct:
		if !strings.HasPrefix(t.PkgPath(), "whywait/") || lines[t.String()] {
			return
		}
		lines[t.String()] = true
		for field := range t.Fields() {
			if field.IsExported() {
				lines[strings.TrimSpace(fmt.Sprintf("%s.%s %s %s", t, field.Name, field.Type, field.Tag))] = true
				lines.add(field.Type)
			}
		}
		for method := range reflect.PointerTo(t).Methods() {
			lines[fmt.Sprintf("%s.%s %s", t, method.Name, method.Type)] = true
			lines.add(method.Type)
		}
	}
}

// Many results are aliases of internal types, so a change there could break the API, or add to it, unseen.
func TestTheAPIIsThePromisedOne(t *testing.T) {
	lines := api{}
	for name, function := range map[string]any{
		"Load": core.Load, "Compare": core.Compare, "Import": core.Import, "Anonymize": core.Anonymize, "Reasons": core.Reasons,
		"FindReasons": core.FindReasons, "ParseTime": core.ParseTime, "FormatTime": core.FormatTime, "HostList": core.HostList,
	} {
		lines[fmt.Sprintf("core.%s %T", name, function)] = true
		lines.add(reflect.TypeOf(function))
	}
	promised, err := os.ReadFile("testdata/api.txt")
	require.NoError(t, err)
	assert.Equal(t, string(promised), strings.Join(slices.Sorted(maps.Keys(lines)), "\n")+"\n", "lines may be added to api.txt, and never taken out")
}

func TestAMomentOutsideTheRunIsNoFault(t *testing.T) {
	s := load(core.Changes{})
	for _, at := range []int64{-1, -1 << 63, 1<<63 - 1} {
		assert.Empty(t, s.Queue(at).Jobs)
		assert.Contains(t, s.SVG(at), "<svg")
		_, err := s.Explain("1", at)
		assert.Equal(t, at < 0, err != nil, at)
	}
}
