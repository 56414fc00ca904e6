// The queue's table, and the card of the selected job.
import { find, make, setText } from "./dom.js";
import { showListings } from "./listings.js";

/** @import {Row, Sight} from "./types.js" */
/** @import {Viewer} from "./viewer.js" */

export class Queue {
  #root;
  #body;
  /** @type {Map<string, HTMLTableRowElement>} rows are kept, so that focus and clicks survive a step */
  #rows = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Viewer} viewer
   */
  constructor(root, viewer) {
    this.#root = root;
    this.#body = find(root, "tbody");
    root.addEventListener("click", ({ target }) => {
      const id = /** @type {Element} */ (target).closest("tr")?.dataset.job;
      if (id) viewer.select(id === viewer.gaze.selected ? "" : id);
    });
  }

  /**
   * @param {Sight} sight
   * @param {string} pinned the job that stays selected when the pointer leaves
   */
  show({ queue, listings, job }, pinned) {
    find(this.#root, ".queue").hidden = listings !== null;
    showListings(find(this.#root, ".listings"), listings, job?.id, pinned);
    const rows = new Map(queue.rows.map((row) => [row.id, fill(this.#rows.get(row.id) ?? newRow(row.id), row)]));
    for (const [id, row] of this.#rows) if (!rows.has(id)) row.remove();
    [...rows].forEach(([id, row], i) => {
      row.classList.toggle("selected", id === job?.id);
      find(row, "button").ariaPressed = String(id === pinned);
      if (this.#body.children[i] !== row) this.#body.insertBefore(row, this.#body.children[i] ?? null);
    });
    this.#rows = rows;
    setText(find(this.#root, ".hint"), footnote(queue));
    this.#showCard(job);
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
function footnote({ rows, more }) {
  if (more > 0) return `And ${more} more.`;
  if (rows.length === 0) return "The queue is empty.";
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
