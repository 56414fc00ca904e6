// The part of an address after the #: at=SECONDS, step=N (from 1) and job=ID. Links are kept for
// years, so these names and their meanings must stay.

/** @import {Gaze} from "./types.js" */

/** @returns {Partial<Gaze>} */
export function readAddress() {
  // A hetjob's id has a plus sign, which people type as it is.
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  /** @param {string} name */
  const number = (name) => (/^\d{1,10}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null);
  const [time, step, job] = [number("at"), number("step"), fields.get("job")];
  return {
    ...(time !== null && { moment: { time, step: step ? step - 1 : null } }),
    ...(job && { selected: job }),
  };
}

/** @param {Gaze | null} gaze null for the bare address */
export function writeAddress(gaze) {
  const fields = new URLSearchParams();
  if (gaze) fields.set("at", String(gaze.moment.time));
  if (gaze && gaze.moment.step !== null) fields.set("step", String(gaze.moment.step + 1));
  if (gaze?.selected) fields.set("job", gaze.selected);
  const url = new URL(location.href);
  url.hash = String(fields).replaceAll("%2B", "+");
  if (url.href !== location.href) history.replaceState(null, "", url);
}
