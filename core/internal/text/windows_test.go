package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/encoding/charmap"
)

func TestEveryByteOfWindows1252IsReadAsTheLibraryReadsIt(t *testing.T) {
	for b := range 256 {
		assert.Equal(t, string(charmap.Windows1252.DecodeByte(byte(b))), string(fromWindows1252([]byte{byte(b)})), "byte %#x", b)
	}
}
