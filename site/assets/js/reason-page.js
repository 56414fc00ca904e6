// The reference of reasons: its search box, and on a reason's own page the scenario that produces it.
import { find, make, messageOf } from "./dom.js";
import { Engine } from "./engine.js";
import { fetchFile } from "./files.js";
import { bindKeys, stepKeys } from "./keys.js";
import { busy } from "./turns.js";
import { Viewer } from "./viewer.js";

const main = find(document, "main");
const engine = new Engine();
bindSearch(find(main, ".lookup"));
if (main.dataset.scenario) busy(main, showScenario(main.dataset.scenario));

/** @param {string} address */
async function showScenario(address) {
  const viewer = new Viewer(find(main, ".viewer"), engine);
  bindKeys(document.body, stepKeys, viewer);
  try {
    const gaze = { moment: { time: Number(main.dataset.time), step: null }, selected: main.dataset.job };
    await viewer.open("the scenario", { file: await fetchFile(address) }, gaze);
  } catch (error) {
    viewer.notices.fail(error, "the scenario");
  }
}

/** @param {HTMLFormElement} form */
function bindSearch(form) {
  /** @type {HTMLTextAreaElement} */
  const box = find(form, "textarea"); // an input would run pasted lines together
  const [status, list] = [find(form, "[role=status]"), find(form, "ul")];
  /** @returns {Promise<string | undefined>} the address, if just one reason is meant */
  const search = async () => {
    const text = box.value.trim();
    try {
      /** @type {{exact: boolean, matches?: boolean, reasons: [string, string, string][]}} */
      const { exact, matches, reasons } = text ? (await engine.ask("reason", "", { text })).result : { exact: true, reasons: [] };
      if (text !== box.value.trim()) return;
      const links = reasons.map(([code, name, title]) => Object.assign(make("a", make("code", name), " ", title), { href: `${form.dataset.reasons}${code}/` }));
      const heading = matches ? "Reasons that match:" : "No known reason is in that. The nearest are:";
      status.textContent = exact ? "" : heading;
      list.replaceChildren(...links.map((link) => make("li", link)));
      return exact && links.length === 1 ? links[0].href : undefined;
    } catch (error) {
      status.textContent = messageOf(error);
    }
  };
  box.addEventListener("input", () => busy(form, search()));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const address = await search();
    if (address) location.assign(address);
  });
  form.hidden = false;
}
