import { FLAGS, OBSERVED, OF_MODEL, TEXTS, readAttributes } from "./element/attributes.js";
import { Hotspots } from "./element/hotspots.js";
import { describeCamera, makeCanvas, makeShadowTree } from "./element/shadow_tree.js";
import { drawMarks } from "./marks.js";
import { Viewer } from "./viewer.js";

const VIEW_OPTIONS = ["table", "raster", "binding", "limits"];
/** How near to the screen a lazy element starts to load. */
const LAZY_MARGIN = "200px";

// A server that renders pages may import the module, and has no DOM.
const Base = globalThis.HTMLElement ?? /** @type {typeof HTMLElement} */ (/** @type {unknown} */ (class {}));

const differs = (first, second) => JSON.stringify(first) !== JSON.stringify(second);

/** `<bindery-viewer src="model.glb">`. docs/web.md lists its attributes and its events. */
export class BinderyViewerElement extends Base {
  static observedAttributes = OBSERVED;
  /** Whether the model of `src` is shown. */
  loaded = false;
  /** @type {Viewer | undefined} */
  #viewer;
  #parts = makeShadowTree(this);
  #hotspots = new Hotspots(this, (attribute, cause) => this.#refuse(attribute, cause));
  #nearness = new IntersectionObserver((entries) => this.#start(entries.at(-1)?.isIntersecting), { rootMargin: LAZY_MARGIN });
  #isNear = false;
  #isDismissed = false;
  #changed = new Set();
  /** @type {any} What the attributes asked for when they were last read. */
  #applied = {};
  #refusals = new Set();
  /** @type {Promise<unknown> | undefined} The model that is on its way. */
  #opening;

  /** @returns {Viewer | undefined} There is one while the element is in a document. Asking for it starts a lazy element. */
  get viewer() {
    if (!this.#viewer && this.isConnected) this.#makeViewer();
    return this.#viewer;
  }

  /** With `reveal="manual"`, loads the model and shows it. */
  dismissPoster() {
    this.#isDismissed = true;
    this.#start();
  }

  /**
   * The surface under a pointer, as for a hotspot's `data-position` and `data-normal`.
   * @param {number} clientX
   * @param {number} clientY
   */
  async positionAndNormalFromPoint(clientX, clientY) {
    const { left, top } = this.getBoundingClientRect();
    return (await this.viewer?.surfaceAt(clientX - left, clientY - top)) ?? null;
  }

  connectedCallback() {
    this.#nearness.observe(this);
    this.#start();
  }

  disconnectedCallback() {
    queueMicrotask(() => {
      if (this.isConnected) return; // it has only moved
      this.#nearness.disconnect();
      this.#viewer?.destroy();
      this.#viewer = this.#opening = undefined;
      this.#isNear = this.loaded = false;
      this.#parts.stage.replaceChildren();
      this.#showPoster(true);
    });
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    const { image } = this.#parts;
    const poster = this.getAttribute("poster");
    image.hidden = !poster;
    image.alt = this.getAttribute("alt") ?? "A 3D model";
    if (name === "poster" && poster) image.src = poster;
    if (!this.#viewer) return this.#start();
    if (this.#changed.size === 0) queueMicrotask(() => this.#apply());
    this.#changed.add(name);
  }

  #start(isNear = this.#isNear) {
    this.#isNear = isNear;
    // A script may still be setting the attributes that are read once.
    queueMicrotask(() => {
      const isDue = this.getAttribute("reveal") === "manual" ? this.#isDismissed : this.#isNear || this.getAttribute("loading") === "eager";
      if (isDue && !this.#viewer && this.isConnected) this.#makeViewer();
    });
  }

  #makeViewer() {
    const { stage, bar, message } = this.#parts;
    const canvas = makeCanvas();
    stage.replaceChildren(canvas);
    const options = Object.fromEntries(VIEW_OPTIONS.map((name) => [name, this.getAttribute(name)]));
    const viewer = (this.#viewer = new Viewer(canvas, { ...options, embedded: true }));
    const marks = drawMarks(viewer);
    marks.part.add("marks");
    stage.append(marks, this.#hotspots.layer);
    this.#hotspots.follow(viewer);
    bar.hidden = message.hidden = true;
    viewer.addEventListener("failure", () => this.#report(viewer.failure));
    viewer.addEventListener("progress", () => this.#showProgress(viewer.progress));
    viewer.addEventListener("warning", (event) => this.#warn(/** @type {CustomEvent} */ (event).detail));
    let last = /** @type {any} */ ({ selection: null });
    viewer.addEventListener("state", () => {
      const state = /** @type {import("./types.js").ViewerState} */ (viewer.state);
      if (state.model) this.#noteChanges(last, (last = state));
    });
    this.#applied = {};
    this.#refusals.clear();
    for (const name of ["src", ...this.getAttributeNames()]) this.attributeChangedCallback(name);
  }

  #noteChanges(before, { selection, camera, turns }) {
    const { stage, status } = this.#parts;
    // A model that a script opens through `viewer` is shown too.
    if (!this.#opening && stage.matches(".waiting")) this.#showPoster(false);
    if (selection !== before.selection) this.dispatchEvent(new CustomEvent("select", { detail: selection }));
    if (!before.camera || !differs(camera, before.camera)) return;
    this.dispatchEvent(new CustomEvent("camera-change", { detail: camera }));
    const words = describeCamera(camera);
    if (!turns && stage.matches(":focus-within") && status.textContent !== words) status.textContent = words;
  }

  #apply() {
    const [viewer, changed, before] = [this.#viewer, this.#changed, this.#applied];
    this.#changed = new Set();
    if (!viewer) return;
    const wanted = (this.#applied = readAttributes(this, this.#parts.probe, (name, cause) => this.#refuse(name, cause)));
    this.#dressCanvas(viewer.canvas, wanted.backdrop);
    const src = changed.has("src") && this.getAttribute("src");

    // These calls are made together, so that one frame shows them all.
    const calls = {
      textureBudget: (textureBudget) => viewer.setRenderer({ textureBudget }),
      controls: (controls) => viewer.setControls(controls),
      turntable: (turntable) => viewer.setTurntable(turntable),
      orbit: (orbit) => viewer.setOrbit(orbit),
      environment: ({ word, url }) => (word ? viewer.setLook({ environment: word }) : viewer.open(url)),
    };
    const started = Object.entries(calls)
      .filter(([key]) => differs(wanted[key], before[key] ?? 0))
      .map(([key, call]) => call(wanted[key]).catch((error) => this.#refuseUnlessOver(key, error)));
    const names = Object.keys({ ...before.settings, ...wanted.settings });
    const changes = names.filter((name) => differs(wanted.settings[name], before.settings?.[name]));
    const values = (some) => Object.fromEntries(some.map((name) => [name, wanted.settings[name] ?? null]));
    const configure = (some) => (some.length > 0 ? viewer.configure(values(some), { skipInvalid: true }) : Promise.resolve());
    const isOfModel = (name) => OF_MODEL.includes(name);
    started.push(configure(changes.filter((name) => !isOfModel(name))));
    const play = () => viewer.setPlayback({ playing: this.hasAttribute("autoplay") });

    if (src) {
      const settings = values(Object.keys(wanted.settings).filter(isOfModel));
      const assetRoot = this.getAttribute("asset-root") ?? undefined;
      this.#load(Promise.all([viewer.open(src, { assetRoot, settings }).then(play), ...started]));
      return;
    }
    const changeModel = () =>
      viewer.state?.model &&
      Promise.all([
        configure(changes.filter(isOfModel)),
        (changes.includes("animation") || changed.has("autoplay")) && play(),
        (changed.has("camera-orbit") || changed.has("camera-target")) && viewer.lookFrom(null),
      ]);
    const settled = this.#opening ? this.#opening.then(changeModel, () => {}) : changeModel();
    Promise.all([settled, ...started]).catch((error) => this.#report(error));
  }

  #dressCanvas(canvas, backdrop) {
    const isStill = this.getAttribute("camera-controls") === "off";
    canvas.ariaLabel = this.#parts.image.alt;
    canvas.tabIndex = isStill ? -1 : 0;
    canvas.style.pointerEvents = isStill ? "none" : "";
    canvas.style.touchAction = this.getAttribute("touch-action") || "pan-y";
    canvas.style.background = backdrop;
  }

  async #load(opening) {
    this.#opening = opening;
    this.loaded = false;
    this.#parts.message.hidden = true;
    try {
      await opening;
      if (this.#opening !== opening) return;
      this.loaded = true;
      this.#showPoster(false);
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      this.#report(error);
    } finally {
      if (this.#opening === opening) this.#opening = undefined;
    }
  }

  #showPoster(isShown) {
    this.#parts.poster.hidden = !isShown;
    this.#parts.stage.classList.toggle("waiting", isShown);
  }

  #showProgress(progress) {
    const { bar } = this.#parts;
    bar.hidden = !progress;
    if (progress?.total) bar.value = progress.loaded / progress.total;
    else bar.removeAttribute("value");
    const totalProgress = progress?.step === "downloading" ? Math.max(bar.position, 0) : 1;
    if (progress) this.dispatchEvent(new CustomEvent("progress", { detail: { ...progress, totalProgress } }));
  }

  /** The page's developer is told, and not its visitors. */
  #warn(warning) {
    if (warning.code === "invalid-setting") console.warn("bindery-viewer:", warning.cause);
    this.dispatchEvent(new CustomEvent("warning", { detail: warning }));
  }

  #refuse(name, reason) {
    const cause = `${name}: ${reason}`;
    if (!this.#refusals.has(cause)) this.#warn({ code: "invalid-setting", file: "", pointer: `/${name}`, cause });
    this.#refusals.add(cause);
  }

  #refuseUnlessOver(name, error) {
    if (error.code !== "Superseded" && !this.#viewer?.failure) this.#refuse(name, error.message);
  }

  #report(error) {
    const { message, bar, image, poster } = this.#parts;
    if (error.code === "Superseded" || this.#refusals.has(error)) return;
    this.#refusals.add(error);
    if (this.#viewer?.failure) this.#showPoster(true);
    const hasPoster = !poster.hidden && (!image.hidden || poster.assignedElements().length > 0);
    message.textContent = error.code === "NoDevice" ? "This browser cannot show the 3D model." : "The 3D model could not be loaded.";
    message.hidden = hasPoster;
    bar.hidden = true;
    console.warn("bindery-viewer:", error.message);
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }
}

for (const name of [...TEXTS, ...FLAGS]) {
  const isFlag = FLAGS.includes(name);
  Object.defineProperty(BinderyViewerElement.prototype, name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()), {
    get() {
      return isFlag ? this.hasAttribute(name) : (this.getAttribute(name) ?? "");
    },
    set(value) {
      if (isFlag || value === null || value === undefined) this.toggleAttribute(name, Boolean(value));
      else this.setAttribute(name, value);
    },
  });
}

if (globalThis.customElements && !customElements.get("bindery-viewer")) {
  customElements.define("bindery-viewer", BinderyViewerElement);
}
