package main

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSVGDrawsTheMomentAndLabelsAWhatIf(t *testing.T) {
	var stdout, stderr strings.Builder
	args := []string{"svg", "hetjob-five-nodes", "--at", "65s", "--set", "model.hetjob=replan"}
	require.Equal(t, exitDone, execute(args, nil, &stdout, &stderr), stderr.String())

	var svg struct {
		Texts []string `xml:"text"`
	}
	require.NoError(t, xml.Unmarshal([]byte(stdout.String()), &svg))
	assert.Subset(t, svg.Texts, []string{"now 09:01:05", "n5", "2+0", "5+2"})
	assert.Contains(t, stdout.String(), ">What-if: ")
}
