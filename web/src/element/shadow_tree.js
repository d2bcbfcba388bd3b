// The element's own parts.

const STYLE = `
  :host { display: block; position: relative; height: 400px; overflow: clip; contain: strict; }
  :host([hidden]), [hidden] { display: none !important; }
  canvas, svg, img, .poster, .hotspots { position: absolute; inset: 0; width: 100%; height: 100%; }
  canvas, img { object-fit: contain; outline-offset: -2px; }
  .poster { display: block; }
  .hotspots { pointer-events: none; isolation: isolate; }
  .hotspots > * { display: flex; position: absolute; width: max-content; transition: opacity 0.2s; }
  .hotspots > :not(.behind)::slotted(*) { pointer-events: auto; }
  .behind { opacity: var(--min-hotspot-opacity, 0.25); }
  .waiting > :is(svg, .hotspots) { visibility: hidden; }
  .waiting > canvas { opacity: 0; pointer-events: none; }
  progress { position: absolute; inset: auto 25% 16px; width: 50%; height: 6px; }
  p { position: absolute; inset: auto 16px 16px; margin: 0; padding: 10px 14px; border-radius: 8px;
      background: #303238; color: #fff; font: 14px/1.4 system-ui, sans-serif; text-align: center; }
  span { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  .others { display: block; position: absolute; inset: 0; pointer-events: none; }
  .others::slotted(*) { pointer-events: auto; }`;

/** @type {CSSStyleSheet | undefined} */
let sheet;

/** @returns {any} */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} host */
export function makeShadowTree(host) {
  const root = host.attachShadow({ mode: "open" });
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  const image = make("img", { part: "poster", loading: "lazy", hidden: "" });
  const parts = {
    /** For the canvas, the marks and the hotspots. */
    stage: make("div", { class: "waiting" }),
    poster: make("slot", { name: "poster", class: "poster" }, image),
    others: make("slot", { class: "others" }),
    bar: make("progress", { part: "progress", "aria-label": "Loading", hidden: "" }),
    message: make("p", { part: "error", role: "alert", hidden: "" }),
    instructions: make("span", { id: "instructions", hidden: "" }, "The arrow keys turn it, and plus and minus zoom."),
    status: make("span", { role: "status" }),
    probe: make("i", { hidden: "" }),
  };
  root.append(...Object.values(parts));
  return { ...parts, image };
}

export const makeCanvas = () => make("canvas", { role: "img", "aria-describedby": "instructions" });

/** For a screen reader, such as "Seen from the front left, from above". */
export function describeCamera({ azimuth, elevation }) {
  const sides = ["front", "front right", "right", "back right", "back", "back left", "left", "front left"];
  const height = Math.abs(elevation) < 30 ? "" : elevation > 0 ? ", from above" : ", from below";
  return `Seen from the ${sides.at(Math.round(azimuth / 45) % 8)}${height}`;
}
