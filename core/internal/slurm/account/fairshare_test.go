package account

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core/internal/clock"
)

// ledgerOf has a and b in the account red, and c in blue. Root, who uses nothing, always ranks first.
func ledgerOf(t *testing.T, used map[string]clock.Time, more ...string) *Ledger {
	l := NewLedger()
	for _, command := range append([]string{"add account red,blue", "add user a,b account=red", "add user c account=blue"}, more...) {
		db, err := l.Sacctmgr(strings.Fields(command), func(what string) { t.Errorf("%s is ignored", what) })
		require.NoError(t, err)
		l.DB = db
	}
	for user, span := range used {
		l.Charge(&Job{Assoc: l.Find(user, "", ""), UsageFactor: 1, TRES: TRES{"billing": 1}}, span)
	}
	return l
}

func ofUsers(l *Ledger, factors []float64) []float64 {
	return []float64{factors[l.Find("a", "", "")], factors[l.Find("b", "", "")], factors[l.Find("c", "", "")]}
}

func TestFairTree(t *testing.T) {
	ranks := func(used map[string]clock.Time, more ...string) []float64 {
		l := ledgerOf(t, used, more...)
		return ofUsers(l, l.FairTree())
	}
	assert.Equal(t, []float64{1, 1, 1}, ranks(nil), "all tie")
	assert.Equal(t, []float64{0.25, 0.5, 0.75}, ranks(map[string]clock.Time{"a": 30, "c": 10}), "b pays for a")
	assert.Equal(t, []float64{0.5, 0.75, 0.25}, ranks(map[string]clock.Time{"a": 30, "c": 10}, "modify account red set fairshare=9"))
	assert.Equal(t, []float64{0.75, 0.75, 0.25}, ranks(map[string]clock.Time{"a": 1, "b": 1, "c": 10}), "the rank after a tie is skipped")
	assert.Equal(t, []float64{0.25, 0.75, 0.5}, ranks(map[string]clock.Time{"a": 10, "c": 10}), "tied accounts pool their users")
}

func TestClassic(t *testing.T) {
	l := ledgerOf(t, map[string]clock.Time{"a": 10})
	// Shares are a sixth for a and b. Their usage, 1 and 0, moves half-way towards red's 1.
	assert.InDeltaSlice(t, []float64{1.0 / 64, 1.0 / 8, 1}, ofUsers(l, l.Classic(1)), 1e-9)
}

func TestUsageHalvesInAHalfLife(t *testing.T) {
	l := ledgerOf(t, map[string]clock.Time{"a": 1000})
	l.Decay(clock.Week, clock.Week)
	assert.InDelta(t, 500, l.tree().used(0), 0.1)
}
