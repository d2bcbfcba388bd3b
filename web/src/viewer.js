import { View } from "./view.js";

/**
 * Shows a glTF model, with the controls of `bindery view`. A node is named by its index in the file.
 * @extends {View<import("./types.js").ViewerState>}
 */
export class Viewer extends View {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./types.js").ViewOptions} options
   */
  constructor(canvas, options = {}) {
    super("viewer", canvas, options);
  }

  /**
   * It lasts from one model to the next.
   * @param {Partial<import("./types.js").Look>} look
   */
  async setLook(look) {
    await this.command("setLook", look);
  }

  /** @param {Partial<import("./types.js").Playback>} playback */
  async setPlayback(playback) {
    await this.command("setPlayback", playback);
  }

  /** @param {number | null} index Null is the default materials. */
  async setVariant(index) {
    await this.command("setVariant", { index });
  }

  /** @param {number} index Another of the model's scenes. */
  async openScene(index) {
    await this.command("openScene", { index });
  }

  /** @param {number | null} index One of the file's cameras, to follow as it is animated; null stops following. */
  async useCamera(index) {
    await this.command("useCamera", { index });
  }

  /**
   * @param {{ eye: Vec3, target: Vec3, up?: Vec3, fov?: number }} camera `fov` is vertical, in degrees.
   * @typedef {import("./types.js").Vec3} Vec3
   */
  async lookAt(camera) {
    await this.command("lookAt", camera);
  }

  /** Fits the selection, or else everything. */
  async frame() {
    await this.command("frame");
  }

  /** @param {boolean} on Dragging turns the head, in place of the model. */
  async setFlying(on) {
    await this.command("setFlying", { on });
  }

  /**
   * @param {number | string} node An index, or the name of the first node that has it.
   * @returns {Promise<import("./types.js").SceneNode>}
   */
  node(node) {
    return this.command("node", typeof node === "string" ? { name: node } : { node });
  }

  /**
   * Moves, hides or shows a node and all below it.
   * @param {number} node
   * @param {Partial<import("./types.js").NodeValues>} values
   */
  async setNode(node, values) {
    await this.command("setNode", { ...values, node });
  }

  /** @param {number | null} node */
  async select(node) {
    await this.command("select", { node });
  }

  /** @param {number} node All else is hidden, but for its ancestors and what is below it. */
  async isolate(node) {
    await this.command("isolate", { node });
  }

  /** Brings back all that was hidden since the model was opened. */
  async showAll() {
    await this.command("showAll");
  }

  /**
   * Some rows of the tree of nodes.
   * @param {import("./types.js").OutlineRequest} request
   * @returns {Promise<import("./types.js").Outline>}
   */
  outline(request) {
    return this.command("outline", request);
  }
}
