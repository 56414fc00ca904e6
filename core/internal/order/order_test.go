package order

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEqualsKeepTheirOrder(t *testing.T) {
	words := []string{"ccc", "b", "dd", "a", "aa"}
	sorted := Sorted(words, func(a, b string) int { return len(a) - len(b) })
	assert.Equal(t, "ccc", words[0], "the original stays")
	assert.Equal(t, []string{"b", "a", "dd", "aa", "ccc"}, sorted)
}
