// The globals through which the Go programs and the JavaScript modules meet.

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare function whywaitHandle(request: string, file: Uint8Array, answer: (reply: string, picture: Uint8Array<ArrayBuffer>) => void): void;
declare function whywaitDraw(picture: Uint8Array, milliseconds: number): void;
declare var whywaitRest: () => void;

// It comes with Go, and is added when the site is built.
declare module "*/wasm_exec.js";
