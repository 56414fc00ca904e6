// Which text is on the bench, by the address or by choice, and saving it. Whatever is opened becomes
// a draft of its own, so nothing is ever written over.
import { addressFields, changeAddress, readAddress } from "../address.js";
import { find, messageOf } from "../dom.js";
import { fetchFile } from "../files.js";
import { linkedKey, linkedSource } from "../link.js";
import { Draft, listDrafts, readDraft } from "./drafts.js";

/** @import {Engine} from "../engine.js" */
/** @import {Bench} from "./bench.js" */
/** @import {Start} from "./starter.js" */

export class Work {
  #root;
  #bench;
  #engine;
  #draft = new Draft();
  #unsaved = false;
  #savedTitle = "";
  #key = "";

  /**
   * @param {HTMLElement} root
   * @param {Bench} bench
   * @param {Engine} engine
   */
  constructor(root, bench, engine) {
    this.#root = root;
    this.#bench = bench;
    this.#engine = engine;
    bench.addEventListener("text", () => this.#save());
    bench.addEventListener("forms", () => this.#title !== this.#savedTitle && this.#savedTitle && this.#save());
    find(root, ".trouble [name=dismiss]").addEventListener("click", () => this.#report(""));
    addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
  }

  get #title() {
    return this.#bench.forms.sections?.[0].items[0].title ?? (this.#savedTitle || "Untitled");
  }

  /** Whether the address names another text than the one on the bench. */
  get moved() {
    return addressKey() !== this.#key;
  }

  /** Opens what the address names. If that fails, or it names nothing, the latest work is opened. */
  async follow() {
    const [from, id, linked] = [addressFields().get("from"), addressFields().get("draft"), linkedKey()];
    if (!this.#mayLeave()) return;
    this.#key = addressKey();
    this.#report("");
    try {
      if (linked) {
        const { file, changes } = await linkedSource();
        return await this.#load(await this.#ask({ ...changes }, file));
      }
      if (from) return await this.#load(await this.#builtIn(from));
      if (id) return await this.#load(readDraft(id).text, readDraft(id));
    } catch (error) {
      this.#report(`Could not open ${id ? "that draft" : "the link"}: ${messageOf(error).replace(/\.?$/, ".")} Your saved work is untouched.`);
    }
    const [latest] = listDrafts();
    await this.#load(latest?.text ?? (await this.#ask({ blank: "slurm" })), latest);
    this.#name(latest?.id);
  }

  /** @param {Start | File} start */
  async begin(start) {
    try {
      const saved = !(start instanceof File) && start.draft ? readDraft(start.draft) : undefined;
      const text = saved?.text ?? (await this.#textOf(start));
      if (!this.#mayLeave()) return;
      this.#report("");
      this.#name(saved?.id, true);
      await this.#load(text, saved);
      if (!saved) this.#save();
    } catch (error) {
      this.#report(`Could not open ${start instanceof File ? start.name : "that"}: ${messageOf(error)}`);
    }
  }

  /** @param {Start | File} start */
  async #textOf(start) {
    if (start instanceof File) return this.#ask({}, new Uint8Array(await start.arrayBuffer()));
    return start.from ? this.#builtIn(start.from) : this.#ask(start);
  }

  /** @param {string} name */
  async #builtIn(name) {
    const option = [...find(this.#root, "[name=from]").querySelectorAll("option")].find((each) => each.value === name);
    if (!option) throw new Error(`This site has no scenario named ${name}.`);
    return new TextDecoder().decode(await fetchFile(option.dataset.file ?? ""));
  }

  /**
   * @param {object} args
   * @param {Uint8Array} [file]
   * @returns {Promise<string>}
   */
  async #ask(args, file) {
    return (await this.#engine.ask("begin", "", args, file)).result ?? "";
  }

  /**
   * @param {string} text
   * @param {import("./drafts.js").Saved} [saved]
   */
  #load(text, saved) {
    [this.#draft, this.#unsaved, this.#savedTitle] = [new Draft(saved), false, ""];
    find(this.#root, ".saved").textContent = saved ? "Saved in this browser" : "";
    return this.#bench.load(text, readAddress());
  }

  #save() {
    const failed = this.#unsaved;
    this.#savedTitle = this.#title;
    try {
      this.#draft.save(this.#bench.text, this.#title);
      this.#unsaved = false;
      this.#name(this.#draft.id);
      if (failed) this.#report("");
    } catch (error) {
      this.#unsaved = true;
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      const cause = full ? "This browser’s store is full. Delete old work under New, or" : "This browser blocks saving, so";
      if (!failed) this.#report(`Your work is not saved. ${cause} use Download to keep it.`);
    }
    find(this.#root, ".saved").textContent = this.#unsaved ? "Not saved" : "Saved in this browser";
  }

  /**
   * Has the address name a draft, or nothing.
   * @param {string | undefined} draft
   */
  #name(draft, push = false) {
    const gaze = push && { at: null, step: null, job: null, zoom: null };
    changeAddress({ ...gaze, from: null, scheduler: null, release: null, set: null, turned: null, scenario: null, draft: draft ?? null }, { push });
    this.#key = addressKey();
  }

  #mayLeave() {
    return !this.#unsaved || confirm("Your work could not be saved. Leave it all the same?");
  }

  /** @param {string} trouble */
  #report(trouble) {
    find(this.#root, ".trouble p").textContent = trouble;
    find(this.#root, ".trouble").hidden = trouble === "";
  }
}

function addressKey() {
  return [addressFields().get("draft"), addressFields().get("from"), linkedKey()].join("\n");
}
