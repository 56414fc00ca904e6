// Playing: the engine says where to go next and how long it takes to read, and this keeps the time.

/** @import {Viewer} from "./viewer.js" */

const glideMillis = 40;

export class Player {
  speed = 1;
  #viewer;
  #onChange;
  #timer = 0;
  /** @type {object | null} tells this spell of playing from an earlier one that is still waiting for an answer */
  #spell = null;

  /**
   * @param {Viewer} viewer
   * @param {(playing: boolean) => void} onChange
   */
  constructor(viewer, onChange) {
    this.#viewer = viewer;
    this.#onChange = onChange;
  }

  get playing() {
    return this.#spell !== null;
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} delay milliseconds before the first move */
  play(delay = 0) {
    this.pause();
    if (this.#viewer.sight?.last) this.#viewer.show({ moment: { time: 0, step: 0 } });
    this.#spell = {};
    this.#onChange(true);
    this.#wait(delay);
  }

  pause() {
    if (!this.playing) return;
    clearTimeout(this.#timer);
    this.#spell = null;
    this.#onChange(false);
  }

  /** @param {number} millis */
  #wait(millis) {
    const spell = this.#spell;
    this.#timer = setTimeout(async () => {
      if (document.hidden) return this.#wait(500); // nobody is reading
      const sight = await this.#viewer.advance(this.speed);
      if (spell !== this.#spell) return;
      if (!sight || sight.last) this.pause();
      else this.#wait(Math.max(sight.dwell / this.speed, glideMillis));
    }, millis);
  }
}
