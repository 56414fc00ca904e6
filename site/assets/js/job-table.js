// A table of jobs that scrolls through any number of rows, and holds only a window of them.
import { find, make, setText } from "./dom.js";

/** @typedef {{job: boolean, color: string, waiting: boolean, current: boolean, cells: string[]}} Row `job` says that the first cell is a job's id */
/** @typedef {{rows: Row[], first: number, passing: number, selected: number, foot: string}} Rows a window of those that pass the filter */

const lead = 10; // rows above those in sight

export class JobTable {
  /** the first row that the engine is asked for */
  first = 0;
  element;
  #body;
  #fetch;
  /** @type {Map<string, HTMLTableRowElement>} rows are kept, so that focus and clicks survive a step */
  #rows = new Map();
  #rowHeight = 26;
  #fetching = false;

  /**
   * @param {HTMLElement} element scrolls, and holds a table and a hint
   * @param {() => Promise<unknown>} fetch has the rows from `first` on shown
   */
  constructor(element, fetch) {
    this.element = element;
    this.#body = find(element, "tbody");
    this.#fetch = fetch;
    element.addEventListener("scroll", () => this.#follow());
  }

  /**
   * @param {Rows} window
   * @param {string} pinned the job that stays selected when the pointer leaves
   */
  show({ rows: wanted, first, passing, selected, foot }, pinned) {
    /** @type {Map<string, HTMLTableRowElement>} */
    const rows = new Map();
    for (const [i, row] of wanted.entries()) {
      const key = row.job && !rows.has(row.cells[0]) ? row.cells[0] : ` ${row.job && row.cells[0]} ${i}`;
      const element = fill(this.#rows.get(key) ?? newRow(row), row, pinned);
      element.classList.toggle("selected", first + i === selected);
      element.ariaRowIndex = String(first + i + 2);
      rows.set(key, element);
    }
    for (const [key, row] of this.#rows) if (!rows.has(key)) row.remove();
    [...rows.values()].forEach((row, i) => this.#body.children[i] === row || this.#body.insertBefore(row, this.#body.children[i] ?? null));
    this.#rows = rows;
    find(this.element, "table").ariaRowCount = String(passing + 1);
    if (this.element.classList.toggle("long", rows.size < passing)) {
      this.#body.style.setProperty("--above", String(first));
      this.#body.style.setProperty("--below", String(passing - first - rows.size));
    }
    setText(find(this.element, ".hint"), foot);
  }

  /** @param {number} place in the whole table */
  reveal(place) {
    const { scrollTop, clientHeight } = this.element;
    const top = place * this.#measure();
    if (top < scrollTop || top + 3 * this.#rowHeight > scrollTop + clientHeight) this.element.scrollTop = top - clientHeight / 3;
  }

  rewind() {
    this.first = this.element.scrollTop = 0;
  }

  #measure() {
    return (this.#rowHeight = this.#body.querySelector("tr")?.offsetHeight || this.#rowHeight);
  }

  /** Fetches the rows round those in sight, for as long as the scrolling goes on. */
  async #follow() {
    const first = Math.max(10 * Math.round(this.element.scrollTop / this.#measure() / 10) - lead, 0);
    if (this.#fetching || first === this.first) return;
    [this.first, this.#fetching] = [first, true];
    await this.#fetch();
    this.#fetching = false;
    this.#follow();
  }
}

/** @param {Row} row */
function newRow({ job, cells: [id] }) {
  const element = make("tr", Object.assign(make("th", job ? Object.assign(make("button", id), { type: "button" }) : ""), { scope: "row" }));
  if (job) element.dataset.job = id;
  return element;
}

/**
 * @param {HTMLTableRowElement} element
 * @param {Row} row
 * @param {string} pinned
 */
function fill(element, { job, color, waiting, current, cells }, pinned) {
  cells.forEach((text, i) => setText(element.cells[i] ?? element.insertCell(), text));
  if (job) find(element, "button").ariaPressed = String(cells[0] === pinned);
  element.style.setProperty("--job", color);
  element.classList.toggle("pending", waiting);
  element.classList.toggle("current", current);
  return element;
}
