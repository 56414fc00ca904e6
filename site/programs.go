package site

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// buildPrograms compiles the engine and the canvas, and adds the script that Go needs to run them.
// They are gzipped here because many static hosts do not compress wasm.
func buildPrograms() (files Files, err error) {
	dir, err := os.MkdirTemp("", "whywait-wasm")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	_, err = goCommand("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", dir, "whywait/wasm/engine", "whywait/wasm/canvas")
	if err != nil {
		return nil, err
	}
	files = Files{}
	for _, name := range []string{"engine", "canvas"} {
		if files[name+".wasm.gz"], err = gzipFile(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	root, err := goCommand("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	files["js/wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return files, err
}

func goCommand(args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("building the site needs Go, and a clone of whywait as the working directory: go %s: %w\n%s", args[0], err, stderr.String())
	}
	return strings.TrimSpace(string(out)), nil
}

func gzipFile(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}
