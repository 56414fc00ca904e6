// The page's end of the engine: requests go to the worker, and come back as promises.

/** @import {Changes, Failure, Outline} from "./types.js" */
/** @typedef {{result: any, picture: Uint8Array}} Answer */
/** @typedef {{file: Uint8Array, changes?: Changes}} Source */

/** What the engine refuses, such as a malformed scenario. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor({ line, cause, text }) {
    super(cause);
    this.line = line;
    this.text = text;
  }
}

/** One engine holds any number of runs, each under a name. If it dies, the next request revives it. */
export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve: (answer: Answer) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** @type {Map<string, Source>} what is open, to open again in a new worker */
  #sources = new Map();
  /** @type {Promise<unknown>} */
  #restored = Promise.resolve();

  constructor() {
    this.#start();
  }

  /**
   * @param {string} op one of the handlers of core/page
   * @param {string} run
   * @param {object} args
   * @param {Uint8Array} [file]
   * @returns {Promise<Answer>}
   */
  async ask(op, run, args, file) {
    await this.#alive();
    return this.#send(op, run, args, file);
  }

  /**
   * Runs a scenario to its end. If that fails or is cancelled, what was open under the name stays.
   * @param {string} run
   * @param {Source} source
   * @param {(share: number) => void} [onProgress] may throw, to cancel
   */
  async open(run, source, onProgress) {
    await this.#alive();
    const outline = await this.#load(run, source, onProgress);
    this.#sources.set(run, source);
    return outline;
  }

  /**
   * @param {string} run
   * @param {Source} source
   * @param {(share: number) => void} [onProgress]
   * @returns {Promise<Outline>}
   */
  async #load(run, { file, changes = {} }, onProgress) {
    let { result } = await this.#send("open", run, changes, file);
    while (!result.outline) {
      onProgress?.(result.share);
      ({ result } = await this.#send("extend", run, {}));
    }
    return result.outline;
  }

  #alive() {
    if (!this.#worker) {
      this.#start();
      this.#restored = Promise.all([...this.#sources].map(([run, source]) => this.#load(run, source)));
    }
    return this.#restored;
  }

  #start() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.#bury("its script did not load");
    this.#worker.onmessage = ({ data }) => {
      if (data.died) return this.#bury(data.died);
      const { result, error } = JSON.parse(data.reply);
      const asker = this.#waiting.shift();
      if (error) asker?.reject(new Refusal(error));
      else asker?.resolve({ result, picture: data.picture });
    };
  }

  /**
   * @param {string} op
   * @param {string} run
   * @param {object} args
   * @param {Uint8Array} file
   * @returns {Promise<Answer>}
   */
  #send(op, run, args, file = new Uint8Array()) {
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw new Error("The engine stopped.");
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage({ request: JSON.stringify({ ...args, op, run }), file });
    });
  }

  /** @param {string} cause */
  #bury(cause) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(`The engine stopped: ${cause}.`));
  }
}
