// What a comparison comes to: the figures of each run, plots over time, and who gains and who loses.
import { find, make } from "./dom.js";

/** @import {Shared} from "./comparison.js" */
/** @typedef {{cells: string[], outcome: string, job: string, time: number}} Change */
/** @typedef {{sentence: string, jobs: Change[], users: Change[], sizes: Change[], notes: string[]}} Verdict */
/** @typedef {{title: string, top: string, slice: number, runs: number[][]}} Plot */
/** @typedef {{end: number, ends: [string, string], figures: string[][], plots: Plot[], verdicts: Verdict[], notes: {runs: number[], text: string}[]}} Findings */

const letters = "ABCDEFGH";

export class Report {
  #root;
  #onChoice;

  /**
   * @param {HTMLElement} root
   * @param {(changes: Partial<Shared>) => void} onChoice hears of a click on a job or a time
   */
  constructor(root, onChoice) {
    this.#root = root;
    this.#onChoice = onChoice;
  }

  /**
   * @param {Findings} findings
   * @param {string[]} names of the runs
   */
  show(findings, names) {
    const heads = names.map((_, i) => classed(make("span", swatch(), letters[i]), `run-${i}`));
    const figures = findings.figures.map((cells) => rowOf(cells));
    find(this.#root, ".figures").replaceChildren(tableOf("The whole run", ["Figure", ...heads], figures));
    find(this.#root, ".plots").replaceChildren(...findings.plots.map((plot) => this.#plot(plot, findings)));
    find(this.#root, ".verdicts").replaceChildren(...findings.verdicts.map((verdict, i) => this.#verdict(verdict, names, i + 1)));
    find(this.#root, ".remarks").hidden = findings.notes.length === 0;
    find(this.#root, ".remarks ul").replaceChildren(...findings.notes.map(({ runs, text }) => {
      return make("li", runs.length < names.length ? make("b", `${runs.map((run) => letters[run]).join(", ")}: `) : "", text);
    }));
  }

  /** @param {number} time */
  showTime(time) {
    for (const cursor of this.#root.querySelectorAll(".plots line")) ["x1", "x2"].forEach((x) => cursor.setAttribute(x, String(time)));
  }

  /**
   * @param {Plot} plot
   * @param {Findings} findings
   */
  #plot({ title, top, slice, runs }, { end, ends }) {
    const area = draw("svg", { viewBox: `0 0 ${Math.max(end, 1)} 1`, preserveAspectRatio: "none", role: "img", "aria-label": `${title}, over time` });
    runs.forEach((values, i) => {
      const steps = values.map((value, k) => `V${(1 - value).toFixed(3)}H${Math.min((k + 1) * slice, end)}`);
      area.append(draw("path", { class: `run-${i}`, d: `M0 1${steps.join("")}` }));
    });
    area.append(draw("line", { y1: "0", y2: "1" }));
    area.addEventListener("click", ({ clientX }) => {
      const box = area.getBoundingClientRect();
      this.#onChoice({ time: Math.round((end * (clientX - box.left)) / box.width) });
    });
    /** @param {string[]} texts */
    const labels = (texts) => make("div", ...texts.map((text) => make("span", text)));
    return make("figure", make("figcaption", title), classed(labels([top, "0"]), "scale"), area, classed(labels(ends), "span"));
  }

  /**
   * @param {Verdict} verdict
   * @param {string[]} names
   * @param {number} run
   */
  #verdict({ sentence, jobs, users, sizes, notes }, names, run) {
    /** @param {Change} change */
    const row = ({ cells: [name, ...cells], outcome, job, time }) => {
      const onclick = () => this.#onChoice({ selected: job, in: run, time });
      return classed(rowOf([job ? Object.assign(make("button", name), { type: "button", onclick }) : name, ...cells]), outcome);
    };
    const waits = ["A", letters[run], "Change"];
    const tables = jobs.length === 0 ? [] : [
      tableOf("Wait, by job", ["Job", "User", ...waits], jobs.map(row)),
      tableOf("Mean wait, by user", ["User", "Jobs", ...waits], users.map(row)),
      tableOf("Mean wait, by size", ["CPUs", "Jobs", ...waits], sizes.map(row)),
    ];
    return make("section",
      make("h2", `${names[run]}, against ${names[0]}`), make("p", sentence),
      classed(make("div", ...tables.map((table) => make("div", table))), "tables"),
      ...notes.map((note) => classed(make("p", note), "hint")));
  }
}

/**
 * @param {string} caption
 * @param {(string | Node)[]} heads
 * @param {HTMLElement[]} rows
 */
function tableOf(caption, heads, rows) {
  return make("table", make("caption", caption), make("thead", make("tr", ...heads.map((head) => make("th", head)))), make("tbody", ...rows));
}

/** @param {(string | Node)[]} cells */
function rowOf([name, ...cells]) {
  return make("tr", Object.assign(make("th", name), { scope: "row" }), ...cells.map((cell) => make("td", cell)));
}

/**
 * @param {HTMLElement} element
 * @param {string} className
 */
function classed(element, className) {
  return Object.assign(element, { className });
}

function swatch() {
  const icon = draw("svg", { class: "swatch", viewBox: "0 0 26 8", "aria-hidden": "true" });
  icon.append(draw("path", { d: "M0 4h26" }));
  return icon;
}

/**
 * @param {"svg" | "path" | "line"} tag
 * @param {Record<string, string>} attributes
 * @returns {SVGElement}
 */
function draw(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
