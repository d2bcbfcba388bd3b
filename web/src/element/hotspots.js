// Children whose slot starts with "hotspot" follow a point of the model.
import { pointOf } from "./attributes.js";

export class Hotspots {
  /** Holds a positioned slot for each. */
  layer = document.createElement("div");
  #element;
  #refuse;
  /** @type {import("../viewer.js").Viewer | undefined} */
  #viewer;
  /** @type {{ child: HTMLElement, place: HTMLElement, position: any, normal: any, isHidden?: boolean }[]} */
  #spots = [];

  /**
   * @param {HTMLElement} element
   * @param {(attribute: string, cause: string) => void} refuse
   */
  constructor(element, refuse) {
    this.#element = element;
    this.#refuse = refuse;
    this.layer.className = "hotspots";
    const attributeFilter = ["slot", "data-position", "data-normal"];
    const isOwn = ({ target, type }) => type === "attributes" || target === element;
    const observer = new MutationObserver((changes) => changes.some(isOwn) && this.#read());
    observer.observe(element, { childList: true, subtree: true, attributeFilter });
  }

  /** @param {import("../viewer.js").Viewer} viewer */
  follow(viewer) {
    this.#viewer = viewer;
    viewer.addEventListener("state", () => this.#place(viewer));
    this.#read();
  }

  #read() {
    const places = new Map(this.#spots.map(({ child, place }) => [child, place]));
    this.#spots = [];
    for (const child of /** @type {NodeListOf<HTMLElement>} */ (this.#element.querySelectorAll(":scope > [slot^=hotspot]"))) {
      try {
        const [position = [0, 0, 0], normal] = [child.dataset.position, child.dataset.normal].map((text) => (text ? pointOf(text) : undefined));
        // One that stays keeps its place in the tree, and so the focus.
        const place = places.get(child) ?? this.layer.appendChild(Object.assign(document.createElement("slot"), { hidden: true }));
        places.delete(child);
        place.setAttribute("name", child.slot);
        this.#spots.push({ child, place, position, normal });
      } catch (error) {
        this.#refuse(child.slot, /** @type {Error} */ (error).message);
      }
    }
    for (const place of places.values()) place.remove();
    const points = this.#spots.map(({ position, normal }) => ({ position, normal }));
    this.#viewer?.setHotspots(points).catch((error) => this.#viewer?.failure || this.#refuse("data-position", error.message));
  }

  #place({ state, scale }) {
    if (!state.model || state.hotspots.length !== this.#spots.length) return;
    const depths = state.hotspots.map(({ depth }) => depth).sort((a, b) => b - a);
    for (const [index, spot] of this.#spots.entries()) {
      const { pixel, depth, isHidden } = state.hotspots[index];
      spot.place.hidden = !pixel;
      if (pixel) spot.place.style.translate = pixel.map((at) => `calc(${at / scale}px - 50%)`).join(" ");
      spot.place.style.zIndex = String(depths.indexOf(depth));
      if (spot.isHidden === isHidden) continue;
      spot.isHidden = isHidden;
      spot.place.classList.toggle("behind", isHidden);
      spot.child.toggleAttribute(`data-${spot.child.dataset.visibilityAttribute ?? "visible"}`, !isHidden);
      spot.child.dispatchEvent(new CustomEvent("hotspot-visibility", { detail: { visible: !isHidden } }));
    }
  }
}
