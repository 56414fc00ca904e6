// What stands under the picture: the queue or a scheduler's own listings, the field that filters them
// and finds a job, and the card of the selected job.
import { find, make, refill, setText } from "./dom.js";
import { JobTable } from "./job-table.js";

/** @import {Listing, Outline, Sight, Tables} from "./types.js" */
/** @import {Viewer} from "./viewer.js" */

const fewJobs = 20; // a run with no more needs no search

export class Ledger {
  #root;
  #viewer;
  #queue;
  /** @type {JobTable[]} made when they are first needed */
  #listings = [];
  /** @type {HTMLInputElement} */
  #field;
  #filter = "";
  #pinned = "";

  /**
   * @param {HTMLElement} root
   * @param {Viewer} viewer
   */
  constructor(root, viewer) {
    this.#root = root;
    this.#viewer = viewer;
    this.#queue = new JobTable(find(root, ".queue"), () => this.#fetch());
    this.#field = find(root, ".filter input");
    root.addEventListener("click", ({ target }) => {
      const id = /** @type {Element} */ (target).closest("tr")?.dataset.job;
      if (id) viewer.select(id === viewer.gaze.selected ? "" : id);
    });
    this.#field.addEventListener("input", () => {
      this.#setFilter(this.#field.value);
      viewer.show({}, 0);
    });
    this.#field.addEventListener("keydown", ({ key }) => key === "Enter" && this.#seek());
    find(root, ".filter button").addEventListener("click", () => this.#seek());
  }

  /** The rows that the engine is asked for. */
  get wanted() {
    return { filter: this.#filter, first: this.#queue.first, listed: this.#listings.map((table) => table.first) };
  }

  /** @param {Outline} outline */
  open({ jobs }) {
    find(this.#root, ".filter").hidden = jobs <= fewJobs;
    if (jobs <= fewJobs) this.#setFilter("");
  }

  /**
   * @param {Sight} sight
   * @param {string} pinned the job that stays selected when the pointer leaves
   */
  show(sight, pinned) {
    const newlyPinned = pinned !== this.#pinned && pinned === sight.job?.id;
    this.#pinned = pinned;
    this.#showCard(sight.job);
    this.#showTables(sight, newlyPinned);
  }

  async #fetch() {
    const tables = await this.#viewer.askInTurn("rows", {});
    if (tables) this.#showTables(tables, false);
  }

  /**
   * @param {Tables} tables
   * @param {boolean} reveal whether to scroll to the selected job
   */
  #showTables({ queue, listings }, reveal) {
    const { passing, all } = queue;
    this.#queue.element.hidden = listings !== null;
    find(this.#root, ".listings").hidden = listings === null;
    this.#root.classList.toggle("has-waiting", (listings ?? [queue]).some(({ rows }) => rows.some((row) => row.waiting)));
    setText(find(this.#root, ".filter output"), `${passing < all ? `${passing} of ` : ""}${all} in the queue`);
    for (const [i, rows] of (listings ?? [queue]).entries()) {
      const table = listings ? this.#listing(i, listings[i]) : this.#queue;
      table.show(rows, this.#pinned);
      if (reveal && rows.selected >= 0) table.reveal(rows.selected);
    }
  }

  /**
   * @param {number} i
   * @param {Listing} listing
   */
  #listing(i, { title, columns, passing }) {
    if (!this.#listings[i]) {
      const table = make("table", make("caption"), make("thead", make("tr", ...columns.map((name) => make("th", name)))), make("tbody"));
      const element = Object.assign(make("div", table, Object.assign(make("p"), { className: "hint" })), { className: "queue" });
      find(this.#root, ".listings").append(element);
      this.#listings[i] = new JobTable(element, () => this.#fetch());
    }
    const { element } = this.#listings[i];
    setText(find(element, "caption"), `${title} (${passing || "none"})`);
    find(element, "thead").hidden = passing === 0;
    return this.#listings[i];
  }

  /** @param {string} filter */
  #setFilter(filter) {
    if (filter === this.#filter) return;
    this.#filter = this.#field.value = filter;
    for (const table of [this.#queue, ...this.#listings]) table.rewind();
  }

  async #seek() {
    const id = this.#field.value.trim();
    if (!id) return this.#field.focus();
    this.#viewer.player.pause();
    const sought = await this.#viewer.askInTurn("seek", { id });
    if (!sought?.gaze) return setText(find(this.#root, ".filter output"), sought?.missing ?? "");
    this.#setFilter("");
    this.#pinned = "";
    await this.#viewer.show(sought.gaze);
  }

  /** @param {Sight["job"]} job */
  #showCard(job) {
    const card = find(this.#root, ".card");
    card.hidden = !job;
    if (!job) return;
    card.style.setProperty("--job", job.color);
    setText(find(card, "h2"), `Job ${job.id}`);
    refill(find(card, "dl"), job.facts.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
  }
}
