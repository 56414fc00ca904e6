package value

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core/internal/clock"
)

func TestLimitsAreRoundedUpToMinutes(t *testing.T) {
	for text, want := range map[string]string{"90": "1h30m", "2:30": "3m", "1:00:01": "1h1m", "1-12": "1d12h", "1-0:30": "1d30m", "infinite": "unlimited"} {
		limit, err := Limit(text)
		require.NoError(t, err)
		assert.Equal(t, want, limit.String(), text)
	}
	for _, text := range []string{"", "1h", "1:2:3:4", "1:2-3", "99999999-0"} {
		_, err := Limit(text)
		assert.Error(t, err, text)
	}
}

func TestMegabytes(t *testing.T) {
	for text, want := range map[string]int64{"500": 500, "4g": 4096, "2GB": 2048, "1K": 1, "1T": 1 << 20} {
		size, err := Megabytes(text)
		require.NoError(t, err)
		assert.Equal(t, want, size, text)
	}
	_, err := Megabytes("1.5G")
	assert.ErrorContains(t, err, "write it like 4000")
}

func TestAmounts(t *testing.T) {
	amounts, err := Amounts("gres/gpu:v100:2,gpu:t4,solver:1K")
	require.NoError(t, err)
	assert.Equal(t, []Amount{{"gpu", "v100", 2}, {"gpu", "t4", 1}, {"solver", "", 1024}}, amounts)
}

func TestATimeOfDayThatHasPassedIsTomorrows(t *testing.T) {
	for text, want := range map[string]string{"now+2hours": "11h", "noon": "12h", "8:00": "1d8h", "tomorrow": "1d", "1970-01-03T01:00": "2d1h"} {
		at, err := Date(text, 0, 9*clock.Hour)
		require.NoError(t, err)
		assert.Equal(t, want, at.String(), text)
	}
}

func TestAbbreviates(t *testing.T) {
	for word, want := range map[string]bool{"node": true, "NODENAME": true, "nod": false, "nodes": false, "NodeNames": false} {
		assert.Equal(t, want, Abbreviates(word, "NodeName", 4), word)
	}
}
