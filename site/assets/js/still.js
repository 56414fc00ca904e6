// The engine's SVG away from the viewer. The Content-Security-Policy lets no image be made of a
// string, so a picture is copied into the page, or painted, shape by shape.
import { make } from "./dom.js";

const namespace = "http://www.w3.org/2000/svg";
const elements = new Set(["svg", "rect", "path", "circle", "text", "pattern"]);
const attributes = /^(x|y|width|height|r|rx|cx|cy|d|viewBox|patternUnits|role|aria-label|text-anchor|font-\w+|(fill|stroke)(-\w+)?)$/;

/** @param {string} svg */
function parse(svg) {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

/**
 * A picture from a link, with nothing in it but the shapes that the engine draws.
 * @param {string} svg
 */
export function trusted(svg) {
  const root = parse(svg);
  if (root.localName !== "svg") throw new Error("The picture is no SVG.");
  return copy(root);
}

/** @param {Element} from */
function copy(from) {
  const to = document.createElementNS(namespace, from.localName);
  for (const { name, value } of from.attributes) {
    const pattern = /^(url\(#)?pattern-[\w-]+\)?$/.test(value);
    if (name === "id" ? pattern : attributes.test(name) && (pattern || name === "aria-label" || !value.includes("("))) to.setAttribute(name, value);
  }
  if (from.localName === "text") to.textContent = from.textContent;
  else for (const child of from.children) if (elements.has(child.localName)) to.append(copy(child));
  return to;
}

/**
 * @param {string} svg
 * @param {number} scale pixels to each of the picture's
 * @returns {Promise<Blob>}
 */
export function toPNG(svg, scale) {
  return new Promise((resolve, reject) => {
    paint(parse(svg), scale).toBlob((png) => (png ? resolve(png) : reject(new Error("The browser could not make the PNG."))));
  });
}

/**
 * @param {Element} element
 * @param {string} name
 */
function number(element, name, otherwise = 0) {
  return parseFloat(element.getAttribute(name) ?? String(otherwise));
}

/**
 * @param {Element} root a whole picture, or the tile of a pattern
 * @param {number} scale
 */
function paint(root, scale) {
  const canvas = Object.assign(make("canvas"), { width: number(root, "width") * scale, height: number(root, "height") * scale });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [left, top] = (root.getAttribute("viewBox") ?? "0 0").split(" ").map(Number);
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  /** @type {Map<string, CanvasPattern | null>} */
  const patterns = new Map();
  for (const shape of root.children) {
    if (shape.localName === "pattern") {
      const pattern = pen.createPattern(paint(shape, scale), "repeat");
      pattern?.setTransform({ a: 1 / scale, d: 1 / scale });
      patterns.set(`url(#${shape.id})`, pattern);
      continue;
    }
    const [fill, stroke] = [shape.getAttribute("fill") ?? "none", shape.getAttribute("stroke")];
    pen.globalAlpha = number(shape, "fill-opacity", 1);
    pen.fillStyle = patterns.get(fill) ?? fill;
    if (shape.localName === "text") write(pen, shape, root);
    else if (fill !== "none") pen.fill(outline(shape, root));
    if (!stroke) continue;
    Object.assign(pen, { strokeStyle: stroke, globalAlpha: number(shape, "stroke-opacity", 1), lineWidth: number(shape, "stroke-width", 1) });
    pen.setLineDash(shape.getAttribute("stroke-dasharray")?.split(" ").map(Number) ?? []);
    pen.stroke(outline(shape, root));
  }
  return canvas;
}

/**
 * @param {Element} shape
 * @param {Element} root
 */
function outline(shape, root) {
  const path = new Path2D(shape.getAttribute("d") ?? "");
  /** @param {string} name */
  const size = (name) => number(shape.getAttribute(name) === "100%" ? root : shape, name);
  if (shape.localName === "circle") path.arc(size("cx"), size("cy"), size("r"), 0, 2 * Math.PI);
  if (shape.localName === "rect") path.roundRect(size("x"), size("y"), size("width"), size("height"), size("rx"));
  return path;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Element} label
 * @param {Element} root
 */
function write(pen, label, root) {
  const anchor = label.getAttribute("text-anchor");
  pen.font = `${label.getAttribute("font-weight") ?? ""} ${number(label, "font-size")}px ${root.getAttribute("font-family")}`;
  pen.textAlign = anchor === "middle" ? "center" : anchor === "end" ? "end" : "start";
  pen.fillText(label.textContent ?? "", number(label, "x"), number(label, "y"));
}
