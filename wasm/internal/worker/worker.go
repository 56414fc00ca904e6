//go:build js

// Package worker is the JavaScript end of a program that runs in a Web Worker.
package worker

import "syscall/js"

// Serve defines one global function, whywaitHandle(request, file, answer), and never returns. The reply and
// the picture go to answer, because Go finishes collecting garbage before a call returns, which after a
// large run can take a second.
func Serve(handle func(request, file []byte) (reply, picture []byte)) {
	js.Global().Set("whywaitHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		file := make([]byte, args[1].Length())
		js.CopyBytesToGo(file, args[1])
		reply, picture := handle([]byte(args[0].String()), file)
		packed := js.Global().Get("Uint8Array").New(len(picture))
		js.CopyBytesToJS(packed, picture)
		args[2].Invoke(string(reply), packed)
		return nil
	}))
	select {}
}
