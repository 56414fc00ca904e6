// The one text that all parts of the designer edit, with its history. Every change is read into forms
// and run again. It fires "load" or "text" at once, and "forms" whenever they or the run have changed.
import { busy, Turns } from "../turns.js";

/** @import {Engine} from "../engine.js" */
/** @import {Gaze} from "../types.js" */
/** @import {Viewer} from "../viewer.js" */
/** @import {Edited, Forms} from "./types.js" */

const maxHistory = 20_000_000; // characters

export class Bench extends EventTarget {
  text = "";
  /** the item of the forms that is open */
  open = "";
  /** @type {Forms} */
  forms = { sections: null, fault: null, now: 0 };
  /** @type {Record<string, {ids: string[], color: string}>} the jobs of each item */
  origins = {};
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** @type {unknown} what made the last change; more from it is the same step of the history */
  author = null;

  #root;
  #engine;
  #viewer;
  /** @type {string | null} the text that the picture shows */
  #shown = null;
  #now = 0;
  /** @type {Partial<Gaze>} for the next run */
  #gaze = {};
  #edits;

  /**
   * @param {HTMLElement} root has data-busy while there is work in hand
   * @param {Engine} engine
   * @param {Viewer} viewer
   */
  constructor(root, engine, viewer) {
    super();
    this.#root = root;
    this.#engine = engine;
    this.#viewer = viewer;
    this.#edits = new Turns(root, (error) => viewer.notices.fail(error));
  }

  /** Whether the picture is of the text as it stands. */
  get current() {
    return this.#shown === this.text;
  }

  /**
   * Begins on another text, with no history.
   * @param {string} text
   * @param {Partial<Gaze>} gaze
   */
  load(text, gaze) {
    Object.assign(this, { text, open: "", origins: {}, past: [], future: [], author: null });
    this.#shown = null;
    this.#now = -1;
    this.#gaze = { zoom: null, selected: "", ...gaze };
    this.dispatchEvent(new Event("load"));
    return this.refresh();
  }

  /**
   * @param {string} text
   * @param {unknown} author
   */
  write(text, author = null) {
    if (text !== this.text) {
      if (!author || author !== this.author) this.past.push(this.text);
      this.past = this.past.slice(-Math.max(Math.floor(maxHistory / (text.length + 1)), 20));
      Object.assign(this, { text, author, future: [] });
      this.dispatchEvent(new Event("text"));
    }
    return this.refresh();
  }

  /** @param {"past" | "future"} from undo takes from the past, and redo from the future */
  travel(from) {
    return this.inTurn(() => {
      const text = this[from].pop();
      if (text === undefined) return;
      this[from === "past" ? "future" : "past"].push(this.text);
      Object.assign(this, { text, author: null });
      this.dispatchEvent(new Event("text"));
      this.refresh();
    });
  }

  /**
   * Asks the engine about a text and the picture.
   * @param {string} op
   * @param {object} args
   */
  async ask(op, args, text = this.text) {
    return (await this.#viewer.ask(op, args, new TextEncoder().encode(text))).result;
  }

  /**
   * Takes on what the engine has edited, and moves the clock on if the picture would not show it yet.
   * @param {Edited} edited
   * @param {unknown} [author]
   */
  accept({ text, open, seen }, author) {
    this.open = open;
    if (seen > this.#viewer.gaze.moment.time) this.#gaze.moment = { time: seen, step: null };
    return this.write(text, author);
  }

  /**
   * Runs an edit after those before it, since each starts from the text that the last one left.
   * @template T
   * @param {() => T | Promise<T>} edit
   */
  inTurn(edit) {
    return this.#edits.take(edit);
  }

  refresh() {
    return busy(this.#root, this.#run().catch((error) => this.#viewer.notices.fail(error)));
  }

  async #run() {
    const { text, open } = this;
    const file = new TextEncoder().encode(text);
    const { result } = await this.#engine.ask("forms", "", { open }, file);
    if (text !== this.text || open !== this.open) return;
    this.forms = result;
    this.dispatchEvent(new Event("forms"));
    if (this.forms.fault || this.current) return;

    const { moment, zoom, selected } = this.#viewer.gaze;
    const time = this.forms.now === this.#now ? moment.time : this.forms.now;
    this.#shown = null;
    const opened = await this.#viewer.open("the scenario", { file }, { moment: { time, step: null }, zoom, selected, ...this.#gaze });
    const origins = opened && (await this.ask("origins", {}, ""));
    if (!opened || text !== this.text) return;
    [this.#shown, this.#now, this.#gaze, this.origins] = [text, this.forms.now, {}, origins];
    this.dispatchEvent(new Event("forms"));
  }
}
