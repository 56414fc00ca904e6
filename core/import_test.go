package core_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core"
)

// expectation is a case's expect.json. Only what it has is compared.
type expectation struct {
	ErrorMentions    []string `json:"error_mentions"`
	Nodes, Jobs      int
	Running, Pending []string
	NodesOf          map[string][]string `json:"nodes_of"`
	Limits           map[string]int64    `json:"limit_s"`
}

// eachCase visits the folders of files that people hand over together.
func eachCase(t *testing.T, visit func(t *testing.T, files []core.File, want expectation)) {
	folders, err := filepath.Glob("testdata/inputs/*")
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			entries, err := os.ReadDir(folder)
			require.NoError(t, err)
			var files []core.File
			var want expectation
			for _, entry := range entries {
				data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
				require.NoError(t, err)
				if entry.Name() == "expect.json" {
					require.NoError(t, json.Unmarshal(data, &want))
				} else {
					files = append(files, core.File{Name: entry.Name(), Data: data})
				}
			}
			visit(t, files, want)
		})
	}
}

func TestImportedCases(t *testing.T) {
	eachCase(t, func(t *testing.T, files []core.File, want expectation) {
		text, err := core.Import(files)
		for _, word := range want.ErrorMentions {
			assert.ErrorContains(t, err, word)
		}
		if want.ErrorMentions != nil {
			return
		}
		require.NoError(t, err)
		slices.Reverse(files)
		reversed, err := core.Import(files)
		require.NoError(t, err)
		assert.Equal(t, string(text), string(reversed), "the order of the files must not matter")

		s, err := core.Load(text, core.Changes{})
		require.NoError(t, err)
		checkImportedRun(t, s.Run(), want)
		checkImportedQueue(t, s.Queue(s.Now()), want)
	})
}

func checkImportedRun(t *testing.T, run core.Run, want expectation) {
	assert.Empty(t, run.Refused)
	assert.Len(t, run.Nodes, want.Nodes)
	limits := map[string]*int64{}
	for _, job := range run.Jobs {
		if !job.StandIn {
			limits[job.ID] = job.Limit
		}
	}
	if want.Jobs > 0 {
		assert.Len(t, limits, want.Jobs)
	}
	for id, limit := range want.Limits {
		assert.Equal(t, &limit, limits[id], "the limit of job %s", id)
	}
}

func checkImportedQueue(t *testing.T, queue core.Queue, want expectation) {
	byState, nodes := map[string][]string{}, map[string][]string{}
	for _, job := range queue.Jobs {
		if !job.StandIn {
			byState[job.State], nodes[job.ID] = append(byState[job.State], job.ID), job.Nodes
		}
	}
	if want.Running != nil {
		assert.ElementsMatch(t, want.Running, byState["RUNNING"])
		assert.ElementsMatch(t, want.Pending, byState["PENDING"])
	}
	for id, hosts := range want.NodesOf {
		assert.ElementsMatch(t, hosts, nodes[id], "the nodes of job %s", id)
	}
}
