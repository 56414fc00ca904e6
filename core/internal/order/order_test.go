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

func TestAUnionLeavesItsListsAlone(t *testing.T) {
	list := []int{3, 1, 3}
	assert.Equal(t, []int{1, 2, 3}, Union(list, nil, []int{2, 1}))
	assert.Equal(t, []int{1, 3}, Union(list))
	assert.Equal(t, []int{3, 1, 3}, list)
	assert.Nil(t, Union(nil))
}
