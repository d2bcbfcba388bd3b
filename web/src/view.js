import { BinderyError, messageOf, NO_WEBGPU } from "./error.js";
import { listen } from "./input.js";
import { connect } from "./workers.js";

const MAX_PIXEL_RATIO = 2;
const MAX_SIDE = 8192; // what every device allows

/** Written out, so that a bundler finds the files and copies them as they are. */
function fileUrls(kind) {
  const viewer = [new URL("./worker.js", import.meta.url), new URL("./bindery.wasm", import.meta.url)];
  const graffiti = [new URL("./graffiti_worker.js", import.meta.url), new URL("./graffiti.wasm", import.meta.url)];
  const [worker, wasm] = (kind === "viewer" ? viewer : graffiti).map(String);
  return {
    worker,
    wasm,
    secondary: new URL("./bindery_secondary.wasm", import.meta.url).href,
    denoiser: new URL("./denoiser.bin", import.meta.url).href,
    draco: new URL("./draco.js", import.meta.url).href,
    dracoWasm: new URL("./draco.wasm", import.meta.url).href,
    meshopt: new URL("./meshopt.js", import.meta.url).href,
    zip: new URL("./zip.js", import.meta.url).href,
    emoji: new URL("./emoji.txt", import.meta.url).href,
  };
}

export function describeSource(source, assetRoot) {
  if (typeof source === "string" && source.startsWith("builtin:")) return { builtin: source };
  if (typeof source === "string" || source instanceof URL) {
    const absolute = (url) => {
      if (!URL.canParse(url, document.baseURI)) throw new BinderyError("InvalidArgument", `"${url}" is not a URL`);
      return new URL(url, document.baseURI).href;
    };
    return { url: absolute(source), assetRoot: assetRoot ? absolute(assetRoot) : undefined };
  }
  const files = source instanceof Blob ? [source] : [...source];
  return { files: files.map((blob) => ({ name: blob.webkitRelativePath || blob.name || "model", blob })) };
}

/**
 * A canvas that a worker draws in. The views of a page share that worker and its device. Each method's promise resolves once the canvas shows what it did.
 *
 * Events: "state" and "progress" when those properties change; "warning", whose `detail` is a new entry of
 * `state.warnings`; and "failure" when `failure` is set.
 * @template {import("./types.js").State} State
 */
export class View extends EventTarget {
  /** @type {State | undefined} */
  state;
  /** @type {import("./types.js").Progress | null} Null unless a file is on its way. */
  progress = null;
  /** @type {BinderyError | undefined} Why the view has stopped for good, or never started. */
  failure;
  /** @type {Promise<void>} Resolves when there is a device. Calls need not wait for it. */
  ready;
  /** The picture's pixels for each CSS pixel. */
  scale = 1;
  /** @type {ReturnType<typeof connect> | undefined} */
  #connection;
  #calls = new Map();
  #outbox = [];
  #nextId = 1;
  #abort = new AbortController();

  /**
   * @param {"viewer" | "graffiti"} kind
   * @param {HTMLCanvasElement} canvas Its size follows its CSS size. It can serve one view in its life.
   * @param {import("./types.js").ViewOptions} options
   */
  constructor(kind, canvas, options) {
    super();
    this.canvas = canvas;
    this.ready = new Promise((resolve, reject) => this.#calls.set(0, { resolve, reject }));
    this.ready.catch(() => {}); // every call rejects with it too
    if (navigator.gpu) this.#start(kind, options);
    else queueMicrotask(() => this.#fail(new BinderyError("NoDevice", NO_WEBGPU)));
  }

  #start(kind, { keys = "canvas", ...options }) {
    // Otherwise a canvas with no CSS size would grow with its picture, and that with it.
    Object.assign(this.canvas.style, { contain: "size", containIntrinsicSize: "300px 150px" });
    const urls = fileUrls(kind);
    const view = { canvas: this.canvas.transferControlToOffscreen(), options, urls, size: this.#measure() };
    this.#connection = connect(urls.worker, view, (reason) => this.#fail(new BinderyError("Crashed", reason)));
    const { port } = this.#connection;
    port.onmessage = ({ data }) => this.#receive(data);

    const { signal } = this.#abort;
    addEventListener("pagehide", ({ persisted }) => persisted || this.destroy(), { signal });
    const observers = [
      new ResizeObserver(() => this.canvas.clientWidth && this.call("resize", this.#measure()).catch(() => {})),
      new IntersectionObserver((entries) => port.postMessage({ isVisible: entries.at(-1)?.isIntersecting })),
    ];
    for (const observer of observers) {
      observer.observe(this.canvas);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    const send = (input) => this.sendInput(input);
    const isEmbedded = Boolean(options.embedded);
    listen(this.canvas, { send, scale: () => this.scale, pinches: kind === "viewer", keys, isEmbedded, signal });
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.scale = Math.min(devicePixelRatio, MAX_PIXEL_RATIO, MAX_SIDE / Math.max(width, height));
    return [Math.round(width * this.scale), Math.round(height * this.scale)];
  }

  #receive({ state, progress, warning, failure, id, result, error }) {
    if (failure) {
      this.#fail(new BinderyError(failure.code, failure.message));
    } else if (state) {
      this.state = { ...this.state, ...state };
      this.#settle(0);
      this.dispatchEvent(new Event("state"));
    } else if (warning) {
      this.dispatchEvent(new CustomEvent("warning", { detail: warning }));
    } else if (progress !== undefined) {
      this.progress = progress;
      this.dispatchEvent(new Event("progress"));
    } else {
      this.#settle(id, result, error && new BinderyError(error.code, error.message));
    }
  }

  #settle(id, result, error) {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error) call?.reject(error);
    else call?.resolve(result);
  }

  #stop(reason) {
    this.failure ??= reason;
    this.progress = null;
    this.#connection?.close();
    this.#connection = undefined;
    this.#abort.abort();
    for (const id of [...this.#calls.keys()]) this.#settle(id, undefined, this.failure);
  }

  #fail(reason) {
    this.#stop(reason);
    this.dispatchEvent(new Event("failure"));
  }

  /**
   * Calls a method of the worker's Program.
   * @protected
   * @returns {Promise<any>}
   */
  async call(method, ...parameters) {
    await this.ready;
    if (this.failure) throw this.failure;
    const id = this.#nextId++;
    // Calls that are made together travel together, and so share a frame.
    if (this.#outbox.length === 0) queueMicrotask(() => this.#sendCalls());
    this.#outbox.push({ id, method, parameters });
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  #sendCalls() {
    const calls = this.#outbox.splice(0);
    try {
      this.#connection?.port.postMessage({ calls });
    } catch (error) {
      for (const { id } of calls) this.#settle(id, undefined, new BinderyError("InvalidArgument", messageOf(error)));
    }
  }

  /**
   * Runs a command of the WebAssembly module.
   * @protected
   */
  command(name, parameters = {}) {
    return this.call("command", name, parameters);
  }

  /** @protected */
  sendInput(input) {
    if (this.state) this.#connection?.port.postMessage({ input, time: performance.timeOrigin + performance.now() });
  }

  /**
   * Opens a model, a decal file, an .hdr panorama for the viewer, or a picture for Graffiti's spray. If that fails,
   * what was open stays. The viewer shows all of several models.
   * @param {import("./types.js").Source} source
   * @param {import("./types.js").OpenOptions} options
   * @returns {Promise<void>}
   */
  async open(source, { assetRoot, ...options } = {}) {
    await this.call("open", describeSource(source, assetRoot), options);
  }

  /**
   * The picture, with straight alpha. While a viewer traces it, this waits for all of its samples.
   * @param {import("./types.js").CaptureOptions} options
   * @returns {Promise<ImageData>}
   */
  async capture({ size, marks = false } = {}) {
    if (size && !(size.length === 2 && size.every((side) => Number.isInteger(side) && side > 0 && side <= MAX_SIDE))) {
      throw new BinderyError("InvalidArgument", `size: found ${size}, expected two whole numbers from 1 to ${MAX_SIDE}`);
    }
    return this.call("capture", { size, marks });
  }

  /** @param {import("./types.js").RendererOptions} options */
  async setRenderer(options) {
    await this.command("setRenderer", options);
  }

  /**
   * Presses or releases a key, for controls on the screen.
   * @param {string} code As KeyboardEvent.code.
   * @param {boolean} isDown
   */
  holdKey(code, isDown) {
    this.sendInput({ type: isDown ? "keydown" : "keyup", code });
  }

  /** Takes the errors out of `state.notices`. */
  async dismissErrors() {
    await this.command("dismissErrors");
  }

  /** Gives back its memory. The last view of a page ends the worker, and with it the device. */
  destroy() {
    this.#stop(new BinderyError("Superseded", "the view was destroyed"));
  }
}
