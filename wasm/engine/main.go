//go:build js

// Engine is the core as WebAssembly, for a Web Worker. It defines one global function,
// whywaitHandle(request, file), which is page.Session.Handle and returns [reply, picture].
package main

import (
	"syscall/js"

	"whywait/core/page"
)

func main() {
	var session page.Session
	js.Global().Set("whywaitHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		file := make([]byte, args[1].Length())
		js.CopyBytesToGo(file, args[1])
		reply, picture := session.Handle([]byte(args[0].String()), file)
		packed := js.Global().Get("Uint8Array").New(len(picture))
		js.CopyBytesToJS(packed, picture)
		return []any{string(reply), packed}
	}))
	select {}
}
