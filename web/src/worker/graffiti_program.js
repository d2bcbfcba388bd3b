import { BinderyError, messageOf } from "../error.js";
import { BrushStore } from "./brush_store.js";
import { withoutFolders } from "./files.js";
import { decodeLink, encodeLink } from "./link.js";
import { PAINTING, Program } from "./program.js";
import { WallStore, lockWall } from "./wall_store.js";

const STORE_INTERVAL_MS = 300;
const isGenerated = (name) => /^(emoji|splat|builtin):/.test(name);

/** Graffiti, with every wall that has been painted kept in the browser. */
export class GraffitiProgram extends Program {
  #store = new WallStore();
  /** @type {any} The one that is shown. `work` is the state of the painting that was last sent to the store. */
  #wall;
  #isStoring = false;
  #storing = Promise.resolve();
  #emojiNames;
  #brush = new BrushStore(this.engine, this.#store);
  /** Those of the pictures that the brush has been given. */
  #pictureFolders = new Set();

  constructor(engine, loop, post, urls) {
    super(engine, loop, post, urls);
    loop.beforeFrame = () => this.#isStoring || this.#keep();
    this.#store.onCleared = () => {
      if (!this.#wall?.exists) return;
      Object.assign(this.#wall, { names: new Set(), work: null, storedWork: null });
      this.notify("This site's data was cleared, with your other walls. This one is stored again.");
    };
  }

  async start(size) {
    await super.start(size);
    await this.#brush.restore();
  }

  keeps(folder) {
    return super.keeps(folder) || this.#pictureFolders.has(folder);
  }

  async useRest(folder, { models, otherForms, paintings, panoramas, settings, pictures }, checkIsLatest) {
    const room = this.engine.call("describe").brush.stamps.length;
    await this.mention([...paintings, ...models, ...otherForms], "Graffiti has one wall at a time.");
    await this.mention([...panoramas, ...settings], "Those are for the viewer.");
    await this.mention(pictures.slice(room), `The brush holds ${room} pictures.`);
    if (pictures.length > 0) this.#pictureFolders.add(folder);
    await this.tryEach(pictures.slice(0, room).map((name) => () => this.use(folder, name, checkIsLatest)));
  }

  complete({ work, ...state }) {
    const wall = this.#wall;
    this.#brush.note(state.brush);
    return { ...state, wall: wall?.exists ? wall.id : null, isStored: !wall || wall.storedWork === work };
  }

  async beforeLeaving() {
    this.engine.call("settle");
    await this.#storing;
    const wall = this.#wall;
    const { work } = this.engine.call("describe");
    if (!wall || wall.storedWork === work || wall.releasedWork === work) return;
    await this.#put(wall, work);
    if (wall.storedWork !== work) {
      throw new BinderyError("Unsaved", "The browser could not store this wall, and it has not been saved.");
    }
  }

  /** Allows leaving the wall in its present state, even if it is not stored. */
  release() {
    return this.loop.add(() => {
      this.engine.call("settle");
      if (this.#wall) this.#wall.releasedWork = this.engine.call("describe").work;
    });
  }

  read(path) {
    super.read(path);
    this.engine.call("proceed");
  }

  aim({ viewpoint }) {
    try {
      this.engine.call(viewpoint ? "setViewpoint" : "facePaint", viewpoint ?? {});
    } catch (error) {
      if (!(error instanceof BinderyError)) throw error; // the paint opens even if its viewpoint is damaged
    }
  }

  #viewpoint() {
    const { eye, direction, flies } = this.engine.call("describe");
    return { eye, direction, flies };
  }

  shown({ wall, isLink }) {
    const { work, decals } = this.loop.state();
    this.#wall?.unlock?.();
    // Paint from a file is stored at once. A link or a copy is stored when it is painted on.
    const known = decals > 0 && !wall && !isLink ? null : work;
    const fresh = { id: crypto.randomUUID(), exists: false, names: new Set() };
    const shown = { ...(wall?.unlock ? wall : fresh), work: known, storedWork: known };
    if (wall && !wall.unlock) {
      shown.firstValues = wall.name ? { name: `Copy of ${wall.name}` } : {};
      this.notify("Another tab has this wall open, so what you paint here goes on a copy.");
    }
    if (!shown.unlock) lockWall(shown.id).then((unlock) => (shown.unlock = unlock));
    this.#wall = shown;
  }

  #write() {
    if (!this.folder) throw new BinderyError("InvalidArgument", "no wall is open");
    return { folder: this.folder, ...this.engine.call("write", { path: this.folder.pathOf(PAINTING) }) };
  }

  /** Starts to store the wall, if it has changed. */
  #keep() {
    const { work } = this.engine.call("describe");
    if (this.#wall && this.#wall.work !== work) this.#storing = this.#put(this.#wall, work);
  }

  async #put(wall, work) {
    const { decals } = this.engine.call("describe");
    wall.work = work;
    this.#isStoring = true;
    try {
      const { folder, model } = this.#write();
      const names = [...folder.names].filter((name) => name === PAINTING || !wall.names.has(name));
      const files = names.map((name) => ({ name, blob: new Blob([folder.read(name)]) }));
      const place = model.replace(/^builtin:|.*\//, "");
      const stored = wall.names; // a new set, if the store is cleared meanwhile
      const record = { id: wall.id, place, decals, time: Date.now(), origin: folder.origin, viewpoint: this.#viewpoint() };
      await this.#store.put({ ...(!wall.exists && wall.firstValues), ...record }, files);
      for (const name of names) stored.add(name);
      Object.assign(wall, { exists: true, storedWork: work });
    } catch (error) {
      const reason = error instanceof Error && error.name === "QuotaExceededError" ? " Its storage is full." : "";
      this.notify(`The browser did not store this wall, so save it before you leave.${reason}`, true);
    }
    this.loop.add(() => {}); // tells the page
    setTimeout(() => this.loop.add(() => (this.#isStoring = false)), STORE_INTERVAL_MS);
  }

  async walls() {
    const walls = await this.#store.list();
    return walls.map(({ id, place, name = "", thumbnail = null, decals, time }) => ({ id, name, place, thumbnail, decals, time }));
  }

  amendWall(id, values) {
    return this.#store.amend(id, values);
  }

  async deleteWall(id) {
    const unlock = await lockWall(id);
    if (!unlock) throw new BinderyError("InvalidArgument", "That wall is open, here or in another tab.");
    await this.#store.delete(id).finally(unlock);
  }

  /** One that another page has open is opened as a copy. */
  async openWall(id, viewpoint) {
    if (this.#wall?.id === id) return;
    /** @type {any} */
    let unlock;
    try {
      await this.openWith(async (folder) => {
        unlock = await lockWall(id);
        const { wall, files } = await this.#store.get(id);
        for (const { name, blob } of files) await folder.add(name, blob);
        folder.origin = wall.origin;
        const opened = { id, name: wall.name, unlock, exists: true, names: new Set(folder.names) };
        return { name: PAINTING, viewpoint: viewpoint ?? wall.viewpoint, wall: opened };
      });
    } finally {
      if (this.#wall?.id !== id) unlock?.();
    }
  }

  openLink(text, ownViewpoint) {
    return this.openWith(async (folder) => {
      const { origin, painting, viewpoint } = await decodeLink(text);
      if (origin) await folder.mount(origin);
      folder.write(PAINTING, new TextEncoder().encode(painting));
      return { name: PAINTING, isLink: true, viewpoint: ownViewpoint ?? viewpoint };
    });
  }

  /** The decal file's text, and the names of the pictures and of the model's files that it needs. */
  #export() {
    this.engine.call("settle");
    const { folder, model, modelFiles } = this.#write();
    const painting = new TextDecoder().decode(folder.read(PAINTING));
    const images = JSON.parse(painting).decals.flatMap((decal) => [decal.image, decal.normalMap, decal.roughnessMap]);
    const pictures = [...new Set(images)].filter((name) => name && !isGenerated(name));
    const own = [model, ...modelFiles.map(withoutFolders)].filter((name) => folder.names.has(name));
    return { folder, painting, pictures, modelFiles: own, isPublic: isGenerated(model) };
  }

  /** `choose` gives the names of the files besides the decal file. Returns pairs of a name and its bytes. */
  async #saveFiles(choose) {
    const read = () => {
      const exported = this.#export();
      return [...new Set([PAINTING, ...choose(exported)])].map((name) => [name, exported.folder.read(name)]);
    };
    const [files] = await Promise.all([this.loop.add(read), this.release()]);
    return files;
  }

  async save() {
    const files = await this.#saveFiles(({ pictures }) => pictures);
    return files.map(([name, bytes]) => new File([bytes], name, { type: name === PAINTING ? "application/json" : "" }));
  }

  async saveArchive() {
    const { pack } = await import(/* @vite-ignore */ this.urls.zip);
    const files = await this.#saveFiles(({ pictures, modelFiles }) => [...pictures, ...modelFiles]);
    return new File([pack(files)], "wall.zip", { type: "application/zip" });
  }

  async link() {
    const { folder, painting, pictures, isPublic } = await this.loop.add(() => this.#export());
    if (pictures.length > 0 || !(isPublic || folder.origin)) {
      const what = pictures.length > 0 ? "pictures" : "model";
      throw new BinderyError("LimitExceeded", `A link cannot hold your own ${what}. Save the wall, and send the file.`);
    }
    return encodeLink({ painting, origin: isPublic ? undefined : folder.origin, viewpoint: this.#viewpoint() });
  }

  async findEmoji(words) {
    this.#emojiNames ??= fetch(this.urls.emoji).then(async (response) => {
      if (!response.ok) throw Error(`the server answered ${response.status} for ${response.url}`);
      this.engine.files.fs.writeFile("/emoji.txt", await response.text());
    });
    await this.#emojiNames.catch((error) => {
      this.#emojiNames = undefined;
      throw new BinderyError("Io", `The names of emoji cannot be read: ${messageOf(error)}`);
    });
    return this.engine.call("findEmoji", { words }).emoji;
  }
}
