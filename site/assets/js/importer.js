// The page's end of the importer, a worker that is loaded only when it is first needed.
import { Engine } from "./engine.js";

/** @typedef {{name: string, data: Uint8Array}} Given */
/** @typedef {{code: string, title: string, meaning: string, waiting: string}} Meaning */
/**
 * @typedef {object} Imported
 * @property {string} scenario
 * @property {"snapshot" | "history" | "submissions"} kind
 * @property {string[]} read
 * @property {[string, string][]} notes the kind and the text
 * @property {string} refusal why there is no scenario
 * @property {Meaning[]} reasons what can be said without one
 */

/** @type {Engine | undefined} */
let worker;

export function loadImporter() {
  return (worker ??= new Engine("importer"));
}

/**
 * @param {Given[]} given
 * @returns {Promise<Imported>}
 */
export async function importFiles(given) {
  const joined = new Uint8Array(await new Blob(given.map(({ data }) => /** @type {BlobPart} */ (data))).arrayBuffer());
  const files = given.map(({ name, data }) => ({ name, size: data.length }));
  return (await loadImporter().ask("import", "", { files }, joined)).result;
}

/** @param {Uint8Array} file a scenario */
export async function anonymize(file) {
  return new TextEncoder().encode((await loadImporter().ask("anonymize", "", {}, file)).result);
}
