// The Share dialog: a link, a snippet to embed, and the picture or the scenario as a file.
import { gazeFields } from "./address.js";
import { find, make, messageOf } from "./dom.js";
import { download } from "./files.js";
import { anonymize } from "./importer.js";
import { linkTo, maxUnpacked, openInDesigner, pack, pageAt } from "./link.js";
import { toPNG } from "./still.js";
import { Turns } from "./turns.js";

/** @import {Engine, Source} from "./engine.js" */
/** @import {Viewer} from "./viewer.js" */
/** @typedef {{source: Source, run: string, title: string}} Subject */

const safeLength = 8000; // characters that mail and chat are known to carry whole
const maxLength = 500_000;
const slide = { width: 960, height: 600 };
const column = { width: 680, height: 280 };
const besidePicture = 170; // pixels that an embedded viewer's title, sentence and buttons take

export class Sharing {
  #viewer;
  #engine;
  /** @type {HTMLDialogElement} */
  #dialog = find(document, "dialog.share");
  /** @type {HTMLInputElement} */
  #anonymous = find(this.#dialog, "[name=anonymize]");
  /** @type {Subject | null} what the dialog now offers */
  #subject = null;
  #turns = new Turns(this.#dialog, (error) => this.#fail(error));

  /**
   * Brings the templates "share-buttons" and "share" to life.
   * @param {Viewer} viewer
   * @param {Engine} engine
   * @param {{anonymous?: boolean}} options whether the switch that anonymizes is on at first
   */
  constructor(viewer, engine, { anonymous = false } = {}) {
    this.#viewer = viewer;
    this.#engine = engine;
    this.#anonymous.checked = anonymous;
    this.#anonymous.addEventListener("change", () => this.#refill());

    const buttons = find(document, ".share-buttons");
    viewer.addEventListener("sight", () => buttons.removeAttribute("disabled"), { once: true });
    find(buttons, "[name=share]").addEventListener("click", () => this.open());
    buttons.querySelector("[name=edit]")?.addEventListener("click", () => {
      if (viewer.source) openInDesigner(viewer.source, gazeFields(viewer.gaze));
    });
    /** @type {Record<string, (subject: Subject) => unknown>} */
    const clicks = {
      "copy-link": () => this.#copy("link"),
      "copy-embed": () => this.#copy("embed"),
      svg: async (subject) => download(subject.title, "svg", await this.#still(subject, slide)),
      png: async (subject) => download(subject.title, "png", await toPNG(await this.#still(subject, slide), 2)),
      file: ({ title, source }) => download(title, "yaml", source.file),
    };
    for (const [name, action] of Object.entries(clicks)) {
      find(this.#dialog, `[name=${name}]`).addEventListener("click", () => this.#attempt(() => this.#subject && action(this.#subject)));
    }
    find(this.#dialog, "[name=close]").addEventListener("click", () => this.#dialog.close());
  }

  open() {
    this.#viewer.player.pause();
    this.#dialog.showModal();
    this.#refill();
  }

  /** One at a time, or a slow answer could put names back after the switch was turned on. */
  #refill() {
    this.#offer(null);
    this.#turns.take(async () => {
      const subject = await this.#choose();
      const [link, embed] = subject.source.file.length > maxUnpacked ? [] : [await this.#link(subject), await this.#embed(subject)];
      if (this.#turns.length === 1) this.#offer(subject, link, embed);
    });
  }

  /** @returns {Promise<Subject>} */
  async #choose() {
    const { source, outline, run } = this.#viewer;
    if (!source || !outline) throw new Error("Nothing is open yet.");
    if (!this.#anonymous.checked) return { source, run, title: outline.title };
    const anonymous = { ...source, file: await anonymize(source.file) };
    return { source: anonymous, run: "anonymous", title: (await this.#engine.open("anonymous", anonymous)).title };
  }

  /** @param {Subject} subject */
  #link({ source }) {
    return linkTo(pageAt("view/"), source, { ...gazeFields(this.#viewer.gaze), lesson: find(document, "main").dataset.step ?? null });
  }

  /** @param {Subject} subject */
  async #embed(subject) {
    const [light, dark] = [await this.#still(subject, column), await this.#still(subject, { ...column, dark: true })];
    const picture = await pack(JSON.stringify({ title: subject.title, light, dark }));
    const frame = make("iframe");
    const attributes = {
      src: await linkTo(pageAt("embed/"), subject.source, { ...gazeFields(this.#viewer.gaze), picture }),
      title: subject.title || "A scheduler at work",
      width: "100%",
      height: String(Math.round(Number(light.match(/height="([\d.]+)"/)?.[1])) + besidePicture),
      loading: "lazy",
      frameborder: "0",
    };
    for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
    return new XMLSerializer().serializeToString(frame).replace(/ xmlns="[^"]*"/, "");
  }

  /**
   * @param {Subject} subject
   * @param {{width: number, height: number, dark?: boolean}} layout
   * @returns {Promise<string>}
   */
  async #still({ run }, layout) {
    return (await this.#engine.ask("still", run, { ...this.#viewer.gaze, ...layout })).result;
  }

  /** @param {Subject | null} subject null while it is being made */
  #offer(subject, link = "", embed = "") {
    this.#subject = subject;
    this.#dialog.toggleAttribute("data-ready", subject !== null);
    const fits = link !== "" && link.length <= maxLength;
    this.#field("link").value = fits ? link : "";
    this.#field("embed").value = fits ? embed : "";
    for (const part of this.#dialog.querySelectorAll(".by-link")) part.toggleAttribute("disabled", !fits);
    const warning = find(this.#dialog, ".too-long");
    warning.hidden = !subject || (fits && link.length <= safeLength);
    warning.textContent = fits
      ? `This link has ${link.length.toLocaleString("en")} characters, which is too long for some mail and chat. The file is safer.`
      : "This scenario is too long for a link. Send the file instead.";
    const { scheduler, release, set = [], turned = [] } = subject?.source.changes ?? {};
    const changes = [scheduler, release, ...set, turned.some(Boolean) && "the lesson’s controls as you have turned them"].filter(Boolean).join(", ");
    find(this.#dialog, ".changes").textContent = changes && `The file is as it was opened, without: ${changes}.`;
    this.#say("");
  }

  /**
   * @param {string} name
   * @returns {HTMLInputElement}
   */
  #field(name) {
    return find(this.#dialog, `[name=${name}]`);
  }

  /** @param {string} name */
  async #copy(name) {
    this.#field(name).select();
    try {
      await navigator.clipboard.writeText(this.#field(name).value);
      this.#say(`The ${name === "link" ? "link" : "snippet"} is copied.`);
    } catch {
      this.#say("The browser does not let this page copy. The text is selected: press Ctrl+C or ⌘C.");
    }
  }

  /** @param {() => unknown} action */
  async #attempt(action) {
    try {
      await action();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#say(`That failed: ${messageOf(error)}`);
  }

  /** @param {string} text */
  #say(text) {
    find(this.#dialog, "[role=status]").textContent = text;
  }
}
