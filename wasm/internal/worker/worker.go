//go:build js

// Package worker is the JavaScript end of a program that runs in a Web Worker.
package worker

import "syscall/js"

// Serve defines one global function, whywaitHandle(request, file), which returns [reply, picture]. It never returns.
func Serve(handle func(request, file []byte) (reply, picture []byte)) {
	js.Global().Set("whywaitHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		file := make([]byte, args[1].Length())
		js.CopyBytesToGo(file, args[1])
		reply, picture := handle([]byte(args[0].String()), file)
		packed := js.Global().Get("Uint8Array").New(len(picture))
		js.CopyBytesToJS(packed, picture)
		return []any{string(reply), packed}
	}))
	select {}
}
