package release

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASeriesStandsForItsLastRelease(t *testing.T) {
	for name, want := range map[string]bool{"20.02.4": false, "20.02": true, "25.05.2": true, "25.05": false} {
		r, err := Find(name)
		require.NoError(t, err)
		assert.Equal(t, want, r.TimeMinExact, name)
	}
}

func TestOnlyRecordedSeriesAreChecked(t *testing.T) {
	for name, want := range map[string]bool{"": true, "22.05.8": true, "23.02": false} {
		r, err := Find(name)
		require.NoError(t, err)
		assert.Equal(t, want, r.Checked, name)
	}
	_, err := Find("22")
	assert.ErrorContains(t, err, "write it like 22.05")
}
