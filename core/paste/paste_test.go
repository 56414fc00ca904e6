package paste

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFilesArePartedByTheirSizes(t *testing.T) {
	const conf, script = "NodeName=n1\nPartitionName=p Nodes=n1 Default=YES", "#SBATCH --time=36h"
	request := `{"op": "import", "files": [{"name": "a", "size": %d}, {"name": "b", "size": %d}]}`
	reply := func(second int) string {
		return string(Handle(fmt.Appendf(nil, request, len(conf), second), []byte(conf+script)))
	}
	assert.Contains(t, reply(0), `"read":["slurm.conf"]`)
	assert.Contains(t, reply(len(script)), `"refusal":"b: line 1: sbatch would refuse`)
	assert.Contains(t, reply(len(script)+1), `"error"`)
}
