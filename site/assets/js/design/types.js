// What passes between the designer and the engine. The Go package core/internal/edit says what each field means.

/** @typedef {{name: string, label: string}} Action */
/** @typedef {{ref: string, action?: string, key?: string, value?: string}} Change */
/** @typedef {{text: string, open: string, seen: number, says: string}} Edited */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {{id: string, box: Box | null}} Grip */
/** @typedef {{grips: Grip[], rows: Box, view: import("../types.js").Zoom, nowX: number, row: number}} Grips */
/** @typedef {{ref: string, title: string, help: string, items: Item[], more: number, actions: Action[] | null}} Section */
/** @typedef {{sections: Section[] | null, fault: {line: number, cause: string} | null, now: number}} Forms */

/**
 * @typedef {object} Item
 * @property {string} ref
 * @property {string} title
 * @property {string} detail
 * @property {string} line
 * @property {boolean} faulty
 * @property {Field[] | null} fields
 * @property {Item[] | null} parts
 * @property {Action[] | null} actions
 */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} unset
 * @property {string} help
 * @property {string} value
 * @property {string[] | null} choices
 * @property {string} on
 * @property {boolean} rare
 */

export {};
