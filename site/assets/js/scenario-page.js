// The page of one built-in scenario, which can also open the user's own, or one from a link.
import { readAddress, writeAddress } from "./address.js";
import { find, reducedMotion } from "./dom.js";
import { Engine } from "./engine.js";
import { bindFiles } from "./files.js";
import { bindKeys, stepKeys } from "./keys.js";
import { linkedKey, linkedSource } from "./link.js";
import { bindPresenter } from "./presenter.js";
import { SchedulerChoice } from "./scheduler-choice.js";
import { Sharing } from "./sharing.js";
import { Viewer } from "./viewer.js";

const firstLook = 1500; // milliseconds before the front page moves
const addressDelay = 300; // browsers limit how often an address may change

const main = find(document, "main");
const engine = new Engine();
const viewer = new Viewer(find(main, ".viewer"), engine);
const linked = linkedKey();
let builtIn = true;
let addressTimer = 0;
const chooser = new SchedulerChoice(find(main, "[name=scheduler]"), viewer);

new Sharing(viewer, engine);
bindPresenter(viewer);
bindKeys(document.body, stepKeys, viewer);
bindFiles(find(main, "input[type=file]"), (files) => openOwn(files).catch((error) => viewer.notices.fail(error, files[0].name)));
addEventListener("hashchange", () => {
  if (linkedKey() !== linked) return location.reload();
  clearTimeout(addressTimer);
  viewer.player.pause();
  viewer.show({ ...(viewer.outline && { moment: viewer.outline.opening }), selected: "", zoom: null, ...readAddress() });
});
viewer.addEventListener("sight", () => {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => viewer.player.playing || writeAddress(worthLinking() ? viewer.gaze : null), addressDelay);
});
if (main.dataset.scenario) openBuiltIn().catch((error) => viewer.notices.fail(error, "the scenario"));
else openLinked().catch((error) => viewer.notices.fail(error, "the link"));

function worthLinking() {
  const { moment, selected, zoom } = viewer.gaze;
  const atOpening = moment.time === viewer.outline?.opening.time && moment.step === viewer.outline.opening.step;
  return builtIn && !chooser.changed && (!atOpening || selected !== "" || zoom !== null);
}

async function openBuiltIn() {
  const gaze = readAddress();
  const response = await fetch(main.dataset.scenario ?? "");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const opened = await chooser.open("the scenario", new Uint8Array(await response.arrayBuffer()), gaze);
  if (opened && "autoplay" in main.dataset && !gaze.moment && !reducedMotion.matches) viewer.player.play(firstLook);
}

async function openLinked() {
  const { file, changes } = await linkedSource();
  const outline = await chooser.open("the link", file, readAddress(), changes);
  if (outline) showTitle(outline, "A shared scenario");
}

/** @param {File[]} files */
async function openOwn([file, ...others]) {
  if (others.length > 0) return viewer.notices.fail(`That was ${others.length + 1} files. Open one scenario at a time.`);
  const outline = await chooser.open(file.name, new Uint8Array(await file.arrayBuffer()));
  if (!outline) return;
  builtIn = false;
  showTitle(outline, file.name);
}

/**
 * @param {import("./types.js").Outline} outline
 * @param {string} name for a scenario without a title
 */
function showTitle({ title, summary }, name) {
  find(main, "h1").textContent = title || name;
  find(main, ".summary").textContent = summary;
  document.title = `${title || name} · whywait`;
  main.querySelector(".picker [aria-current]")?.removeAttribute("aria-current");
  scrollTo(0, 0);
}
