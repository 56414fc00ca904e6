// The forms. The engine says what is in them, and makes each change.
import { element, morph } from "./morph.js";

/** @import {Viewer} from "../viewer.js" */
/** @import {Bench} from "./bench.js" */
/** @import {Action, Change, Field, Item, Section} from "./types.js" */

export class FormsView {
  #root;
  #bench;
  #viewer;
  /** @type {HTMLElement | null} */
  #typing = null;
  #showsRare = false;
  /** why the last change was not made */
  #refusal = { ref: "", key: "", cause: "" };
  /** @type {"" | "show" | "focus"} what to do with the open item once it is there */
  #arrival = "";

  /**
   * @param {HTMLElement} root
   * @param {Bench} bench
   * @param {Viewer} viewer
   */
  constructor(root, bench, viewer) {
    this.#root = root;
    this.#bench = bench;
    this.#viewer = viewer;
    bench.addEventListener("forms", () => this.#show());
    bench.addEventListener("load", () => {
      [this.#typing, this.#refusal, root.scrollTop] = [null, { ref: "", key: "", cause: "" }, 0];
    });
    bench.addEventListener("text", () => bench.author === this.#typing || (this.#typing = null));
    root.addEventListener("input", ({ target }) => this.#input(/** @type {HTMLInputElement} */ (target)));
    root.addEventListener("change", ({ target }) => {
      // The value as the file has it, such as 90 for 1h30m, shows once the field is left.
      if (target === this.#typing) this.#typing = null;
      bench.inTurn(() => void bench.refresh());
    });
    root.addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("button");
      if (button) this.#press(button);
    });
  }

  /** @param {string} job opens the item that submitted it */
  reveal(job) {
    const ref = Object.keys(this.#bench.origins).find((each) => this.#bench.origins[each].ids.includes(job));
    if (ref && ref !== this.#bench.open) this.#open(ref);
  }

  /** @param {string} ref */
  #open(ref) {
    this.#bench.open = ref;
    this.#showsRare = false;
    this.#arrival = "show";
    this.#bench.refresh();
  }

  /** @param {HTMLInputElement} input */
  #input(input) {
    this.#typing = input;
    const value = input.type === "checkbox" && !input.checked ? "" : input.value;
    this.#change({ ref: refOf(input), key: input.name, value }, input.type === "text" ? input : null);
  }

  /** @param {HTMLButtonElement} button */
  #press(button) {
    const ref = refOf(button);
    if (button.name === "more") {
      this.#showsRare = !this.#showsRare;
      this.#show();
    } else if (button.name === "item") {
      this.#open(ref === this.#bench.open ? "" : ref);
      if (this.#bench.origins[this.#bench.open]) this.#viewer.select(this.#bench.origins[ref].ids[0]);
    } else {
      if (button.name === "remove") button.closest("section")?.querySelector("h2")?.focus({ preventScroll: true });
      this.#change({ ref, action: button.name }, null);
    }
  }

  /**
   * @param {Change} change
   * @param {unknown} author
   */
  #change(change, author) {
    return this.#bench.inTurn(async () => {
      try {
        const edited = await this.#bench.ask("edit", change);
        this.#refusal = { ref: "", key: "", cause: "" };
        if (change.action) this.#arrival = "focus";
        this.#bench.accept(change.action ? edited : { ...edited, open: this.#bench.open }, author);
      } catch (error) {
        this.#refusal = { ref: change.ref, key: change.key ?? "", cause: `Not changed: ${/** @type {Error} */ (error).message}.` };
        this.#show();
      }
    });
  }

  #show() {
    const { sections } = this.#bench.forms;
    const shown = sections?.filter((section) => section.items.length > 0 || section.actions).map((section) => this.#section(section));
    morph(this.#root, shown ?? [element("p", { class: "hint" }, "There are no forms until the text is a scenario. Mend it under Text, or undo.")], this.#typing);
    const open = this.#root.querySelector("li.open");
    if (this.#arrival && open?.getAttribute("data-ref") !== this.#bench.open && this.#bench.open) return;
    if (this.#arrival === "focus") open?.querySelector("input")?.focus({ preventScroll: true });
    if (this.#arrival && open) scrollTo(this.#root, open);
    this.#arrival = "";
  }

  /** @param {Section} section */
  #section({ ref, title, help, items, more, actions }) {
    return element("section", { "data-ref": ref },
      element("h2", { tabindex: "-1" }, title),
      element("p", { class: "hint" }, help),
      element("ul", {}, ...items.map((item) => this.#item(item))),
      element("p", { class: "hint" }, more > 0 && `${more} more are under Text. To edit one here, select it in the picture.`),
      element("p", { class: "actions" }, ...buttons(actions)),
      this.#fault(ref, ""));
  }

  /** @param {Item} item */
  #item(item) {
    const { ref, title, detail, line, faulty, fields } = item;
    const origin = this.#bench.origins[ref];
    const refused = this.#viewer.outline?.refused.find((each) => each.do === line)?.message;
    const cause = faulty ? this.#bench.forms.fault?.cause : refused && `Refused: ${refused}`;
    const made = element("li", { "data-ref": ref, class: [fields && "open", cause && "faulty", origin && "job"].filter(Boolean).join(" ") },
      element("button", { type: "button", name: "item", "aria-expanded": String(Boolean(fields)) },
        element("b", {}, origin ? `${title} ${numbers(origin.ids)}` : title), " ", element("span", {}, detail), element("code", {}, line)),
      fields && this.#editor(item),
      element("p", { class: "fault" }, cause));
    made.style.setProperty("--job", origin?.color ?? "");
    return made;
  }

  /**
   * @param {Item} item
   * @returns {HTMLElement}
   */
  #editor({ ref, fields, parts, actions }, isPart = false) {
    const hasRare = !isPart && fields?.some((field) => field.rare);
    const more = hasRare && element("button", { type: "button", name: "more" }, this.#showsRare ? "Fewer fields" : "More fields");
    return element("div", { class: "editor", "data-ref": ref },
      ...(parts ?? []).map((part) => element("fieldset", { "data-ref": part.ref }, element("legend", {}, part.title), this.#editor(part, true))),
      ...(fields ?? []).map((field) => this.#field(ref, field)),
      element("p", { class: "actions" }, more, ...buttons(actions)),
      this.#fault(ref, ""));
  }

  /**
   * @param {string} ref
   * @param {Field} field
   */
  #field(ref, field) {
    const id = `${ref} ${field.key}`.replace(/\W/g, "_");
    return element("div", { class: field.rare && !field.value && !this.#showsRare ? "field rare" : "field", "data-key": field.key },
      element("label", { for: id }, field.label, " ", element("code", {}, field.key)),
      control(field, { id, name: field.key, "aria-describedby": `${id}-help` }),
      element("p", { class: "hint", id: `${id}-help` }, field.help),
      this.#fault(ref, field.key));
  }

  /**
   * @param {string} ref
   * @param {string} key
   */
  #fault(ref, key) {
    return element("p", { class: "fault", "aria-live": "polite" }, this.#refusal.ref === ref && this.#refusal.key === key && this.#refusal.cause);
  }
}

/**
 * Scrolls the forms alone, so that a click on the picture never moves the picture.
 * @param {Element} root
 * @param {Element} item
 */
function scrollTo(root, item) {
  const [frame, { top, bottom }] = [root.getBoundingClientRect(), item.getBoundingClientRect()];
  root.scrollTop += Math.min(top - frame.top - 4, Math.max(bottom - frame.bottom + 40, 0));
}

/** @param {Element} inner */
function refOf(inner) {
  return inner.closest("[data-ref]")?.getAttribute("data-ref") ?? "";
}

/** @param {Action[] | null} actions */
function buttons(actions) {
  return (actions ?? []).map(({ name, label }) => element("button", { type: "button", name, "data-key": name }, label));
}

/** @param {string[]} ids of a hetjob's components, an array's tasks, or copies */
function numbers(ids) {
  const [first, ...rest] = new Set(ids.map((id) => parseInt(id)));
  return rest.length > 0 ? `${first}…${rest.at(-1)}` : String(first);
}

/**
 * @param {Field} field
 * @param {Record<string, string>} names
 */
function control({ value, unset, choices, on }, names) {
  if (on) return element("input", { ...names, type: "checkbox", value: on, checked: value.toLowerCase() === on.toLowerCase() });
  if (!choices) return element("input", { ...names, type: "text", value, placeholder: unset, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const options = [...new Set(["", ...choices, value])].map((choice) => element("option", { value: choice }, choice || `(${unset})`));
  return Object.assign(element("select", names, ...options), { value });
}
