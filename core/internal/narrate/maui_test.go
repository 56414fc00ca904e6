package narrate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core/internal/narrate"
	"whywait/core/internal/scenario"
	"whywait/core/internal/schedulers"
	"whywait/core/internal/sim"
)

const mauiRecordings = "../../testdata/recordings/maui/"

// told is every sentence of a recorded scenario's run under a scheduler.
func told(t *testing.T, path, scheduler string) (sentences []string) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	file, err := scenario.Parse(data)
	require.NoError(t, err)
	file.Scheduler = scheduler
	run, err := schedulers.Start(file)
	require.NoError(t, err)
	run.Observe(func(step sim.Step) { sentences = append(sentences, narrate.Sentence(run.World, step)) })
	run.Run()
	return sentences
}

func TestEveryStepOfMauiAndTheTextbookHasASentence(t *testing.T) {
	paths, err := filepath.Glob(mauiRecordings + "[dr][ru]*.scenario.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		for _, scheduler := range []string{"maui", "easy", "conservative"} {
			for _, sentence := range told(t, path, scheduler) {
				if !strings.HasSuffix(sentence, ".") || strings.Contains(sentence, "%!") || strings.Contains(sentence, "  ") || strings.Contains(sentence, " .") {
					t.Fatalf("%s under %s: %s", path, scheduler, sentence)
				}
			}
		}
	}
}

func TestMauisDefectsAreNamed(t *testing.T) {
	for name, want := range map[string]string{
		"rule-window-cut": "Job 10 would fit on wn02 and delay nobody, but a defect of Maui's backfill cuts the window short at 10:25, " +
			"the second time at which a limit ends there, and the job needs until 10:35.",
		"rule-greedy":            "BACKFILLPOLICY GREEDY starts nothing, a defect of this Maui",
		"rule-resdepth-overflow": "Job 9 is Deferred until 10:00, because the calendar of wn01 is full (RESDEPTH)",
		"rule-soft-hard":         "Job 4 is Blocked: user u1 has 3 jobs running, and its MAXJOB is 3.",
	} {
		assert.Contains(t, strings.Join(told(t, mauiRecordings+name+".scenario.json", "maui"), "\n"), want)
	}
}
