import { BinderyError, messageOf } from "../error.js";
import { extensionOf, withoutFolders } from "./files.js";
import { keepsScene, sortFiles, sortSource } from "./sources.js";

export const PAINTING = "painting.json";

const forThePage = (warning) => ({ ...warning, file: withoutFolders(warning.file), cause: withoutFolders(warning.cause) });
export const asBinderyError = (error) => (error instanceof BinderyError ? error : new BinderyError("Io", messageOf(error)));
export const superseded = () => new BinderyError("Superseded", "another file was opened meanwhile");

/** What the viewer and Graffiti share. The page may call any public method, and any command of the module. */
export class Program {
  /** @type {import("./files.js").Folder | undefined} That of the model which is shown. */
  folder;
  /** @type {Map<string, import("./files.js").Folder>} The latest on its way, of models and of panoramas. */
  #opening = new Map();
  /** @type {Map<import("./files.js").Folder, import("../types.js").Progress>} */
  #progress = new Map();
  /** @type {Promise<unknown>} */
  #sceneOpened = Promise.resolve();
  #scene;
  /** @type {Set<string>} The warnings of the latest state, as JSON. */
  #warnings = new Set();
  /** The canvas's, which a picture of another size takes the place of for a while. */
  #size;
  /** @type {Promise<unknown>} */
  #captured = Promise.resolve();
  #isResized = false;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("./loop.js").Loop} loop
   */
  constructor(engine, loop, post, urls) {
    this.engine = engine;
    this.loop = loop;
    this.post = post;
    this.urls = urls;
    loop.onState = ({ scene, warnings = [], ...state }) => {
      const isNew = loop.hasScene && scene !== this.#scene;
      if (isNew) this.#scene = scene;
      const marks = this.#isResized ? [] : state.marks;
      post({ state: this.complete({ ...state, marks, warnings: warnings.map(forThePage) }, isNew) });
      this.#announce(warnings);
    };
  }

  /** Called once the module has started, before any call. */
  async start(size) {
    this.#size = size;
    this.engine.call("resize", { size });
  }

  /** Posts each warning that is new. A file that is opened again has another folder, so its warnings are too. */
  #announce(warnings) {
    const known = this.#warnings;
    this.#warnings = new Set(warnings.map((warning) => JSON.stringify(warning)));
    for (const warning of warnings) {
      if (!known.has(JSON.stringify(warning))) this.post({ warning: forThePage(warning) });
    }
  }

  /** Adds to the state what only JavaScript knows. */
  complete(state, isNewScene) {
    return isNewScene ? { ...state, model: this.engine.call("model") } : state;
  }

  command(name, parameters) {
    return this.loop.add(() => {
      this.loop.advance();
      return this.engine.call(name, parameters);
    });
  }

  notify(text, isError = false) {
    return this.command("notify", { text, isError });
  }

  resize(size) {
    this.#size = size;
    return this.#isResized ? undefined : this.command("resize", { size });
  }

  /** One at a time, as each may change the view's size. */
  capture(options) {
    const picture = this.#captured.then(() => this.#capture(options));
    this.#captured = picture.catch(() => {});
    return picture;
  }

  async #capture({ size, marks }) {
    this.#isResized = Boolean(size);
    try {
      const resized = size && this.command("resize", { size });
      await Promise.all([resized, this.loop.refined()]);
      return await this.loop.add(async () => {
        if (!this.loop.hasScene) throw new BinderyError("InvalidArgument", "there is no picture: no model is open");
        this.engine.call("input", { type: "leave" }); // no preview and no highlight
        this.loop.advance();
        await this.loop.work("capture");
        return this.engine.imageOf(this.engine.call("captured", { marks }));
      });
    } finally {
      this.#isResized = false;
      if (size) await this.resize(this.#size);
    }
  }

  /** Without a step, the folder's files have arrived. The page hears of the oldest that has not. */
  report(folder, step, loaded = 0, total = /** @type {number | null} */ (null)) {
    if (step) this.#progress.set(folder, { step, loaded, total });
    else this.#progress.delete(folder);
    this.post({ progress: this.#progress.values().next().value ?? null });
  }

  /** A folder that reports its downloads. Call `report` without a step at the end. */
  makeFolder() {
    const folder = this.engine.files.makeFolder();
    folder.onProgress = (loaded, total) => this.report(folder, "downloading", loaded, total);
    this.report(folder, "downloading");
    return folder;
  }

  /** Brings the source's files into the folder, and returns them as `sortFiles` does, with the `first`. */
  async fill(folder, source) {
    if (source.files?.length === 0) throw new BinderyError("InvalidArgument", "there is no file to open");
    for (const { name, blob } of source.files ?? []) await folder.add(name, blob);
    const files = source.files ?? [{ name: await folder.mount(source) }];
    return { ...sortFiles(files), first: files[0].name };
  }

  /** Takes a ZIP archive that Graffiti saved apart. Returns whether it is one. */
  async #unpackPainting(folder, name) {
    if (extensionOf(name) !== ".zip") return false;
    const zip = await import(/* @vite-ignore */ this.urls.zip);
    const entries = zip.unpackIfHolds(folder.read(name), PAINTING);
    // A model of a painting may come with other data of that name.
    if (!entries?.some(([entry, bytes]) => entry === PAINTING && new TextDecoder().decode(bytes).includes('"decals"'))) return false;
    folder.delete(name);
    for (const [entry, bytes] of entries) folder.write(entry, bytes);
    return true;
  }

  open(source, options = {}) {
    const kinds = sortSource(source);
    if (keepsScene(kinds)) return this.#openBeside(source, kinds.panoramas.length > 0 ? "panorama" : undefined);
    return this.openWith(async (folder) => {
      if (source.builtin) return { ...options, builtin: source.builtin };
      // Paint that comes without its model looks for it among the files that are open.
      const home = kinds.paintings.length > 0 && kinds.models.length === 0 ? (this.folder ?? folder) : folder;
      const { paintings, models, first, ...others } = await this.fill(home, source);
      const name = paintings[0] ?? models[0] ?? first;
      const rest = { ...others, models: paintings.length > 0 ? [] : models.slice(1), paintings: paintings.slice(1) };
      return { ...options, name: (await this.#unpackPainting(home, name)) ? PAINTING : name, home, rest };
    });
  }

  /**
   * `fill` brings files into a new folder while the open model is still in use, and says which to show. A later model
   * takes the place of one that is still on its way.
   */
  openWith(fill) {
    const opened = this.#inNewFolder("model", async (folder, checkIsLatest) => {
      const found = await fill(folder);
      const home = found.home ?? folder;
      this.report(folder, "decoding");
      if (!found.builtin) await this.engine.prepare(home, found.name);
      checkIsLatest();
      await this.loop.add(() => this.#show(found, home, (step) => this.report(folder, step)));
      if (found.rest) await this.useRest(home, found.rest, checkIsLatest);
    });
    this.#sceneOpened = opened.catch(() => {});
    return opened;
  }

  /** Panoramas, pictures and settings leave a model that is on its way to arrive. */
  #openBeside(source, kind) {
    return this.#inNewFolder(kind, async (folder, checkIsLatest) => {
      const files = await this.fill(folder, source);
      if (files.settings.length > 0) await this.#sceneOpened; // they may name its parts
      await this.useRest(folder, files, checkIsLatest);
    });
  }

  /** A later use of the same kind, if it has one, takes this one's place. */
  async #inNewFolder(kind, use) {
    this.#opening.get(kind)?.stopDownloads();
    const folder = this.makeFolder();
    if (kind) this.#opening.set(kind, folder);
    const checkIsLatest = () => {
      if (kind && this.#opening.get(kind) !== folder) throw superseded();
    };
    try {
      await use(folder, checkIsLatest);
    } catch (error) {
      checkIsLatest();
      const failure = asBinderyError(error);
      // It takes the place of the module's own notices, of which only the latest file's are left.
      const replaced = failure.code === "Unusable" && this.command("dismissErrors");
      if (failure.code !== "Unsaved") await Promise.all([replaced, this.notify(failure.message, true)]);
      throw failure;
    } finally {
      if (!this.keeps(folder)) this.engine.release(folder);
      if (this.#opening.get(kind) === folder) this.#opening.delete(kind);
      this.report(folder);
    }
  }

  /** Whether the folder is still in use after what it holds has been opened. */
  keeps(folder) {
    return this.folder === folder;
  }

  async #show(found, folder, progress) {
    await this.beforeLeaving();
    const before = this.loop.state().scene;
    this.engine.images.user = folder;
    progress("reading");
    this.read(found.builtin ?? folder.pathOf(found.name));
    progress("uploading");
    const hadScene = this.loop.hasScene;
    this.loop.hasScene ||= this.loop.state().scene !== before;
    if (this.loop.state().scene !== before) this.aim(found);
    await this.loop.work("picture");
    if (this.loop.state().scene === before) {
      this.loop.hasScene = hadScene;
    } else {
      if (this.folder && this.folder !== folder) this.engine.release(this.folder);
      this.folder = folder;
      this.#scene = undefined; // two scenes may have had one address
      this.shown(found);
    }
    this.throwNotice();
  }

  /** The module tells of a file that it cannot use in a notice. */
  throwNotice() {
    const failure = this.loop.state().notices.find((notice) => notice.isError);
    if (failure) throw new BinderyError("Unusable", failure.text);
  }

  /** Opens a file that leaves the scene as it is. */
  async use(folder, name, checkIsLatest) {
    await this.engine.prepare(folder, name);
    await this.loop.add(async () => {
      checkIsLatest();
      this.engine.images.user = folder;
      this.read(folder.pathOf(name));
      await this.loop.work("picture");
      this.throwNotice();
    });
  }

  /** Runs them all in turn, and then throws for all that failed. */
  async tryEach(steps) {
    const failures = [];
    for (const step of steps) await step().catch((error) => failures.push(asBinderyError(error)));
    if (failures.length > 0) throw new BinderyError(failures[0].code, failures.map(messageOf).join("\n"));
  }

  /** Tells the user of files that are left out. */
  async mention(names, reason) {
    const listed = names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${names.length - 5} more` : "");
    if (names.length > 0) await this.notify(`Not opened: ${listed}. ${reason}`);
  }

  /** Called with the files that came with a model, or without one, as `sortFiles` gives them. */
  async useRest(_folder, _files, _checkIsLatest) {} // eslint-disable-line no-unused-vars

  /** Called before a file is read that may take the place of what is shown. It throws to prevent that. */
  async beforeLeaving() {}

  read(path) {
    this.engine.call("open", { path });
    this.loop.advance();
  }

  /** Called before a new scene is first drawn, with what `fill` returned. */
  aim(_found) {} // eslint-disable-line no-unused-vars

  /** Called when a new scene is on the canvas, with what `fill` returned. */
  shown(_found) {} // eslint-disable-line no-unused-vars
}
