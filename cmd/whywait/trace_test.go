package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The flag must not be called -trace: go test has one of that name, and writes over the file.
var traceFile = flag.String("swf", "", "benchmark this SWF `file`, and not a generated one")

// BenchmarkTrace measures the whole process, reading and writing included.
func BenchmarkTrace(b *testing.B) {
	program, trace := filepath.Join(b.TempDir(), "whywait.exe"), *traceFile
	require.NoError(b, exec.Command("go", "build", "-o", program, ".").Run())
	if trace == "" {
		trace = filepath.Join(b.TempDir(), "trace.swf")
		require.NoError(b, os.WriteFile(trace, generatedTrace(), 0o600))
	}
	for _, policy := range []string{"fcfs", "easy", "conservative"} {
		for _, form := range []string{"json", "csv", "table"} {
			b.Run(policy+"/"+form, func(b *testing.B) {
				var cpu time.Duration
				for b.Loop() {
					run := exec.Command(program, "run", trace, "--scheduler", policy)
					if form != "table" {
						run.Args = append(run.Args, "--"+form)
					}
					require.NoError(b, run.Run())
					cpu += run.ProcessState.UserTime() + run.ProcessState.SystemTime()
				}
				b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
			})
		}
	}
}

// generatedTrace keeps 100 processors about two thirds busy for a year.
func generatedTrace() []byte {
	r, at, trace := rand.New(rand.NewPCG(1, 0)), 0, []byte("; MaxProcs: 100\n")
	for job := 1; job <= 28000; job++ {
		limit := 600 << r.IntN(8)
		at += r.IntN(2000)
		trace = fmt.Appendf(trace, "%d %d -1 %d %d -1 -1 -1 %d -1 1 %d 1 -1 -1 -1 -1 -1\n", job, at, 1+r.IntN(limit), 1<<r.IntN(1+r.IntN(7)), limit, r.IntN(200))
	}
	return trace
}
