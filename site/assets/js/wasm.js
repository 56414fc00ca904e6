// Starts one of the Go programs.
import "./wasm_exec.js";

/**
 * Returns once the program has defined its globals.
 * @param {string} name one of the programs of site/programs.go
 * @param {(cause: unknown) => void} onExit no program ends unless it fails
 */
export async function start(name, onExit) {
  const response = await fetch(new URL(`../${name}.wasm.gz`, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${name}.wasm.gz`);
  const wasm = new Response(await unzipped(response.body), { headers: { "Content-Type": "application/wasm" } });
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(wasm, go.importObject);
  go.run(instance).then(() => onExit(`the ${name} ended`), onExit);
}

/**
 * Some hosts have the browser unzip a .gz file, and some do not.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 */
async function unzipped(body) {
  const [peek, whole] = body.tee();
  const reader = peek.getReader();
  const { value } = await reader.read();
  void reader.cancel();
  return value?.[0] === 0x1f ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
}
