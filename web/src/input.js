// Turns a canvas's events into the inputs of apps/common/input.h.

const BUTTONS = ["left", "middle", "right"];
const STEERING = /^(Arrow|Page|Space$|Home$)/;
/** The keys of a view that shares a page with other things, and those that have another's meaning. */
const CAMERA_KEYS = /^(Arrow.*|Home|Escape|[-+=])$/;
const SYMBOLS = { PageUp: "+", PageDown: "-" };
/** What takes every key, and the keys that any control with the focus may need. */
const TYPING = "dialog *, select, textarea, input:not([type=range], [type=checkbox], [type=color])";
const CONTROL_KEYS = /^(Arrow.*|Page.*|Home|End|Enter| )$/;
/** How long a finger waits for a second one, and how far it may stray meanwhile, in CSS pixels. */
const SECOND_FINGER_MS = 150;
const FINGER_SLACK = 10;
/** The viewer zooms by this factor for each notch of the wheel. */
const NOTCH = 0.87;

const difference = (to, from) => [to[0] - from[0], to[1] - from[1]];

/** One finger is the left button. Two drag with the right one, and may pinch the wheel. */
class Fingers {
  #send;
  #pinches;
  #places = new Map();
  /** @type {"waiting" | "one" | "two" | "done"} */
  #gesture = "done";
  #timer = 0;

  constructor(send, pinches) {
    this.#send = send;
    this.#pinches = pinches;
  }

  get #middle() {
    const [a, b = a] = this.#places.values();
    return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  }

  get #spread() {
    const [a, b] = this.#places.values();
    return Math.max(Math.hypot(...difference(a, b)), 1);
  }

  #commit() {
    if (this.#gesture !== "waiting") return;
    this.#gesture = "one";
    this.#send({ type: "press", button: "left", position: this.#middle });
  }

  down(id, place) {
    clearTimeout(this.#timer);
    if (this.#places.size >= 2) return;
    this.#places.set(id, place);
    if (this.#places.size === 1) {
      this.#gesture = "waiting";
      this.#timer = setTimeout(() => this.#commit(), SECOND_FINGER_MS);
    } else {
      if (this.#gesture === "one") this.#send({ type: "blur" });
      this.#gesture = "two";
      this.#send({ type: "press", button: "right", position: this.#middle });
    }
  }

  move(id, place, scale) {
    if (!this.#places.has(id) || this.#gesture === "done") return;
    if (this.#gesture === "waiting" && Math.hypot(...difference(place, this.#middle)) < FINGER_SLACK * scale) return;
    this.#commit();
    const [before, spread] = [this.#middle, this.#gesture === "two" ? this.#spread : 0];
    this.#places.set(id, place);
    const position = this.#middle;
    this.#send({ type: "move", position, motion: difference(position, before) });
    if (spread && this.#pinches) {
      this.#send({ type: "wheel", position, wheel: Math.log(spread / this.#spread) / Math.log(NOTCH) });
    }
  }

  up(id, isCancelled) {
    if (!this.#places.has(id)) return;
    if (!isCancelled) this.#commit();
    if (this.#gesture === "one" || this.#gesture === "two") {
      this.#send({ type: "release", button: this.#gesture === "one" ? "left" : "right", position: this.#middle });
      this.#send({ type: "leave" });
    }
    this.#gesture = "done";
    this.#places.delete(id);
  }
}

/**
 * Whether a key that was pressed anywhere in a page is for its view, and not for the control that has the focus.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.matches("canvas, body, html")) return true;
  return !target.matches(TYPING) && !CONTROL_KEYS.test(event.key);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{ send: (input: object) => void, scale: () => number, pinches: boolean, keys: string, isEmbedded: boolean,
 *   signal: AbortSignal }} settings `scale` gives the picture's pixels for each CSS pixel.
 */
export function listen(canvas, { send, scale, pinches, keys, isEmbedded, signal }) {
  const fingers = new Fingers(send, pinches);
  const placeOf = (event) => [event.offsetX * scale(), event.offsetY * scale()];
  const on = (type, listener) => canvas.addEventListener(type, listener, { signal, passive: false });
  let last;
  let held = 0;
  let ownsWheel = !isEmbedded;

  /** A second button that goes down or up comes as a move. */
  function changeButton(event) {
    const type = event.buttons > held ? "press" : "release";
    held = event.buttons;
    const modifiers = { control: event.ctrlKey || event.metaKey, shift: event.shiftKey };
    if (BUTTONS[event.button]) send({ type, button: BUTTONS[event.button], position: placeOf(event), ...modifiers });
  }

  function key(event) {
    const control = event.ctrlKey || event.metaKey;
    const symbol = SYMBOLS[event.key] ?? event.key?.toLowerCase(); // autofill sends no key
    if (event.type === "keydown") {
      if (!symbol || event.altKey || (keys === "page" && !isShortcut(event))) return;
      if (isEmbedded && (control || !CAMERA_KEYS.test(SYMBOLS[event.key] ?? event.key))) return;
      if (control ? symbol === "z" || symbol === "y" : STEERING.test(event.code)) event.preventDefault();
    }
    if (control && symbol === "s") return; // a page has no file to save in place
    send({ type: event.type, code: event.code, symbol, control, shift: event.shiftKey, repeat: event.repeat });
  }

  canvas.style.touchAction = isEmbedded ? "pan-y" : "none";
  if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
  on("pointerdown", (event) => {
    canvas.focus({ preventScroll: true });
    if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") return fingers.down(event.pointerId, placeOf(event));
    held = 0;
    ownsWheel = true;
    last = placeOf(event);
    changeButton(event);
  });
  on("pointermove", (event) => {
    const position = placeOf(event);
    if (event.pointerType === "touch") return fingers.move(event.pointerId, position, scale());
    if (event.button >= 0) changeButton(event);
    const unbounded = [event.movementX * scale(), event.movementY * scale()];
    const motion = document.pointerLockElement ? unbounded : difference(position, last ?? position);
    last = position;
    send({ type: "move", position, motion, shift: event.shiftKey });
  });
  on("pointerup", (event) => (event.pointerType === "touch" ? fingers.up(event.pointerId) : changeButton(event)));
  on("pointercancel", (event) => {
    fingers.up(event.pointerId, true);
    send({ type: "blur" });
  });
  on("pointerleave", (event) => {
    last = undefined;
    ownsWheel = !isEmbedded;
    if (event.pointerType !== "touch") send({ type: "leave" });
  });
  on("wheel", (event) => {
    // A pinch on a touchpad comes as the wheel with Ctrl.
    if (!ownsWheel && !event.ctrlKey) return;
    event.preventDefault();
    // With Shift held, browsers turn the wheel sideways.
    const notches = -(event.deltaY || event.deltaX) / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3);
    send({ type: "wheel", position: placeOf(event), wheel: notches, shift: event.shiftKey });
  });
  on("contextmenu", (event) => event.preventDefault());
  const keyboard = keys === "page" ? window : canvas;
  keyboard.addEventListener("keydown", key, { signal });
  keyboard.addEventListener("keyup", key, { signal });
  keyboard.addEventListener("blur", () => send({ type: "blur" }), { signal });
}
