import { drawMarks } from "./marks.js";
import { ATTRIBUTES } from "./settings.js";
import { Viewer } from "./viewer.js";

const STYLE = `
  :host { display: block; position: relative; height: 400px; overflow: hidden; }
  :host([hidden]), [hidden] { display: none; }
  canvas { position: absolute; width: 100%; height: 100%; outline-offset: -2px; }
  svg { position: absolute; width: 100%; height: 100%; }
  progress { position: absolute; inset: auto 25% 16px; width: 50%; height: 6px; }
  p { position: absolute; inset: auto 16px 16px; margin: 0; padding: 10px 14px; border-radius: 8px;
      background: #421d24; color: #ffe3e3; font: 14px/1.4 system-ui, sans-serif; overflow-wrap: anywhere; }`;

const VIEW_OPTIONS = ["table", "raster", "binding", "limits"];

// A server that renders pages may import the module, and has no DOM.
const Base = globalThis.HTMLElement ?? /** @type {typeof HTMLElement} */ (/** @type {unknown} */ (class {}));

/** `<bindery-viewer src="model.glb">`. It fires "load", "progress", "select", "warning" and "error". */
export class BinderyViewerElement extends Base {
  static observedAttributes = ["src", "autoplay", "texture-budget", ...Object.keys(ATTRIBUTES)];
  /** @type {Viewer | undefined} There is one while the element is in a document. */
  viewer;
  #root = this.attachShadow({ mode: "open" });
  #bar = document.createElement("progress");
  #message = document.createElement("p");
  #changed = new Set();
  #panorama = Promise.resolve();

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    this.#bar.part.add("progress");
    this.#message.part.add("error");
    this.#message.role = "alert";
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(url) {
    this.setAttribute("src", url);
  }

  connectedCallback() {
    if (this.viewer) return; // it has only moved
    const canvas = document.createElement("canvas");
    canvas.role = "img";
    canvas.ariaLabel = this.getAttribute("alt") ?? "A 3D model";
    this.#bar.hidden = this.#message.hidden = true;
    const viewer = new Viewer(canvas, Object.fromEntries(VIEW_OPTIONS.map((name) => [name, this.getAttribute(name)])));
    this.viewer = viewer;
    const marks = drawMarks(viewer);
    marks.part.add("marks");
    this.#root.replaceChildren(canvas, marks, this.#bar, this.#message);
    let selection = /** @type {number | null} */ (null);
    viewer.addEventListener("failure", () => this.#report(viewer.failure));
    viewer.addEventListener("progress", () => this.#showProgress(viewer.progress));
    viewer.addEventListener("warning", (event) => {
      this.dispatchEvent(new CustomEvent("warning", { detail: /** @type {CustomEvent} */ (event).detail }));
    });
    viewer.addEventListener("state", () => {
      if (!viewer.state || viewer.state.selection === selection) return;
      selection = viewer.state.selection;
      this.dispatchEvent(new CustomEvent("select", { detail: selection }));
    });
    for (const name of this.getAttributeNames()) this.attributeChangedCallback(name);
  }

  disconnectedCallback() {
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.viewer?.destroy();
      this.viewer = undefined;
    });
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (!this.viewer) return;
    if (this.#changed.size === 0) queueMicrotask(() => this.#apply(this.viewer).catch((error) => this.#report(error)));
    this.#changed.add(name);
  }

  async #apply(viewer) {
    const changed = this.#changed;
    this.#changed = new Set();
    if (!viewer) return;
    this.#message.hidden = true;
    if (changed.has("environment")) await (this.#panorama = this.#applyEnvironment(viewer));
    const opens = changed.has("src") && this.src;
    // These calls are made together, so that one frame shows them all.
    const calls = this.#configure(viewer, (name) => changed.has(name) && !ATTRIBUTES[name].isOfModel);
    if (changed.has("texture-budget")) {
      calls.push(viewer.setRenderer({ textureBudget: this.getAttribute("texture-budget") || 0 }));
    }
    if (opens) {
      await Promise.all(calls);
      await this.#panorama.catch(() => {}); // a later file would take its place
      const [assetRoot, camera] = ["asset-root", "camera"].map((name) => this.getAttribute(name) ?? undefined);
      await viewer.open(this.src, { assetRoot, camera });
    }
    const applies = (name) => (opens ? this.hasAttribute(name) : changed.has(name));
    if (viewer.state?.model) {
      calls.push(...this.#configure(viewer, (name) => applies(name) && ATTRIBUTES[name].isOfModel));
      if (applies("animation") || applies("autoplay")) {
        calls.push(viewer.setPlayback({ playing: this.hasAttribute("autoplay") }));
      }
    }
    await Promise.all(calls);
    if (opens) this.dispatchEvent(new Event("load"));
  }

  #applyEnvironment(viewer) {
    const environment = this.getAttribute("environment") ?? "studio";
    return ["studio", "sky", "none"].includes(environment) ? viewer.setLook({ environment }) : viewer.open(environment);
  }

  /** Returns a list of no call or one, which sends the attributes that `isWanted`. The module checks their text. */
  #configure(viewer, isWanted) {
    const settings = {};
    for (const attribute of Object.keys(ATTRIBUTES).filter((name) => name !== "environment" && isWanted(name))) {
      const { name = attribute, isFlag, isList } = ATTRIBUTES[attribute];
      const text = this.getAttribute(attribute);
      settings[name] = isFlag ? text !== null : isList ? (text?.split("|").filter(Boolean) ?? null) : text || null;
    }
    if ("trace" in settings && this.getAttribute("trace") === "") settings.trace = 256;
    if (settings.animation) settings.time = this.getAttribute("time") || 0; // it stands still without `autoplay`
    return Object.keys(settings).length > 0 ? [viewer.configure(settings)] : [];
  }

  #showProgress(progress) {
    this.#bar.hidden = !progress;
    if (progress?.total) this.#bar.value = progress.loaded / progress.total;
    else this.#bar.removeAttribute("value");
    if (progress) this.dispatchEvent(new CustomEvent("progress", { detail: progress }));
  }

  #report(error) {
    if (error.code === "Superseded" || (!this.#message.hidden && this.#message.textContent === error.message)) return;
    this.#message.textContent = error.message;
    this.#message.hidden = false;
    this.#bar.hidden = true;
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }
}

if (globalThis.customElements && !customElements.get("bindery-viewer")) {
  customElements.define("bindery-viewer", BinderyViewerElement);
}
