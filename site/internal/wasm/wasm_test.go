package wasm

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	memory = "\x05\x03\x01\x00\x01"
	custom = "\x00\x02\x01x"
	// "c" at address 7, and "ab" at 2.
	scattered = "\x0b\x0e\x02" + "\x00\x41\x07\x0b\x01c" + "\x00\x41\x02\x0b\x02ab"
)

func TestSegmentsAreJoinedAndTheRestStays(t *testing.T) {
	joined, err := Shrink([]byte(header + memory + scattered + custom))
	require.NoError(t, err)
	assert.Equal(t, header+memory+"\x0b\x0e\x01\x00\x41\x00\x0b\x08"+"\x00\x00ab\x00\x00\x00c"+custom, string(joined))
}

func TestWhatCannotBeJoinedIsRefused(t *testing.T) {
	for name, module := range map[string]string{
		"no module":       "text",
		"cut short":       header + scattered[:9],
		"passive segment": header + "\x0b\x04\x01\x01\x01a",
		"counted":         header + "\x0c\x01\x02" + scattered,
	} {
		_, err := Shrink([]byte(module))
		assert.ErrorIs(t, err, errForm, name)
	}
}
