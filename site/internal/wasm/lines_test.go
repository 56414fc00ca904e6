package wasm

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAProgramRunsWithoutItsLines(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		require.NotEqual(t, "true", os.Getenv("CI"), "node is not on PATH")
		t.Skip("node is not on PATH")
	}
	if !strings.HasPrefix(runtime.Version(), KnownGo) && os.Getenv("CI") != "true" {
		t.Skip("this Go's programs keep their lines")
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	require.NoError(t, err)
	program := filepath.Join(t.TempDir(), "deep.wasm")
	run := func() string {
		node := exec.Command("node", filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js"), program)
		node.Env = []string{} // Go has little room for it
		said, err := node.CombinedOutput()
		require.ErrorContains(t, err, "exit status 2")
		assert.Contains(t, string(said), "1001000\nruntime error: index out of range [3] with length 0\n")
		assert.Contains(t, string(said), "value method main.value.get called using nil *value pointer\npanic: ")
		assert.Contains(t, string(said), "\nmain.die(")
		return string(said)
	}

	build := exec.Command("go", "build", "-o", program, "./testdata/deep")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	said, err := build.CombinedOutput()
	require.NoError(t, err, string(said))
	assert.Contains(t, run(), "main.go:")

	module, err := os.ReadFile(program)
	require.NoError(t, err)
	module, err = Shrink(module)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(program, module, 0o600))
	assert.NotContains(t, run(), "main.go:")
}
