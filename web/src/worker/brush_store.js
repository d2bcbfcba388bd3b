// Keeps Graffiti's brush from one visit to the next, with the user's own pictures.

/** Its files lie among those of walls, under this id. */
const ID = "brush";
const SETTINGS = "brush.json";
const VERSION = 1;
const DELAY_MS = 300;

const isPicture = (image) => image.startsWith("/");

export class BrushStore {
  #engine;
  #store;
  /** The latest brush that it was given, as JSON. */
  #seen = "";
  #timer = 0;

  /** @param {import("./wall_store.js").WallStore} store */
  constructor(engine, store) {
    this.#engine = engine;
    this.#store = store;
  }

  /** Gives the module the stored brush. If that cannot be read, the default one stays. */
  async restore() {
    try {
      const files = await this.#store.filesOf(ID);
      const { version, brush } = JSON.parse(await files.find(({ name }) => name === SETTINGS).blob.text());
      if (version !== VERSION) return;
      const folder = this.#engine.files.makeFolder();
      for (const { name, blob } of files.filter((file) => file.name !== SETTINGS)) {
        await folder.add(name, blob);
        await this.#engine.prepare(folder, name);
      }
      const located = (image) => (isPicture(image) ? folder.pathOf(image.slice(1)) : image);
      this.#engine.call("setBrush", { ...brush, stamps: brush.stamps.map((each) => ({ ...each, image: located(each.image) })) });
    } catch {
      // There is none yet, or the browser allows no storage.
    }
  }

  /** Call it with each state's brush. */
  note(brush) {
    const [before, now] = [this.#seen, JSON.stringify(brush)];
    this.#seen = now;
    if (!before || before === now) return;
    clearTimeout(this.#timer);
    // The walls' store tells the user when storage fails.
    this.#timer = setTimeout(() => this.#keep(brush).catch(() => {}), DELAY_MS);
  }

  async #keep(brush) {
    const files = [];
    const stamps = brush.stamps.map(({ image, aspect }, index) => {
      if (!isPicture(image)) return { image, aspect };
      const name = `${index}/${image.split("/").pop()}`;
      files.push({ name, blob: new Blob([this.#engine.files.fs.readFile(image)]) });
      return { image: `/${name}`, aspect };
    });
    const settings = JSON.stringify({ version: VERSION, brush: { ...brush, stamps } });
    await this.#store.replaceFiles(ID, [...files, { name: SETTINGS, blob: new Blob([settings]) }]);
  }
}
