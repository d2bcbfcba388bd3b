import { View, describeSource } from "./view.js";

/** @typedef {import("./types.js").Nodes} Nodes */

/** Stands for the selection wherever a call takes nodes, without sending them to and fro. */
export const SELECTION = Symbol("selection");

/** @param {Nodes} nodes */
function describeNodes(nodes) {
  if (typeof nodes === "symbol") return { nodes: [], ofSelection: true };
  return { nodes: typeof nodes === "object" && nodes?.[Symbol.iterator] ? [...nodes] : [nodes] };
}

/** @param {import("./types.js").Distance | undefined} distance */
function describeDistance(distance) {
  if (distance === undefined) return undefined;
  return { value: parseFloat(String(distance)) / (typeof distance === "string" ? 100 : 1), isRelative: typeof distance === "string" };
}

/**
 * Shows a glTF model, with the controls of `bindery view`. A node is named by its index, which for the model that was
 * opened is that in its file. The indices of a model that has been removed may go to later ones.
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
   * Shows another model beside those that are there. If that fails, nothing changes. Of several, it returns the first.
   * @param {import("./types.js").Source} source
   * @param {import("./types.js").AddOptions} options
   * @returns {Promise<import("./types.js").PlacedModel & { root: number }>}
   */
  async add(source, { assetRoot, ...transform } = {}) {
    return this.call("add", describeSource(source, assetRoot), transform);
  }

  /** @param {number} model The id of one of `state.models`. Its memory is given back. */
  async remove(model) {
    await this.command("remove", { model });
  }

  /** @param {number} model The one that `state.model`, and the calls for scenes, cameras and poses, are about. */
  async activate(model) {
    await this.command("activate", { model });
  }

  /**
   * Changes settings by the names of the command's options, as a settings file has them. Null is the default.
   * @param {import("./types.js").Settings} settings
   * @param {{ skipInvalid?: boolean }} options With `skipInvalid`, a wrong one gives a "warning", and the others apply.
   */
  async configure(settings, { skipInvalid = false } = {}) {
    await (skipInvalid ? this.call("configureEach", settings) : this.command("configure", settings));
  }

  /**
   * What is shown, for `bindery render` and `bindery batch`.
   * @param {{ refit?: boolean }} options With `refit`, only the camera's direction is kept, so any model is framed.
   * @returns {Promise<import("./types.js").SavedView>}
   */
  saveView(options = {}) {
    return this.command("saveView", options);
  }

  /**
   * It lasts from one model to the next.
   * @param {Partial<import("./types.js").Look>} look
   */
  async setLook(look) {
    await this.command("setLook", look.background === "color" ? { ...look, background: null, hasColor: true } : look);
  }

  /**
   * What is left out stays. The planes and the box go when another model is opened.
   * @param {Partial<import("./types.js").Section>} section
   */
  async setSection(section) {
    await this.command("setSection", section);
  }

  /** @param {import("./types.js").SectionEdit} edit As the viewer's own controls make. */
  async editSection(edit) {
    await this.command("editSection", edit);
  }

  /**
   * Path tracing of a view at rest. This resolves before the trace starts; `capture` waits for its end.
   * @param {Partial<import("./types.js").Trace>} trace
   */
  async setTrace(trace) {
    await this.command("setTrace", trace);
  }

  /**
   * @param {"animation" | "variant" | "camera"} kind
   * @param {string} name A whole number that is no name is an index. A camera also goes by its node's name.
   * @returns {Promise<number>}
   */
  async indexOf(kind, name) {
    return (await this.command("indexOf", { kind, name })).index;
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

  /** @param {import("./types.js").Side | null} side Holds the subject, from there. Null is the first view. */
  async lookFrom(side) {
    await this.command("lookFrom", { side });
  }

  /** @param {{ orthographic?: boolean, fov?: number }} lens What is looked at keeps its size. */
  async setLens(lens) {
    await this.command("setLens", lens);
  }

  /**
   * How this model and later ones are first seen. It moves the camera unless the user has.
   * @param {import("./types.js").Framing} framing What is left out has its default.
   */
  async setFraming(framing) {
    const { azimuth = null, elevation = null, fill = null, frame = null } = framing;
    await this.command("configure", { azimuth, elevation, fill, frame });
  }

  /** @param {Nodes} [nodes] Zooms to these. Without them, to the selection, or else to the subject. */
  async frame(nodes) {
    await this.command("frame", nodes === undefined ? {} : describeNodes(nodes));
  }

  /** @param {import("./types.js").Orbit} orbit What is left out has its default. It moves the camera unless the user has. */
  async setOrbit(orbit) {
    const distances = ["distance", "minDistance", "maxDistance"].map((key) => [key, describeDistance(orbit[key])]);
    await this.command("setOrbit", { ...orbit, ...Object.fromEntries(distances) });
  }

  /** @param {import("./types.js").Turntable} turntable */
  async setTurntable(turntable) {
    await this.command("setTurntable", turntable);
  }

  /** @param {import("./types.js").Controls} controls What is left out stays. */
  async setControls(controls) {
    await this.command("setControls", controls);
  }

  /** @param {{ position: Vec3, normal?: Vec3 }[]} hotspots Points of the world, which `state.hotspots` then follows. */
  async setHotspots(hotspots) {
    await this.command("setHotspots", { hotspots });
  }

  /**
   * The first triangle at a place, whatever its alpha.
   * @param {number} x From the canvas's corner, in CSS pixels.
   * @param {number} y
   * @returns {Promise<{ node: number, position: Vec3, normal: Vec3 } | null>}
   */
  async surfaceAt(x, y) {
    return (await this.command("surfaceAt", { pixel: [x * this.scale, y * this.scale] })).surface;
  }

  /**
   * @param {number} [node] Only those of this node and all below it.
   * @returns {Promise<{ index: number, name: string }[]>}
   */
  async materials(node) {
    return (await this.command("materials", { node })).materials;
  }

  /**
   * @param {number} index
   * @param {number} side Its textures are reduced until they fit a square of this many pixels.
   * @returns {Promise<import("./types.js").MaterialReport>}
   */
  material(index, side = 256) {
    return this.call("material", index, side);
  }

  /** @param {boolean} on Clicks then give the ends of measurements, in place of selecting. It starts with none. */
  async setMeasuring(on) {
    await this.command("setMeasuring", { on });
  }

  /**
   * Starts measuring, with these ends.
   * @param {Vec3} from
   * @param {Vec3} to
   * @param {{ add?: boolean }} options With `add`, the earlier measurements stay.
   */
  async measure(from, to, { add = false } = {}) {
    await this.command("measure", { from, to, replaces: !add });
  }

  /** @param {number} index In `state.measurement.all`. */
  async removeMeasurement(index) {
    await this.command("removeMeasurement", { index });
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

  /**
   * @param {string} pattern A whole name, in which `*` is any text.
   * @returns {Promise<number[]>}
   */
  async find(pattern) {
    return (await this.command("find", { pattern })).nodes;
  }

  /**
   * @param {string} text Sought in names, and in the keys and values of extras, in any case.
   * @returns {Promise<number[]>}
   */
  async search(text) {
    return (await this.command("search", { text })).nodes;
  }

  /** @param {Nodes | null} nodes They get an outline, in place of those that had it. */
  async select(nodes) {
    await this.command("select", nodes === null || nodes === undefined ? {} : describeNodes(nodes));
  }

  /** @param {number} node It joins the selection, or leaves it. */
  async toggleSelected(node) {
    await this.command("toggleSelected", { node });
  }

  /** Selects all that the search of `outline` lists. */
  async selectMatches() {
    await this.command("selectMatches");
  }

  /** @returns {Promise<number[]>} */
  async selected() {
    return (await this.command("selected")).nodes;
  }

  /**
   * Hides or shows nodes and all below them.
   * @param {Nodes} nodes
   * @param {boolean} visible
   */
  async setVisible(nodes, visible) {
    await this.command("setVisible", { ...describeNodes(nodes), visible });
  }

  /** @param {Nodes} nodes No mesh shows but theirs and those below them. Lights keep shining. */
  async isolate(nodes) {
    await this.command("isolate", describeNodes(nodes));
  }

  /**
   * Colours or ghosts nodes. What is left out stays.
   * @param {Nodes} nodes
   * @param {import("./types.js").Style} style
   */
  async setStyle(nodes, style) {
    await this.command("setStyle", { ...style, ...describeNodes(nodes) });
  }

  /**
   * A colour for each node, as for a heat map.
   * @param {Nodes} nodes
   * @param {Vec3[]} colors
   * @param {import("./types.js").Scope} [scope]
   */
  async setColors(nodes, colors, scope) {
    await this.command("setColors", { ...describeNodes(nodes), colors, scope });
  }

  /** @param {Nodes} nodes Only these, and those below them, stay solid. */
  async ghostOthers(nodes) {
    await this.command("ghostOthers", describeNodes(nodes));
  }

  /** Takes away every colour and all ghosting. */
  async clearStyles() {
    await this.command("clearStyles");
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
