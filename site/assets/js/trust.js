// Simulated against real waits: how far the model can be trusted with a history.
import { find, make } from "./dom.js";

/** @typedef {{summary: string, rows: [string, string, string][], points: [number, number][]}} Waits */

const ticks = Object.entries({ 0: 0, "1 min": 60, "10 min": 600, "1 h": 3600, "1 d": 86_400, "30 d": 2_592_000 });
const [left, top, side] = [58, 8, 232];

/**
 * @param {HTMLElement} root
 * @param {Waits | null} waits
 */
export function showTrust(root, waits) {
  root.hidden = !waits;
  if (!waits) return;
  find(root, "p").textContent = waits.summary;
  find(root, "tbody").replaceChildren(...waits.rows.map(([what, ...both]) => make("tr", make("th", what), ...both.map((wait) => make("td", wait)))));

  const longest = 1.5 * Math.max(3600, ...waits.points.flat());
  /** @param {number} seconds */
  const along = (seconds) => (side * Math.log1p(seconds / 30)) / Math.log1p(longest / 30);
  const bottom = top + side;
  find(root, "svg").replaceChildren(
    ...ticks.filter(([, seconds]) => seconds <= longest).flatMap(([name, seconds]) => [
      shape("path", { d: `M${left + along(seconds)} ${top}V${bottom}M${left} ${bottom - along(seconds)}h${side}` }),
      shape("text", { x: left + along(seconds), y: bottom + 15, "text-anchor": "middle" }, name),
      shape("text", { x: left - 6, y: bottom - along(seconds) + 4, "text-anchor": "end" }, name),
    ]),
    shape("path", { class: "agreement", d: `M${left} ${bottom}l${side} ${-side}` }),
    shape("text", { x: left + side / 2, y: bottom + 34, "text-anchor": "middle" }, "Real wait (on the line, the two agree)"),
    shape("text", { transform: `translate(11 ${top + side / 2}) rotate(-90)`, "text-anchor": "middle" }, "Simulated wait"),
    ...waits.points.map(([real, simulated]) => shape("circle", { cx: left + along(real), cy: bottom - along(simulated), r: 3 })),
  );
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}
