// The Web Worker that runs the engine. It answers requests in order, or says that it has died.
import { start } from "./wasm.js";

/** @param {unknown} cause */
const die = (cause) => postMessage({ died: cause instanceof Error ? cause.message : String(cause) });
const started = start("engine", die);

addEventListener("message", async ({ data }) => {
  try {
    await started;
    const [reply, picture] = whywaitHandle(data.request, data.file);
    postMessage({ reply, picture }, { transfer: [picture.buffer] });
  } catch (error) {
    die(error);
  }
});
