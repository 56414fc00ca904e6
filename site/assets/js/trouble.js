// What the page says when a part of it has failed: one strip for each part, at the foot of the window.
import { find, make, setText } from "./dom.js";

/** @typedef {import("./thread.js").Program | "canvas"} Part */

/** @type {Map<Part, HTMLElement>} */
const strips = new Map();

/**
 * @param {Part} part
 * @param {string} message
 * @param {string} action the name of the strip's button
 */
function show(part, message, action) {
  let strip = strips.get(part);
  if (!strip) {
    strip = Object.assign(make("div", make("p"), make("button")), { className: "outage", role: "alert" });
    strips.set(part, strip);
    const stack = document.querySelector(".outages") ?? Object.assign(make("div"), { className: "outages" });
    if (!stack.isConnected) document.body.append(stack);
    stack.append(strip);
  }
  setText(find(strip, "p"), message);
  const button = find(strip, "button");
  setText(button, action);
  button.onclick = null;
  return button;
}

/** @param {Part} part */
export function clearTrouble(part) {
  strips.get(part)?.remove();
  strips.delete(part);
}

/**
 * Tells of a failure that needs nothing of the user.
 * @param {Part} part
 * @param {string} message
 */
export function report(part, message) {
  show(part, message, "Dismiss").onclick = () => clearTrouble(part);
}

/**
 * Tells of a failure, and returns when the user asks to try again or the network is back.
 * @param {Part} part
 * @param {string} message
 * @param {number} [patience] milliseconds after which it returns anyway
 * @returns {Promise<unknown>}
 */
export function offerRetry(part, message, patience) {
  return new Promise((resolve) => {
    show(part, message, "Try again").addEventListener("click", resolve, { once: true });
    addEventListener("online", resolve, { once: true });
    if (patience) setTimeout(resolve, patience);
  });
}
