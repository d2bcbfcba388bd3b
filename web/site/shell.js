// What the viewer's page and Graffiti's share: opening files, progress, notices, marks, photos and the keys.
import { drawMarks, isShortcut } from "./bindery.js";
import { all, byId, copy, make, megabytes, watch } from "./dom.js";
import { acceptDrops, pickFiles } from "./files.js";
import { addPhotoDialog, savePhoto } from "./photo.js";
import { addStats } from "./stats.js";

const STEPS = { downloading: "Fetching", decoding: "Decoding", reading: "Reading", uploading: "Sending to the GPU" };

export const query = new URLSearchParams(location.search);
export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const stage = /** @type {HTMLElement} */ (canvas.parentElement);

/** @returns {any} */
export function optionsFromQuery() {
  const options = Object.fromEntries(["table", "raster", "binding", "limits"].map((key) => [key, query.get(key)]));
  const number = (key) => Number(query.get(key)) || undefined;
  return { ...options, keys: "page", samples: number("samples"), textureBudget: number("textureBudget") };
}

/** The view's own notices, and the page's: any promise that rejects unhandled. */
function addNotices(view) {
  const list = make("div", { id: "notices", role: "alert" });
  // Nothing outside an open dialog can be read or clicked.
  const place = () => (document.querySelector("dialog[open]") ?? stage).prepend(list);
  const dialogs = new MutationObserver(place);
  for (const dialog of all("dialog")) dialogs.observe(dialog, { attributeFilter: ["open"] });
  place();
  let own = "";
  function dismiss() {
    own = "";
    update();
    view.dismissErrors();
  }
  function update() {
    const notices = view.failure ? [] : [...(view.state?.notices ?? [])];
    const text = view.failure?.message ?? own;
    if (text && !notices.some((notice) => notice.text === text)) notices.push({ text, isError: true });
    list.replaceChildren(
      ...notices.map((notice) => {
        const buttons = notice.isError && !view.failure ? [make("button", { onclick: dismiss }, "Dismiss")] : [];
        const kind = notice.isError ? "error" : notice.isWarning ? "warning" : "";
        return make("p", { className: `notice ${kind}` }, notice.text, ...buttons);
      }),
    );
  }
  watch(view, (state) => state.notices, update);
  view.addEventListener("failure", update);
  view.addEventListener("progress", () => {
    if (view.progress?.step === "downloading") own = "";
    update();
  });
  view.addEventListener("warning", ({ detail: { code, cause } }) => {
    if (code === "invalid-setting") own = `Part of the view was left out. ${cause}`;
    update();
  });
  addEventListener("unhandledrejection", (event) => {
    if (event.reason?.name === "BinderyError") event.preventDefault();
    const isShown = view.state?.notices.some((notice) => notice.text === event.reason?.message);
    if (event.reason?.code !== "Superseded" && !isShown) own = event.reason?.message ?? String(event.reason);
    update();
  });
}

function addProgress(view) {
  const [label, bar] = [make("div", {}, "Starting"), make("progress", { ariaLabel: "Loading" })];
  const box = make("div", { id: "progress", className: "card" }, label, bar);
  stage.append(box);
  const update = () => {
    const { step, loaded, total } = view.progress ?? {};
    box.hidden = !step;
    label.textContent = `${STEPS[step]}${loaded ? ` ${megabytes(loaded)}` : ""}`;
    if (total) bar.value = loaded / total;
    else bar.removeAttribute("value");
  };
  view.addEventListener("progress", update);
  view.addEventListener("failure", update);
  view.ready.then(update, () => {});
}

/** After the pointer has used a control, the keys steer again. The keyboard's own users keep their place. */
function returnFocus() {
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", () => (byPointer = false), true);
  const afterUse = (selector) => () => {
    const isUsed = byPointer && document.activeElement?.matches(selector);
    if (isUsed && !document.querySelector("dialog[open]")) canvas.focus({ preventScroll: true });
  };
  addEventListener("click", afterUse("button, summary, [type=checkbox], [type=range]"));
  addEventListener("pointerup", afterUse("[type=range], .splitter"));
  addEventListener("change", afterUse("select, [type=color], [type=range]"));
  for (const dialog of all("dialog")) dialog.addEventListener("close", () => byPointer && canvas.focus());
  canvas.focus(/** @type {FocusOptions} */ ({ focusVisible: false }));
}

/** `open` gets files, and whether Shift was held. `shortcuts` are by key, with "^" before it for Ctrl. */
export function addShell(view, open, shortcuts = {}) {
  canvas.after(Object.assign(drawMarks(view), { id: "marks" }));
  addStats(view);
  addPhotoDialog(view);
  addNotices(view);
  addProgress(view);
  watch(
    view,
    (state) => state.frame.count > 0 && state.title,
    (title) => title && (document.title = title),
  );
  acceptDrops(async (files, hasShift) => open(await files, hasShift));
  for (const button of all("[data-dialog]")) button.onclick = () => byId(button.dataset.dialog).showModal();
  byId("copy").onclick = () => copy(byId("copy"), byId("link").value);
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  document.addEventListener("fullscreenchange", () => (byId("full-screen").ariaPressed = Boolean(document.fullscreenElement)));

  const actions = { "^o": () => pickFiles(open), p: () => savePhoto(view), ...shortcuts };
  addEventListener("keydown", (event) => {
    const hasControl = event.ctrlKey || event.metaKey;
    const action = actions[(hasControl ? "^" : "") + event.key?.toLowerCase()];
    const applies = hasControl ? !document.querySelector("dialog[open]") : isShortcut(event);
    if (!action || event.repeat || event.altKey || !applies) return;
    event.preventDefault();
    action();
  });
  returnFocus();
}
