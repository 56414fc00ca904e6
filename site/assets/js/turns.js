// Work in hand. Its element has data-busy meanwhile, which is how tests and benchmarks know when the
// page has done what it was asked: whatever shows its result later than the input goes through here.

/** @type {WeakMap<Element, number>} */
const inHand = new WeakMap();

/**
 * @template T
 * @param {Element} element
 * @param {Promise<T>} work
 */
export function busy(element, work) {
  /** @param {number} change */
  const count = (change) => {
    const now = (inHand.get(element) ?? 0) + change;
    inHand.set(element, now);
    element.toggleAttribute("data-busy", now > 0);
  };
  count(1);
  return work.finally(() => count(-1));
}

/** Runs tasks one after another, for when each starts from where the last one ended. */
export class Turns {
  /** the tasks that have not ended */
  length = 0;
  #element;
  #onError;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {Element} element
   * @param {(error: unknown) => void} onError
   */
  constructor(element, onError) {
    this.#element = element;
    this.#onError = onError;
  }

  /**
   * @template T
   * @param {() => T | Promise<T>} task
   * @returns {Promise<T | void>} nothing if it fails
   */
  take(task) {
    this.length++;
    const done = busy(this.#element, this.#last.then(task).catch(this.#onError).finally(() => this.length--));
    this.#last = done;
    return done;
  }
}
