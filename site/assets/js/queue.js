// The queue's table, the field that filters it and finds a job, and the card of the selected job.
// The table holds only a window of the rows, which the engine sends anew as it is scrolled.
import { find, make, setText } from "./dom.js";
import { showListings } from "./listings.js";

/** @import {Outline, Row, Sight} from "./types.js" */
/** @import {Viewer} from "./viewer.js" */

const fewJobs = 20; // a run with no more needs no search
const lead = 10; // rows above those in sight

export class Queue {
  /** the part that the engine is asked for */
  window = { first: 0, filter: "" };
  #root;
  #viewer;
  #scroller;
  #body;
  /** @type {HTMLInputElement} */
  #field;
  /** @type {Map<string, HTMLTableRowElement>} rows are kept, so that focus and clicks survive a step */
  #rows = new Map();
  #rowHeight = 26;
  #pinned = "";
  #fetching = false;

  /**
   * @param {HTMLElement} root
   * @param {Viewer} viewer
   */
  constructor(root, viewer) {
    this.#root = root;
    this.#viewer = viewer;
    this.#scroller = find(root, ".queue");
    this.#body = find(root, "tbody");
    this.#field = find(root, ".finder input");
    root.addEventListener("click", ({ target }) => {
      const id = /** @type {Element} */ (target).closest("tr")?.dataset.job;
      if (id) viewer.select(id === viewer.gaze.selected ? "" : id);
    });
    this.#scroller.addEventListener("scroll", () => this.#follow());
    this.#field.addEventListener("input", () => {
      this.#filter(this.#field.value);
      viewer.show({}, 0);
    });
    this.#field.addEventListener("keydown", ({ key }) => key === "Enter" && this.#seek());
    find(root, ".finder button").addEventListener("click", () => this.#seek());
  }

  /** @param {Outline} outline */
  open({ jobs }) {
    find(this.#root, ".finder").hidden = jobs <= fewJobs;
    if (jobs <= fewJobs) this.#filter("");
  }

  /**
   * @param {Sight} sight
   * @param {string} pinned the job that stays selected when the pointer leaves
   */
  show({ queue, listings, job }, pinned) {
    this.#scroller.hidden = listings !== null;
    showListings(find(this.#root, ".listings"), listings, job?.id, pinned);
    const newlyPinned = pinned !== this.#pinned && pinned === job?.id;
    this.#pinned = pinned;
    this.#showRows(queue);
    if (newlyPinned && queue.selected >= 0) this.#reveal(queue.selected);
    this.#showCard(job);
  }

  /** @param {Sight["queue"]} queue */
  #showRows(queue) {
    const { first, passing, all, selected } = queue;
    const rows = new Map(queue.rows.map((row) => [row.id, fill(this.#rows.get(row.id) ?? newRow(row.id), row)]));
    for (const [id, row] of this.#rows) if (!rows.has(id)) row.remove();
    [...rows].forEach(([id, row], i) => {
      row.classList.toggle("selected", first + i === selected);
      row.ariaRowIndex = String(first + i + 2);
      find(row, "button").ariaPressed = String(id === this.#pinned);
      if (this.#body.children[i] !== row) this.#body.insertBefore(row, this.#body.children[i] ?? null);
    });
    this.#rows = rows;
    find(this.#scroller, "table").ariaRowCount = String(passing + 1);
    if (this.#scroller.classList.toggle("long", rows.size < passing)) {
      this.#body.style.setProperty("--above", String(first));
      this.#body.style.setProperty("--below", String(passing - first - rows.size));
    }
    setText(find(this.#scroller, ".hint"), footnote(queue));
    setText(find(this.#root, ".finder output"), `${passing < all ? `${passing} of ` : ""}${all} in the queue`);
  }

  /** @param {number} place in the whole table */
  #reveal(place) {
    const { scrollTop, clientHeight } = this.#scroller;
    const top = place * this.#measure();
    if (top < scrollTop || top + 2 * this.#rowHeight > scrollTop + clientHeight) this.#scroller.scrollTop = top - clientHeight / 3;
  }

  #measure() {
    return (this.#rowHeight = this.#body.querySelector("tr")?.offsetHeight || this.#rowHeight);
  }

  /** Fetches the rows round those in sight, for as long as the scrolling goes on. */
  async #follow() {
    const first = Math.max(10 * Math.round(this.#scroller.scrollTop / this.#measure() / 10) - lead, 0);
    if (this.#fetching || first === this.window.first) return;
    [this.window.first, this.#fetching] = [first, true];
    const queue = await this.#viewer.askInTurn("rows", {});
    this.#fetching = false;
    if (!queue) return;
    this.#showRows(queue);
    this.#follow();
  }

  /** @param {string} filter */
  #filter(filter) {
    if (filter === this.window.filter) return;
    this.window = { first: 0, filter };
    this.#field.value = filter;
    this.#scroller.scrollTop = 0;
  }

  async #seek() {
    const id = this.#field.value.trim();
    if (!id) return this.#field.focus();
    this.#viewer.player.pause();
    const sought = await this.#viewer.askInTurn("seek", { id });
    if (!sought?.gaze) return setText(find(this.#root, ".finder output"), sought?.missing ?? "");
    this.#filter("");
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
    find(card, "dl").replaceChildren(...job.facts.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
  }
}

/** @param {Sight["queue"]} queue */
function footnote({ rows, all }) {
  if (rows.length === 0) return all > 0 ? "No job in the queue matches." : "The queue is empty.";
  return rows.some((row) => row.state === "PENDING" && row.start) ? "Italics are the scheduler’s estimates." : "";
}

/** @param {string} id */
function newRow(id) {
  const button = Object.assign(make("button", id), { type: "button" });
  const element = make("tr", Object.assign(make("th", button), { scope: "row" }));
  element.dataset.job = id;
  return element;
}

/**
 * @param {HTMLTableRowElement} element
 * @param {Row} row
 */
function fill(element, row) {
  [row.user, row.state, String(row.nodes), row.limit, row.start, row.where, row.reason].forEach((text, i) => {
    setText(element.cells[i + 1] ?? element.insertCell(), text);
  });
  element.style.setProperty("--job", row.color);
  element.classList.toggle("pending", row.state === "PENDING");
  element.classList.toggle("current", row.current);
  return element;
}
