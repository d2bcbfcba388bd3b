// Small things that the browser remembers. A browser that allows no storage forgets them.

/** The number is the version of what is kept. */
const PREFIX = "bindery-1-";

/** @param {"localStorage" | "sessionStorage"} store The second is the tab's own. */
export function preference(name, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {"localStorage" | "sessionStorage"} store */
export function prefer(name, value, store = "localStorage") {
  try {
    window[store].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // See above.
  }
}
