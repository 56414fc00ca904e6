// The scenario as text, with its lines numbered and the faulty one marked.
import { find } from "../dom.js";

/** @import {Bench} from "./bench.js" */

const burst = 800; // milliseconds without typing, after which undo has a new step

/**
 * @param {HTMLElement} root
 * @param {Bench} bench
 */
export function bindText(root, bench) {
  /** @type {HTMLTextAreaElement} */
  const area = find(root, "textarea");
  const [gutter, mark, fault] = [".gutter", ".mark", ".fault"].map((selector) => find(root, selector));
  let typed = { at: 0 };

  const show = () => {
    if (area.value !== bench.text) area.value = bench.text;
    const { line = 0, cause = "" } = bench.forms.fault ?? {};
    gutter.textContent = bench.text.split("\n").map((_, i) => i + 1).join("\n");
    mark.hidden = line === 0;
    mark.style.setProperty("--line", String(line));
    fault.textContent = line ? `Line ${line}: ${cause}` : cause;
    area.ariaInvalid = String(cause !== "");
    area.disabled = false;
  };

  area.addEventListener("input", ({ timeStamp }) => {
    if (timeStamp - typed.at > burst) typed = { at: 0 };
    typed.at = timeStamp;
    bench.write(area.value, typed);
  });
  area.addEventListener("scroll", () => root.style.setProperty("--scroll", `${area.scrollTop}px`));
  for (const event of ["load", "text", "forms"]) bench.addEventListener(event, show);

  /** Puts the caret in the faulty line. */
  return () => {
    const line = bench.forms.fault?.line;
    if (!line) return;
    const at = bench.text.split("\n", line - 1).join("\n").length + Number(line > 1);
    area.setSelectionRange(at, at);
    area.scrollTop = (line - 5) * parseFloat(getComputedStyle(area).lineHeight);
  };
}
