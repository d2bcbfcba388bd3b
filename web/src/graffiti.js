import { BinderyError } from "./error.js";
import { View } from "./view.js";

/** @typedef {import("./types.js").Viewpoint} Viewpoint */

const THUMBNAIL_SIZE = [240, 160];
/** How long the paint is left alone before its thumbnail is taken. */
const THUMBNAIL_DELAY_MS = 600;

/**
 * Walks through a model and paints it, with the controls of `bindery graffiti`. Each wall that is painted is kept in
 * the browser's IndexedDB.
 * @extends {View<import("./types.js").GraffitiState>}
 */
export class Graffiti extends View {
  /**
   * Asked before another wall takes the place of one that is neither stored nor saved, as when storage is full.
   * @type {(reason: string) => boolean | Promise<boolean>}
   */
  confirmDiscard = (reason) => confirm(`${reason} Discard its paint?`);

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./types.js").ViewOptions} options
   */
  constructor(canvas, options = {}) {
    super("graffiti", canvas, options);
    let [pictured, timer] = ["", 0];
    this.addEventListener("state", () => {
      const { wall, decals, isStored } = /** @type {import("./types.js").GraffitiState} */ (this.state);
      if (!isStored || pictured === `${wall} ${decals}`) return;
      pictured = `${wall} ${decals}`;
      clearTimeout(timer);
      // A wall can do without one.
      if (wall) timer = setTimeout(() => this.#keepThumbnail(wall).catch(() => {}), THUMBNAIL_DELAY_MS);
    });
  }

  async #keepThumbnail(wall) {
    const [width, height] = THUMBNAIL_SIZE;
    const sheet = new OffscreenCanvas(width, height);
    const scale = Math.max(width / this.canvas.clientWidth, height / this.canvas.clientHeight);
    const [wide, high] = [scale * this.canvas.clientWidth, scale * this.canvas.clientHeight];
    sheet.getContext("2d")?.drawImage(this.canvas, (width - wide) / 2, (height - high) / 2, wide, high);
    await this.call("amendWall", wall, { thumbnail: await sheet.convertToBlob({ type: "image/webp" }) });
  }

  /** @param {Viewpoint} viewpoint */
  async setViewpoint(viewpoint) {
    await this.command("setViewpoint", viewpoint);
  }

  /** @protected */
  async call(method, ...parameters) {
    try {
      return await super.call(method, ...parameters);
    } catch (error) {
      const isUnsaved = error instanceof BinderyError && error.code === "Unsaved";
      if (!isUnsaved || !(await this.confirmDiscard(error.message))) throw error;
      await super.call("release");
      return super.call(method, ...parameters);
    }
  }

  /** @param {Partial<Omit<import("./types.js").Brush, "stamps">> & { emoji?: string }} brush */
  async setBrush(brush) {
    await this.command("setBrush", { ...brush, anyColor: brush.color === null ? true : undefined });
  }

  /** @param {{ flies?: boolean, mouseLooks?: boolean }} modes */
  async setModes(modes) {
    await this.command("setModes", modes);
  }

  async undo() {
    await this.command("undo");
  }

  async redo() {
    await this.command("redo");
  }

  async eraseAll() {
    await this.command("eraseAll");
  }

  /**
   * @param {string} words Empty for all.
   * @returns {Promise<{ characters: string, name: string }[]>} Best first.
   */
  findEmoji(words) {
    return this.call("findEmoji", words);
  }

  /** @returns {Promise<File[]>} A decal file, and then the pictures that belong beside it. */
  save() {
    return this.call("save");
  }

  /** @returns {Promise<File>} A ZIP archive of the decal file, its pictures and the model, which `open` and the command take. */
  saveArchive() {
    return this.call("saveArchive");
  }

  /** @returns {Promise<string>} The wall and the viewpoint, as text that is safe in a URL, for `openLink`. */
  link() {
    return this.call("link");
  }

  /**
   * @param {string} text
   * @param {Viewpoint} [viewpoint] In place of the link's.
   */
  async openLink(text, viewpoint) {
    await this.call("openLink", text, viewpoint);
  }

  /** @returns {Promise<import("./types.js").Wall[]>} Those in this browser, newest first. */
  walls() {
    return this.call("walls");
  }

  /**
   * @param {string} id One that another tab has open is opened as a copy.
   * @param {Viewpoint} [viewpoint] By default, where it was last painted from.
   */
  async openWall(id, viewpoint) {
    await this.call("openWall", id, viewpoint);
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  async renameWall(id, name) {
    await this.call("amendWall", id, { name: String(name) });
  }

  /** @param {string} id */
  async deleteWall(id) {
    await this.call("deleteWall", id);
  }
}
