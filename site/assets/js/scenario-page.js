// The page of one built-in scenario, which can also open the user's own.
import { readAddress, writeAddress } from "./address.js";
import { find, reducedMotion } from "./dom.js";
import { Engine } from "./engine.js";
import { bindFiles } from "./files.js";
import { bindKeys, stepKeys } from "./keys.js";
import { SchedulerChoice } from "./scheduler-choice.js";
import { Viewer } from "./viewer.js";

const firstLook = 1500; // milliseconds before the front page moves
const addressDelay = 300; // browsers limit how often an address may change

const main = find(document, "main");
const viewer = new Viewer(find(main, ".viewer"), new Engine());
let builtIn = true;
let addressTimer = 0;
const chooser = new SchedulerChoice(find(main, "[name=scheduler]"), viewer);

bindKeys(document.body, stepKeys, viewer);
bindFiles(find(main, "input[type=file]"), (files) => openOwn(files).catch((error) => viewer.notices.fail(error, files[0].name)));
addEventListener("hashchange", () => {
  viewer.player.pause();
  viewer.show({ selected: "", ...readAddress() });
});
viewer.addEventListener("sight", () => {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => writeAddress(worthLinking() ? viewer.gaze : null), addressDelay);
});
openBuiltIn().catch((error) => viewer.notices.fail(error, "the scenario"));

function worthLinking() {
  const { moment, selected } = viewer.gaze;
  const atOpening = moment.time === viewer.outline?.opening.time && moment.step === viewer.outline.opening.step;
  return builtIn && !chooser.changed && !viewer.player.playing && (!atOpening || selected !== "");
}

async function openBuiltIn() {
  const gaze = readAddress();
  const response = await fetch(main.dataset.scenario ?? "");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const opened = await chooser.open("the scenario", new Uint8Array(await response.arrayBuffer()), gaze);
  if (opened && "autoplay" in main.dataset && !gaze.moment && !reducedMotion.matches) viewer.player.play(firstLook);
}

/** @param {File[]} files */
async function openOwn([file, ...others]) {
  if (others.length > 0) return viewer.notices.fail(`That was ${others.length + 1} files. Open one scenario at a time.`);
  const outline = await chooser.open(file.name, new Uint8Array(await file.arrayBuffer()));
  if (!outline) return;
  builtIn = false;
  find(main, "h1").textContent = outline.title || file.name;
  find(main, ".summary").textContent = outline.summary;
  document.title = `${outline.title || file.name} · whywait`;
  main.querySelector(".picker [aria-current]")?.removeAttribute("aria-current");
  scrollTo(0, 0);
}
