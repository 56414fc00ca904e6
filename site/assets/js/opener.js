// Opens scenarios in a viewer. A long run shows its progress, can be cancelled, and may be explored
// as far as it has come.

/** @import {Engine, Source} from "./engine.js" */
/** @import {Gaze, Outline} from "./types.js" */
/** @import {Viewer} from "./viewer.js" */

export class Opener {
  /** whether a long run is shown while the rest of it is still being played */
  previews = false;
  /** whether the user has gone to a moment of their own since the preview began */
  explored = false;

  #root;
  #viewer;
  #engine;
  #opening = new AbortController();
  /** @type {{outline: Outline | null, gaze: Gaze} | null} what a preview has taken the place of */
  #before = null;

  /**
   * @param {HTMLElement} root the viewer's
   * @param {Viewer} viewer
   * @param {Engine} engine
   */
  constructor(root, viewer, engine) {
    this.#root = root;
    this.#viewer = viewer;
    this.#engine = engine;
  }

  /**
   * @param {string} name for messages
   * @param {Source} source
   * @param {Partial<Gaze>} gaze
   */
  async open(name, source, gaze) {
    const viewer = this.#viewer;
    const outline = await this.#play(name, source);
    const before = this.#before;
    this.#before = null;
    this.#root.classList.remove("early");
    if (outline) {
      viewer.source = source;
      viewer.notices.open(outline);
      await viewer.adopt(outline, before && this.explored ? {} : { moment: outline.opening, zoom: null, selected: "", ...gaze });
    } else if (before) await viewer.adopt(before.outline, before.gaze);
    return outline;
  }

  /**
   * @param {string} name
   * @param {Source} source
   */
  async #play(name, source) {
    const { notices, run } = this.#viewer;
    this.#opening.abort();
    const opening = (this.#opening = new AbortController());
    try {
      return await this.#engine.open(run, source, (share, soFar) => {
        opening.signal.throwIfAborted();
        notices.progress(share, () => opening.abort(), name);
        if (soFar) this.#preview(soFar);
      }, this.previews);
    } catch (error) {
      if (!opening.signal.aborted) notices.fail(error, name);
      return null;
    } finally {
      if (this.#opening === opening) notices.progress(null);
    }
  }

  /**
   * Follows the run's head until the user goes elsewhere.
   * @param {Outline} soFar
   */
  #preview(soFar) {
    const { outline, gaze } = this.#viewer;
    const fresh = !this.#before;
    if (fresh) [this.#before, this.explored] = [{ outline, gaze: { ...gaze } }, false];
    this.#root.classList.add("early");
    this.#viewer.adopt(soFar, { ...(fresh && { zoom: null, selected: "" }), ...(!this.explored && { moment: { time: soFar.end, step: null } }) });
  }
}
