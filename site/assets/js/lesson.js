// A lesson in progress. It asks the engine for a step, hands that to the panel, and takes the viewer
// to what the step points at.
import { Comparison } from "./comparison.js";
import { find } from "./dom.js";
import { LessonPanel } from "./lesson-panel.js";
import { readProgress, recordProgress } from "./progress.js";
import { Turns } from "./turns.js";

/** @import {Engine, Source} from "./engine.js" */
/** @import {Leaf} from "./lesson-panel.js" */
/** @import {Gaze} from "./types.js" */
/** @import {Viewer} from "./viewer.js" */
/** @import {Place} from "./address.js" */

export class Lesson {
  /** @type {Leaf | null} null while no lesson is open */
  leaf = null;

  #page;
  #viewer;
  #engine;
  #panel;
  /** @type {Comparison | null} */
  #comparison = null;
  /** `name` is for messages, and `key` for remembering progress */
  #source = { name: "", key: "", file: /** @type {Uint8Array} */ (new Uint8Array()) };
  /** @type {Source | null} what the lesson last gave the viewer, which may since have opened another */
  #shown = null;
  /** @type {Map<number, number>} */
  #guesses = new Map();
  #turns;
  #leadIn = new AbortController();

  /**
   * @param {HTMLElement} page holds the templates "lesson", "viewer" and "comparison"
   * @param {Viewer} viewer
   * @param {Engine} engine
   */
  constructor(page, viewer, engine) {
    this.#page = page;
    this.#viewer = viewer;
    this.#engine = engine;
    this.#panel = new LessonPanel(find(page, ".lesson"), this);
    this.#turns = new Turns(find(page, ".lesson"), (error) => {
      page.classList.remove("comparing"); // or the message would be hidden with the viewer
      if (!this.leaf) this.#leave();
      viewer.notices.fail(error, `the lesson in ${this.#source.name}`);
    });
  }

  /**
   * @param {{name: string, key: string, file: Uint8Array}} source
   * @param {Partial<Place>} place by default the first step
   * @param {Partial<Gaze>} gaze by default the step's own
   */
  open(source, { step = 0, turned = null } = {}, gaze = {}) {
    return this.#turns.take(() => {
      this.leaf = this.#shown = null; // the words stay until there are new ones
      this.#source = source;
      this.#guesses.clear();
      return this.#see({ step, turned }, gaze);
    });
  }

  /** Leaves the viewer as it is. */
  close() {
    return this.#turns.take(async () => this.#leave());
  }

  /**
   * @param {number} step
   * @param {number[] | null} turned by default as the step opens
   * @param {Partial<Gaze>} gaze
   */
  go(step, turned = null, gaze = {}) {
    return this.#turns.take(() => this.#arrive({ step, turned }, gaze));
  }

  /** @param {1 | -1} direction to the next or the previous step */
  page(direction) {
    return this.#turns.take(async () => this.leaf?.titles[this.leaf.step + direction] !== undefined && this.#arrive({ step: this.leaf.step + direction, turned: null }));
  }

  /** @param {number} guess the answer to this step's question, which the next step reveals */
  answer(guess) {
    if (!this.leaf) return;
    const { step, titles } = this.leaf;
    this.#guesses.set(step, guess);
    if (step + 1 < titles.length) this.go(step + 1);
    else this.#panel.judge(this.leaf, guess);
  }

  /**
   * @param {number} control
   * @param {number} position
   */
  turn(control, position) {
    return this.#turns.take(async () => {
      if (!this.leaf) return;
      const turned = this.leaf.turned.map((old, i) => (i === control ? position : old));
      await this.#see({ step: this.leaf.step, turned }, {}, { turning: true });
    });
  }

  /**
   * Plays from the scenario's opening to what the step points at, unless the reader takes over.
   * @param {number} delay milliseconds
   */
  leadIn(delay) {
    const viewer = this.#viewer;
    if (!this.leaf) return;
    const { gaze } = this.leaf;
    const { moment } = gaze;
    this.#leadIn = new AbortController();
    viewer.addEventListener("sight", () => {
      const { time, step } = viewer.gaze.moment;
      const there = time > moment.time || (time === moment.time && (step ?? Infinity) >= (moment.step ?? Infinity));
      if (viewer.player.playing && !there) return;
      this.#leadIn.abort();
      if (!viewer.player.playing) return;
      viewer.player.pause();
      viewer.show(gaze);
    }, { signal: this.#leadIn.signal });
    viewer.player.play(delay);
  }

  /** Whether the viewer shows just what the step points at. */
  get onCue() {
    const [{ moment, zoom, selected }, cue] = [this.#viewer.gaze, this.leaf?.gaze];
    return JSON.stringify([moment, zoom, selected]) === JSON.stringify([cue?.moment, cue?.zoom, cue?.selected]);
  }

  /** Its part of an address. */
  get fields() {
    const { leaf } = this;
    return { lesson: leaf && String(leaf.step + 1), turned: leaf?.turned.some(Boolean) ? leaf.turned.join(".") : null };
  }

  #leave() {
    this.leaf = this.#shown = null;
    this.#viewer.gaze.pointed = "";
    this.#comparison?.pause();
    this.#page.classList.remove("teaching", "comparing", "asking");
    delete this.#page.dataset.step;
    find(this.#page, ".lesson").hidden = true;
  }

  /**
   * @param {Place} place
   * @param {Partial<Gaze>} gaze
   */
  async #arrive(place, gaze = {}) {
    if (this.leaf) await this.#see(place, gaze, { focus: true });
  }

  /**
   * @param {Place} place
   * @param {Partial<Gaze>} gaze
   */
  async #see(place, gaze, { turning = false, focus = false } = {}) {
    const { key, file } = this.#source;
    /** @type {Leaf} */
    const leaf = (await this.#engine.ask("lesson", "", place, file)).result;
    this.leaf = leaf;
    this.#leadIn.abort();
    const done = leaf.step === leaf.finish && (leaf.won || leaf.goal.length === 0);
    this.#panel.showSaved(recordProgress(key, { step: leaf.step + 1, done }));
    this.#page.dataset.step = String(leaf.step + 1);
    this.#page.classList.add("teaching");
    this.#page.classList.toggle("asking", leaf.answers.length > 0);
    this.#page.classList.toggle("comparing", leaf.compare !== null);
    if (turning) {
      this.#panel.update(leaf);
      this.#panel.revealResult();
    } else this.#panel.show(leaf, this.#guesses, readProgress(key).step);
    if (focus) this.#panel.focus();
    await this.#point(leaf, { ...leaf.gaze, ...gaze });
  }

  /**
   * @param {Leaf} leaf
   * @param {Gaze} gaze
   */
  async #point({ turned, compare }, gaze) {
    const { name, file } = this.#source;
    this.#viewer.player.pause();
    this.#comparison?.pause();
    const unchanged = this.#shown === this.#viewer.source && this.#shown?.changes?.turned?.join() === turned.join();
    await (unchanged ? this.#viewer.show(gaze) : this.#viewer.open(name, (this.#shown = { file, changes: { turned } }), gaze));
    if (!compare) return;
    this.#comparison ??= this.#newComparison();
    await this.#comparison.open(name, file, compare.choices.map((choice, position) => {
      return { name: choice, changes: { turned: turned.map((old, i) => (i === compare.index ? position : old)) } };
    }));
    await this.#comparison.show({ time: gaze.moment.time, selected: gaze.selected, in: 0, zoom: gaze.zoom });
  }

  #newComparison() {
    /** @type {HTMLTemplateElement} */
    const template = find(this.#page, ".abreast");
    template.after(template.content);
    return new Comparison(find(this.#page, ".comparison"), this.#engine);
  }
}
