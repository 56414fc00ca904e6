package reason_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"whywait/core"
	"whywait/core/internal/reason"
)

func codes(reasons []reason.Reason) (all []string) {
	for _, r := range reasons {
		all = append(all, r.Code)
	}
	return all
}

func TestEachScenarioProducesItsReason(t *testing.T) {
	var unmodelled []string
	for _, r := range reason.All() {
		t.Run(r.Code, func(t *testing.T) {
			want := r.Code
			if r.Kin != "" {
				want, unmodelled = r.Kin, append(unmodelled, r.Code)
			}
			s, err := core.Load([]byte(r.Scenario), core.Changes{})
			require.NoError(t, err)
			assert.Empty(t, s.Run().Refused)
			assert.Empty(t, s.Run().Notes)
			shown := map[string][]string{}
			for _, job := range s.Queue(s.Now()).Jobs {
				if found, _ := reason.Find(job.Reason); job.State == "PENDING" {
					shown[job.ID] = codes(found)
				}
			}
			assert.Equal(t, []string{want}, shown[r.Job])
		})
	}
	assert.Equal(t, []string{"Cleaning", "JobHoldMaxRequeue", "LaunchFailedRequeuedHeld"}, unmodelled)
}

func TestEachEntryIsWholeAndFoundByItsCode(t *testing.T) {
	for _, r := range reason.All() {
		assert.NotContains(t, []string{r.Family, r.Title, r.Meaning, r.Waiting, r.User, r.Admin, strings.Join(r.Look, "")}, "", r.Code)
		for _, typed := range append([]string{r.Code, strings.ToUpper(r.Code), "(" + strings.ToLower(r.Code) + ")"}, r.Printed...) {
			found, _ := reason.Find(typed)
			assert.Equal(t, []reason.Reason{r}, found, typed)
		}
	}
}

func TestFindReadsWhatPeoplePaste(t *testing.T) {
	for pasted, want := range map[string][]string{
		"  4711  batch priority  ana PD  0:00  2 (Resources)":                                       {"Resources"},
		"4711 batch x ana PD N/A 2 (null) (QOSMaxCpuPerUserLimit)":                                  {"QOSMaxCpuPerUserLimit"},
		"4711 batch x ana PD 0:00 2 (QOSMaxCpuPerUs":                                                {"QOSMaxCpuPerUserLimit"},
		"7 b x ana PD 0:00 1 (ReqNodeNotAvail, UnavailableNodes:n[1-2])":                            {"ReqNodeNotAvail"},
		"7 b x ana PD 0:00 1 (ReqNodeNotAvail, Reserved for maintenance)":                           {"ReservedForMaintenance"},
		"7 b x ana PD 0:00 1 (Job's QOS not permitted to use this partition (b allows q))":          {"QOSNotAllowed"},
		"7|dependency|ana|PENDING|JobHeldUser":                                                      {"JobHeldUser"},
		"Priority=0 Nice=0\n JobState=PENDING Reason=launch_failed_requeued_held Dependency=(null)": {"LaunchFailedRequeuedHeld"},
		"JOBID NAME ST NODELIST(REASON)\r\n1 a R n1\r\n2 b PD (Resources)\r\n3 c PD (Priority)\r\n": {"Resources", "Priority"},
		"1234   ana   Deferred     8     1:00:00  Mon Jan  5 09:00:00":                              {"Deferred"},
		"job held user":                       {"JobHeldUser"},
		"4711 batch priority ana R 1:00 1 n1": nil,
		"":                                    nil,
	} {
		found, _ := reason.Find(pasted)
		assert.Equal(t, want, codes(found), pasted)
	}
}

func TestAnUnknownCodeGetsTheNearest(t *testing.T) {
	for typed, want := range map[string]string{"Priorty": "Priority", "9 b x ana PD (AssocGrpCpuLimt)": "AssocGrpCpuLimit", "maint": "ReservedForMaintenance"} {
		found, nearest := reason.Find(typed)
		assert.Empty(t, found)
		assert.Equal(t, want, nearest[0].Code)
	}
}
