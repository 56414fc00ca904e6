//go:build js

// Importer reads pastes and anonymizes scenarios, in a Web Worker. It is a program of its own so that
// only those who need it download it.
package main

import (
	"whywait/core/paste"
	"whywait/wasm/internal/worker"
)

func main() {
	worker.Serve(func(request, file []byte) (reply, picture []byte) { return paste.Handle(request, file), nil })
}
