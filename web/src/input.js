// Turns a canvas's events into the inputs of apps/common/input.h.

const BUTTONS = ["left", "middle", "right"];
const STEERING = /^(Arrow|Space$|Home$)/;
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
 * @param {HTMLCanvasElement} canvas
 * @param {{ send: (input: object) => void, scale: () => number, pinches: boolean, signal: AbortSignal }} settings
 *   `scale` gives the picture's pixels for each CSS pixel.
 */
export function listen(canvas, { send, scale, pinches, signal }) {
  const fingers = new Fingers(send, pinches);
  const placeOf = (event) => [event.offsetX * scale(), event.offsetY * scale()];
  const on = (type, listener) => canvas.addEventListener(type, listener, { signal, passive: false });
  let last;
  let held = 0;

  /** A second button that goes down or up comes as a move. */
  function changeButton(event) {
    const type = event.buttons > held ? "press" : "release";
    held = event.buttons;
    const keys = { control: event.ctrlKey || event.metaKey, shift: event.shiftKey };
    if (BUTTONS[event.button]) send({ type, button: BUTTONS[event.button], position: placeOf(event), ...keys });
  }

  function key(event) {
    if (event.type === "keydown" && event.altKey) return;
    const control = event.ctrlKey || event.metaKey;
    const symbol = event.key.toLowerCase();
    if (control ? symbol === "z" || symbol === "y" : STEERING.test(event.code)) event.preventDefault();
    if (control && symbol === "s") return; // a page has no file to save in place
    send({ type: event.type, code: event.code, symbol, control, shift: event.shiftKey, repeat: event.repeat });
  }

  canvas.style.touchAction = "none";
  if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
  on("pointerdown", (event) => {
    canvas.focus({ preventScroll: true });
    if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") return fingers.down(event.pointerId, placeOf(event));
    held = 0;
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
    if (event.pointerType !== "touch") send({ type: "leave" });
  });
  on("wheel", (event) => {
    event.preventDefault();
    // With Shift held, browsers turn the wheel sideways.
    const notches = -(event.deltaY || event.deltaX) / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3);
    send({ type: "wheel", position: placeOf(event), wheel: notches, shift: event.shiftKey });
  });
  on("contextmenu", (event) => event.preventDefault());
  on("keydown", key);
  on("keyup", key);
  on("blur", () => send({ type: "blur" }));
}
