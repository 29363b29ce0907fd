// Small values in Web Storage. A browser may forbid it, and the page then works without them.

/** @typedef {"localStorage" | "sessionStorage"} Area The second lasts through a reload, in one tab. */

/** @type {(area: Area, key: string) => string | null} */
export function recall(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** @type {(area: Area, key: string, value: string) => void} */
export function remember(area, key, value) {
  try {
    window[area].setItem(key, value);
  } catch {
    // The value is only a convenience.
  }
}
