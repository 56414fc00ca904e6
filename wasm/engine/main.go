//go:build js

// Engine is the core as WebAssembly, for a Web Worker.
package main

import (
	"whywait/core/page"
	"whywait/wasm/internal/worker"
)

func main() { worker.Serve(new(page.Session).Handle) }
