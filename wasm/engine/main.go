//go:build js

// Engine is the core as WebAssembly, for a Web Worker.
package main

import (
	"runtime"

	"whywait/core/page"
	"whywait/wasm/internal/worker"
)

// heapFloor is memory that counts as live and is never touched. It spares a lesson the many
// collections of a small heap.
const heapFloor = 24 << 20

func main() {
	defer runtime.KeepAlive(make([]byte, heapFloor))
	worker.Serve(new(page.Session).Handle)
}
