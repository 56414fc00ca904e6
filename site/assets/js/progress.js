// How far the reader has come in each lesson. What is stored must open in every later release, so
// a change of form needs a new version in the key, and a reader for this one.

/** @typedef {{step: number, done: boolean}} Progress `step` is the furthest that was seen, from 1 */

const prefix = "whywait.lesson.v1.";

/**
 * @param {string} lesson
 * @returns {Progress}
 */
export function readProgress(lesson) {
  try {
    const stored = JSON.parse(localStorage.getItem(prefix + lesson) ?? "{}");
    return { step: Number.isInteger(stored.step) ? stored.step : 0, done: stored.done === true };
  } catch {
    return { step: 0, done: false };
  }
}

/**
 * Progress only grows, whichever tab reports it.
 * @param {string} lesson
 * @param {Progress} progress
 * @returns {boolean} false if the browser's store is full or blocked
 */
export function recordProgress(lesson, { step, done }) {
  const before = readProgress(lesson);
  try {
    localStorage.setItem(prefix + lesson, JSON.stringify({ step: Math.max(step, before.step), done: done || before.done }));
    return true;
  } catch {
    return false;
  }
}
