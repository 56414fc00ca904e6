// Picks a job by its real id, its user or its name.
import { find, make } from "./dom.js";
import { busy } from "./turns.js";

/** @import {Engine} from "./engine.js" */
/** @import {Gaze} from "./types.js" */
/** @import {Viewer} from "./viewer.js" */
/** @typedef {{id: string, user: string, name: string, state: string, reason: string, moment: Gaze["moment"]}} Candidate */

export class Finder {
  #root;
  #viewer;
  #engine;
  /** @type {HTMLInputElement} */
  #field;

  /**
   * @param {HTMLElement} root
   * @param {Viewer} viewer
   * @param {Engine} engine
   */
  constructor(root, viewer, engine) {
    this.#root = root;
    this.#viewer = viewer;
    this.#engine = engine;
    this.#field = find(root, "input");
    this.#field.addEventListener("input", () => busy(root, this.#search(false)));
    this.#field.addEventListener("keydown", (event) => event.key === "Enter" && busy(root, this.#search(true)));
    viewer.addEventListener("sight", () => this.#mark());
  }

  /** Lists the jobs of a run that has just opened. The one that was asked about before stays the subject. */
  async open() {
    if ((await this.#search(false)) === 0) {
      this.#field.value = "";
      await this.#search(false);
    }
  }

  /** @param {boolean} takeFirst */
  async #search(takeFirst) {
    const query = this.#field.value.trim();
    /** @type {{jobs: Candidate[], more: number}} */
    const { jobs, more } = (await this.#engine.ask("find", this.#viewer.run, { query })).result;
    find(this.#root, "ul").replaceChildren(...jobs.map((job) => {
      const state = job.state === "RUNNING" ? "running" : job.reason;
      const button = Object.assign(make("button", make("b", job.id), make("span", `${job.user} · ${job.name}`), make("i", state)), { type: "button", value: job.id });
      button.addEventListener("click", () => this.#pick(job));
      return make("li", button);
    }));
    const none = query ? "No job in the files has that id, user or name." : "The files have no jobs.";
    find(this.#root, "[role=status]").textContent = jobs.length === 0 ? none : more > 0 ? `And ${more.toLocaleString("en")} more: type to narrow it down.` : "";
    this.#mark();
    const alone = jobs.filter(({ state }) => state !== "RUNNING").length === 1;
    if (jobs.length > 0 && (takeFirst || alone || jobs[0].id === query)) await this.#pick(jobs[0]);
    return jobs.length;
  }

  /** @param {Candidate} job */
  #pick({ id, moment }) {
    this.#viewer.player.pause();
    return this.#viewer.show({ selected: id, moment });
  }

  #mark() {
    for (const button of this.#root.querySelectorAll("button")) button.ariaPressed = String(button.value === this.#viewer.gaze.selected);
  }
}
