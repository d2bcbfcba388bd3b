import { BinderyError } from "../error.js";
import { Program, asBinderyError, superseded } from "./program.js";
import { keepsScene, sortSource } from "./sources.js";

const OTHER_FORM = "Each is another form of a model that was opened.";

/** The viewer's part: models that come and go beside the one that was opened, and their settings. */
export class ViewerProgram extends Program {
  /** @type {Set<import("./files.js").Folder>} Those of the models that were added. */
  #folders = new Set();
  /** @type {string[]} Of the models in the latest state. */
  #files = [];
  #modelKey = "";
  #openings = 0;
  /** @type {Promise<unknown>} Models join the scene in the order in which they were asked for. */
  #turn = Promise.resolve();

  complete(state, isNewScene) {
    this.#releaseFolders(state.models.map(({ file }) => file));
    const models = state.models.map(({ id, name, root }) => ({ id, name, root }));
    const modelKey = String([state.activeModel, ...models.map(({ id }) => id)]);
    const hasChanged = this.loop.hasScene && modelKey !== this.#modelKey;
    this.#modelKey = modelKey;
    return super.complete({ ...state, models }, isNewScene || hasChanged);
  }

  /** Gives back the files and the images of the models that have gone. */
  #releaseFolders(files) {
    const holdsAny = (folder, paths) => paths.some((path) => path.startsWith(folder.pathOf("")));
    if (this.folder && holdsAny(this.folder, this.#files) && !holdsAny(this.folder, files)) {
      this.#folders.add(this.folder);
      this.folder = undefined;
    }
    for (const folder of this.#folders) {
      if (!holdsAny(folder, files) && this.#folders.delete(folder)) this.engine.release(folder);
    }
    this.#files = files;
  }

  open(source, options) {
    const opened = super.open(source, options);
    if (!keepsScene(sortSource(source))) {
      this.#openings++;
      this.#turn = Promise.allSettled([this.#turn, opened]);
    }
    return opened;
  }

  aim({ camera, settings }) {
    if (camera !== undefined) this.#unlessRefused(() => this.#follow(String(camera)));
    if (settings) this.#configureEach(settings);
  }

  #follow(name) {
    this.engine.call("useCamera", this.engine.call("indexOf", { kind: "camera", name }));
  }

  /** Returns the refusal, if there is one. */
  #unlessRefused(act) {
    try {
      act();
      return undefined;
    } catch (error) {
      if (!(error instanceof BinderyError)) throw error;
      return error;
    }
  }

  #configureEach(settings) {
    const configure = (some) => this.#unlessRefused(() => this.engine.call("configure", some));
    if (!configure(settings)) return;
    for (const [name, value] of Object.entries(settings)) {
      const cause = configure({ [name]: value })?.message;
      if (cause) this.post({ warning: { code: "invalid-setting", file: "", pointer: `/${name}`, cause } });
    }
  }

  configureEach(settings) {
    return this.loop.add(() => {
      this.loop.advance();
      this.#configureEach(settings);
    });
  }

  async useRest(folder, { models, otherForms, paintings, panoramas, settings, pictures }, checkIsLatest) {
    const used = [...panoramas.slice(0, 1), ...settings.slice(0, 1), ...pictures.slice(0, 1)];
    await this.mention(otherForms, OTHER_FORM);
    await this.mention([...paintings, ...panoramas.slice(1), ...settings.slice(1)], "One of each kind is used at a time.");
    await this.tryEach([
      ...models.map((name) => () => this.#addFrom(folder, name, {}, checkIsLatest)),
      ...used.map((name) => () => this.use(folder, name, checkIsLatest)),
    ]);
  }

  add(source, transform) {
    const added = this.#add(source, transform, this.#turn);
    this.#turn = Promise.allSettled([this.#turn, added]);
    return added;
  }

  async #add(source, transform, turn) {
    const opening = this.#openings;
    const checkIsLatest = () => {
      if (opening !== this.#openings) throw superseded();
    };
    const folder = this.makeFolder();
    const placed = [];
    try {
      const { models, otherForms, first } = await this.fill(folder, source);
      await turn;
      await this.mention(otherForms, OTHER_FORM);
      const place = async (name) => placed.push(await this.#addFrom(folder, name, transform, checkIsLatest));
      await this.tryEach((models.length > 0 ? models : [first]).map((name) => () => place(name)));
      return placed[0];
    } catch (error) {
      throw asBinderyError(error);
    } finally {
      if (placed.length > 0) this.#folders.add(folder);
      else this.engine.release(folder);
      this.report(folder);
    }
  }

  async #addFrom(folder, name, transform, checkIsLatest) {
    this.report(folder, "decoding");
    await this.engine.prepare(folder, name);
    return this.loop.add(() => {
      checkIsLatest();
      this.report(folder, "uploading");
      return this.#place(folder, folder.pathOf(name), transform);
    });
  }

  async #place(folder, path, transform) {
    const hadScene = this.loop.hasScene;
    this.engine.images.user = folder;
    this.engine.call("add", { ...transform, path });
    this.loop.advance();
    this.loop.hasScene = true;
    await this.loop.work("picture");
    const model = this.loop.state().models.find(({ file }) => file === path);
    if (!model) {
      this.loop.hasScene = hadScene;
      this.throwNotice();
    }
    return { id: model.id, name: model.name, root: model.root };
  }

  material(index, side) {
    return this.loop.add(() => {
      const { textures, ...material } = this.engine.call("material", { index, side });
      return { ...material, textures: textures.map((each) => ({ caption: each.caption, image: this.engine.imageOf(each) })) };
    });
  }
}
