// The command line. What it is given is typed at the moment that the picture shows.
import { find, setText } from "../dom.js";
import { element } from "./morph.js";

/** @import {Viewer} from "../viewer.js" */
/** @import {Bench} from "./bench.js" */

const examples = { maui: "showq, or qsub -l nodes=1, or qdel 2", other: "squeue, or sbatch -N2 -t 20, or scancel 2" };

/**
 * @param {HTMLFormElement} form
 * @param {Bench} bench
 * @param {Viewer} viewer
 */
export function bindTerminal(form, bench, viewer) {
  const [input, user] = ["command", "user"].map((name) => /** @type {HTMLInputElement} */ (find(form, `[name=${name}]`)));
  const log = find(form, "[role=log]");
  /** @type {string[]} */
  const typed = [];
  let recalled = 0;

  viewer.addEventListener("sight", () => {
    setText(find(form, ".when"), viewer.sight?.clock ?? "");
    input.placeholder = examples[viewer.outline?.scheduler === "maui" ? "maui" : "other"];
  });

  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    recalled = Math.min(Math.max(recalled + (event.key === "ArrowUp" ? -1 : 1), 0), typed.length);
    input.value = typed[recalled] ?? "";
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const command = input.value.trim();
    if (!command) return;
    recalled = typed.push(command);
    input.value = "";
    viewer.player.pause();
    bench.inTurn(async () => {
      const answer = await run(command).then((says) => element("samp", {}, says), (error) => element("samp", { class: "fault" }, error.message));
      log.append(element("div", {}, element("b", {}, `$ ${command}`), answer));
      log.hidden = false;
      log.scrollTop += /** @type {Element} */ (log.lastElementChild).getBoundingClientRect().top - log.getBoundingClientRect().top - 6;
    });
  });

  /** @param {string} command */
  async function run(command) {
    await bench.refresh();
    if (!bench.current) throw new Error("The scenario does not run as it stands. Mend it first.");
    const edited = await bench.ask("type", { command, user: user.value });
    if (edited.text) await bench.accept(edited);
    return /** @type {string} */ (edited.says);
  }
}
