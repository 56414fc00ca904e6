// Shows the engine's pictures: as SVG at first, and on the Ebiten canvas once that has loaded, if
// there is WebGL. The element's data-renderer says which, and data-moving that the canvas has yet to come to rest.
import { find, make, reducedMotion } from "./dom.js";
import { keepOffline } from "./offline.js";
import { clearTrouble, offerRetry, report } from "./trouble.js";

/** @import {Sight} from "./types.js" */

const maxLosses = 3; // of the WebGL context, after which the SVG stays

export class Picture {
  #element;
  #still;
  #redraw;
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  #ready = false;
  #sent = 0;
  #losses = 0;

  /**
   * @param {HTMLElement} element
   * @param {() => void} redraw asks for the picture to be shown again
   */
  constructor(element, redraw) {
    this.#element = element;
    this.#still = find(element, ".still");
    this.#redraw = redraw;
    element.dataset.renderer = "svg";
    addEventListener("message", ({ source, data }) => {
      if (source && source === this.#frame?.contentWindow) this.#hear(data);
    });
  }

  get needsSVG() {
    return this.#element.dataset.renderer === "svg";
  }

  /**
   * @param {Sight} sight
   * @param {Uint8Array} picture
   * @param {number} ease milliseconds
   */
  show(sight, picture, ease) {
    this.#element.style.height = `${sight.height}px`;
    this.#still.role = "img";
    this.#still.ariaLabel = sight.description;
    if (sight.svg && this.needsSVG) {
      this.#still.replaceChildren(new DOMParser().parseFromString(sight.svg, "image/svg+xml").documentElement);
    }
    this.#element.toggleAttribute("data-moving", this.#ready);
    if (this.#ready) {
      const message = { picture, ease: reducedMotion.matches || this.needsSVG ? 0 : ease, number: ++this.#sent };
      this.#frame?.contentWindow?.postMessage(message, location.origin, [picture.buffer]);
    }
  }

  /** Ebiten takes all input and sizes itself from its document, so it gets an inert frame of its own. */
  loadCanvas() {
    if (this.#frame || this.#losses >= maxLosses) return;
    if (!hasWebGL()) return keepOffline();
    this.#frame = Object.assign(make("iframe"), { title: "Canvas", inert: true, tabIndex: -1, ariaHidden: "true" });
    this.#frame.src = new URL("../canvas.html", import.meta.url).href;
    this.#element.append(this.#frame);
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => this.sharpen(), { once: true });
  }

  /** Ebiten reads the pixel ratio only once. */
  sharpen() {
    if (!this.#frame) return;
    this.#dropCanvas();
    this.loadCanvas();
  }

  #dropCanvas() {
    this.#frame?.remove();
    this.#frame = null;
    this.#ready = false;
    this.#element.dataset.renderer = "svg";
    this.#element.removeAttribute("data-moving");
    this.#redraw();
  }

  async #failed() {
    this.#dropCanvas();
    await offerRetry("canvas", "The animation did not load. Everything else works, with still pictures.");
    clearTrouble("canvas");
    this.loadCanvas();
  }

  #lost() {
    this.#losses++;
    this.#dropCanvas();
    this.loadCanvas();
    report("canvas", `The browser took away the animation's graphics (WebGL), so ${this.#frame ? "it was started again" : "the pictures are now still"}. Your work is as you left it.`);
  }

  /** @param {string | number} message */
  #hear(message) {
    if (message === "failed") return this.#failed();
    if (message === "lost") return this.#lost();
    if (message === "ready") {
      keepOffline();
      this.#ready = true;
      return this.#redraw();
    }
    this.#element.dataset.renderer = "canvas";
    this.#still.replaceChildren();
    this.#element.toggleAttribute("data-moving", message !== this.#sent);
  }
}

function hasWebGL() {
  const context = make("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}
