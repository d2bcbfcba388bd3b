/** @returns {any} */
export const byId = (id) => document.getElementById(id);
/** @returns {any[]} */
export const all = (selector) => [...document.querySelectorAll(selector)];

/** Children that are strings become text, never markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const megabytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`;

/** Fills a `<dl>`. */
export function listFacts(list, facts) {
  list.replaceChildren(
    ...Object.entries(facts).flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)]),
  );
}

/** Leaves alone a control that the user is holding. */
export function show(control, value) {
  if (!control.matches(":active") && control.value !== String(value)) control.value = value;
}

export const toHex = (bytes) => `#${bytes.map((byte) => Math.round(byte).toString(16).padStart(2, "0")).join("")}`;

/** @returns {import("./types.js").Vec3} */
export function fromHex(color) {
  const byte = (at) => parseInt(color.slice(at, at + 2), 16);
  return [byte(1), byte(3), byte(5)];
}

export function download(file) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `update` with what `pick` takes from the view's state, whenever that changes. */
export function watch(view, pick, update) {
  let last;
  view.addEventListener("state", () => {
    const value = pick(view.state);
    const text = JSON.stringify(value) ?? "";
    if (text !== last) update(value);
    last = text;
  });
}

/** Copies the text, and says so on the button for a moment. */
export async function copy(button, text) {
  await navigator.clipboard.writeText(text);
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
