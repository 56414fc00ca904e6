package cluster

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExpand(t *testing.T) {
	for list, want := range map[string]string{
		"c[001-002,015],fat3": "c001 c002 c015 fat3", "r[1-2]n[01-02]": "r1n01 r1n02 r2n01 r2n02", "n[9-10]-ib": "n9-ib n10-ib", "": "",
	} {
		got, err := Expand(list)
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(got, " "))
	}
	for list, cause := range map[string]string{
		"n[1-3": "unmatched bracket", "n1]": "unmatched bracket", "n[3-1]": "bad range", "n[a]": "bad range",
		"n[1-999999999]": "over the limit of 100000 nodes", "a[1-999]b[1-999]": "over the limit",
	} {
		_, err := Expand(list)
		assert.ErrorContains(t, err, cause, list)
	}
}

func TestCompress(t *testing.T) {
	assert.Equal(t, "n[1-3,5],login,g[08-10],n7", Compress(strings.Fields("n1 n2 n3 n5 login g08 g09 g10 n7")))
}

func TestNamesSortByTheirNumbers(t *testing.T) {
	want := strings.Fields("a1 n n2 n2-ib n10 r1n2 r1n10 r2n1")
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, CompareNames)
	assert.Equal(t, want, got)
}

func FuzzExpand(f *testing.F) {
	f.Add("n[1-3,07],gpu[1-2]a,r[1-2]n[09-11]")
	f.Fuzz(func(t *testing.T, list string) {
		if hosts, err := Expand(list); err == nil {
			again, err := Expand(Compress(hosts))
			require.NoError(t, err)
			require.Equal(t, hosts, again)
		}
	})
}
