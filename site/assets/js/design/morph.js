// Brings elements up to date in place, so that the focus and the caret stay where they are.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} attributes false leaves one out
 * @param {...(Node | string | false | null | undefined)} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== false) made.setAttribute(name, value === true ? "" : value);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @param {Node | undefined} node */
function keyOf(node) {
  return node instanceof HTMLElement ? `${node.tagName} ${node.dataset.ref} ${node.dataset.key}` : node?.nodeName;
}

/**
 * Makes an element's children like the wanted ones. Those of the same kind, data-ref and data-key are kept.
 * @param {Element} parent
 * @param {Node[]} wanted
 * @param {Element | null} typing a field whose value is left alone
 */
export function morph(parent, wanted, typing) {
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (!keys.has(keyOf(old))) old.remove();
  wanted.forEach((node, i) => {
    const old = parent.childNodes[i];
    if (keyOf(old) !== keyOf(node)) parent.insertBefore(node, old ?? null);
    else if (old instanceof HTMLElement && node instanceof HTMLElement) update(old, node, typing);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} wanted
 * @param {Element | null} typing
 */
function update(old, wanted, typing) {
  const { value, checked } = /** @type {HTMLInputElement} */ (wanted);
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const to = wanted.getAttribute(name);
    if (name === "style") old.style.cssText = wanted.style.cssText; // the policy forbids setting the attribute
    else if (to === null) old.removeAttribute(name);
    else if (to !== old.getAttribute(name)) old.setAttribute(name, to);
  }
  morph(old, [...wanted.childNodes], typing);
  if (old !== typing && old.matches("input, select")) Object.assign(old, { value }, old.matches("input") && { checked });
}
