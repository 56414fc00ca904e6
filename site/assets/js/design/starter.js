// The dialog from which one begins: a blank, a lesson, a random workload, a file, or saved work.
import { find } from "../dom.js";
import { deleteDraft, listDrafts } from "./drafts.js";
import { element } from "./morph.js";

/** @typedef {{blank?: string, from?: string, random?: object, draft?: string}} Start */

/**
 * @param {HTMLDialogElement} dialog
 * @param {(start: Start) => void} begin
 * @returns {() => void} shows it
 */
export function bindStarter(dialog, begin) {
  /** @param {Start} start */
  const choose = (start) => {
    dialog.close();
    begin(start);
  };

  for (const form of dialog.querySelectorAll("form")) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const fields = [...new FormData(form, event.submitter)];
      choose(form.name === "random" ? { random: Object.fromEntries(fields.map(([name, value]) => [name, Number(value)])) } : Object.fromEntries(fields));
    });
  }
  find(dialog, "[name=close]").addEventListener("click", () => dialog.close());

  const list = () => {
    const rows = listDrafts().map(({ id, title, saved }) => {
      const open = element("button", { type: "button", class: "link" }, title);
      const drop = element("button", { type: "button", "aria-label": `Delete ${title}` }, "Delete");
      open.addEventListener("click", () => choose({ draft: id }));
      drop.addEventListener("click", () => {
        if (!confirm(`Delete “${title}” from this browser?`)) return;
        deleteDraft(id);
        list();
      });
      const when = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      return element("li", {}, open, element("span", { class: "hint" }, when), drop);
    });
    find(dialog, ".drafts ul").replaceChildren(...rows);
    find(dialog, ".drafts").hidden = rows.length === 0;
  };

  return () => {
    list();
    dialog.showModal();
  };
}
