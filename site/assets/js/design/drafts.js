// Work saved in the browser, one key for each draft. The format is a promise: docs/designer.md describes it.

/** @typedef {{id: string, title: string, saved: number, text: string}} Saved */

const prefix = "whywait.draft.";
const version = 1;

/**
 * @param {string} id
 * @returns {Saved}
 */
export function readDraft(id) {
  const stored = localStorage.getItem(prefix + id);
  if (stored === null) throw new Error("This browser does not have it. To give someone your work, use Share.");
  const draft = JSON.parse(stored);
  if (draft.version !== version || typeof draft.text !== "string") throw new Error("It is damaged, or a newer whywait saved it. It is left as it is.");
  return { id, title: String(draft.title), saved: Number(draft.saved), text: draft.text };
}

/** All that can be read, the latest first. */
export function listDrafts() {
  const drafts = [];
  for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
    const draft = key.startsWith(prefix) && attempt(() => readDraft(key.slice(prefix.length)));
    if (draft) drafts.push(draft);
  }
  return drafts.sort((a, b) => b.saved - a.saved);
}

/** @param {string} id */
export function deleteDraft(id) {
  localStorage.removeItem(prefix + id);
}

/**
 * @template T
 * @param {() => T} read
 */
function attempt(read) {
  try {
    return read();
  } catch {
    return null;
  }
}

/** Where one tab keeps its text. It never writes over a text that it has not seen. */
export class Draft {
  /** @param {Saved} [saved] without it, the first save makes a new draft */
  constructor(saved) {
    this.id = saved?.id ?? "";
    this.text = saved?.text;
  }

  /**
   * Throws if the store is full or blocked.
   * @param {string} text
   * @param {string} title
   */
  save(text, title) {
    const ours = this.id !== "" && attempt(() => readDraft(this.id).text) === this.text; // or another tab has changed it
    const id = ours ? this.id : Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
    localStorage.setItem(prefix + id, JSON.stringify({ version, title, saved: Date.now(), text }));
    this.id = id;
    this.text = text;
  }
}
