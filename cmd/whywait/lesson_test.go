package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLessonPrintsTheAnswerKeyOrTheLineOfAFault(t *testing.T) {
	var out, errs strings.Builder
	assert.Equal(t, exitDone, execute([]string{"lesson", "backfill-basics"}, nil, &out, &errs))
	assert.Contains(t, out.String(), "[x] Job 4, the last in line\n")

	file := "config: NodeName=n1\nscheduler: fcfs\nlesson:\n  steps: [{say: x, check: running = 1}]"
	assert.Equal(t, exitBadInput, execute([]string{"lesson", "-"}, strings.NewReader(file), &out, &errs))
	assert.Contains(t, errs.String(), `standard input: line 4: "running = 1" is untrue`)
}
