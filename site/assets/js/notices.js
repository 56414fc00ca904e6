// What a viewer has to say besides the run itself: errors, progress, what-ifs, notes and refusals.
import { find, make, messageOf, refill, setText } from "./dom.js";
import { Refusal } from "./engine.js";

/** @import {Outline} from "./types.js" */

export class Notices {
  #root;
  #alert;
  #progress;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#alert = find(root, ".alert");
    this.#progress = find(root, ".progress");
    find(this.#alert, "button").addEventListener("click", () => (this.#alert.hidden = true));
  }

  /**
   * @param {unknown} error
   * @param {string} [file] the name of the file that was being opened
   */
  fail(error, file) {
    const line = error instanceof Refusal && error.line ? `, line ${error.line}` : "";
    find(this.#alert, "p").replaceChildren(file ? make("b", `Could not open ${file}${line}: `) : "", messageOf(error));
    find(this.#alert, "pre").textContent = error instanceof Refusal ? error.text : "";
    this.#alert.hidden = false;
    this.#alert.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number | null} share null hides it
   * @param {() => void} [cancel]
   * @param {string} name of what is run
   */
  progress(share, cancel, name = "the scenario") {
    this.#progress.hidden = share === null;
    if (share === null) return;
    setText(find(this.#progress, "span"), `Running ${name}`);
    /** @type {HTMLProgressElement} */ (find(this.#progress, "progress")).value = share;
    find(this.#progress, "button").onclick = cancel ?? null;
  }

  /**
   * What-ifs stand above the picture, so that nobody takes it for the real scheduler.
   * @param {Outline} outline
   */
  open({ whatIfs, notes, refused }) {
    this.#alert.hidden = true;
    const others = [...notes, ...refused.map((each) => `At ${each.when}, “${each.do}” was refused: ${each.message}`)];
    refill(find(this.#root, ".what-ifs"), whatIfs.map((text) => make("li", text)));
    find(this.#root, ".what-ifs").hidden = whatIfs.length === 0;
    refill(find(this.#root, ".notes ul"), others.map((text) => make("li", text)));
    find(this.#root, ".notes").hidden = others.length === 0;
  }
}
