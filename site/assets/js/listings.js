// Tables in a scheduler's own form, such as Maui's showq and showres.
import { make } from "./dom.js";

/** @typedef {{job: boolean, color: string, waiting: boolean, current: boolean, cells: string[]}} ListingRow */
/** @typedef {{title: string, columns: string[], rows: ListingRow[] | null, foot: string}} Listing */

/**
 * @param {HTMLElement} root
 * @param {Listing[] | null} listings
 * @param {string | undefined} selected
 * @param {string} pinned the job that stays selected when the pointer leaves
 */
export function showListings(root, listings, selected, pinned) {
  root.hidden = listings === null;
  const focused = root.querySelector("tr:focus-within");
  const [job, place] = [focused?.getAttribute("data-job"), [...root.children].findIndex((each) => each.contains(focused))];
  const scrolled = [...root.children].map((each) => [each.scrollLeft, each.scrollTop]);
  root.replaceChildren(...(listings ?? []).map((listing) => blockOf(listing, selected, pinned)));
  scrolled.forEach(([left, top], i) => root.children[i]?.scrollTo(left, top));
  if (job) root.children[place]?.querySelector(`[data-job="${CSS.escape(job)}"]`)?.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * @param {Listing} listing
 * @param {string | undefined} selected
 * @param {string} pinned
 */
function blockOf({ title, columns, rows, foot }, selected, pinned) {
  const table = make("table", make("caption", rows ? title : `${title} (none)`));
  if (rows) {
    table.append(make("thead", make("tr", ...columns.map((name) => make("th", name)))));
    table.append(make("tbody", ...rows.map((row) => rowOf(row, selected, pinned))));
  }
  return Object.assign(make("div", table, Object.assign(make("p", foot), { className: "hint" })), { className: "queue" });
}

/**
 * @param {ListingRow} row
 * @param {string | undefined} selected
 * @param {string} pinned
 */
function rowOf({ job, color, waiting, current, cells: [name, ...cells] }, selected, pinned) {
  const head = job ? Object.assign(make("button", name), { type: "button", ariaPressed: String(name === pinned) }) : name;
  const element = make("tr", Object.assign(make("th", head), { scope: "row" }), ...cells.map((text) => make("td", text)));
  if (job) element.dataset.job = name;
  element.style.setProperty("--job", color);
  element.classList.toggle("pending", waiting);
  element.classList.toggle("current", current);
  element.classList.toggle("selected", job && name === selected);
  return element;
}
