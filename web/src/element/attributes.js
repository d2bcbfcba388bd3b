// Reads the element's attributes: those that are settings, and those that have model-viewer's names.
import { ATTRIBUTES } from "../settings.js";
import { resolveColor } from "./colors.js";

/** These are also properties, in camel case. */
export const TEXTS = [
  ..."src alt poster loading reveal touch-action animation-name variant-name".split(" "),
  ..."environment-image skybox-image tone-mapping shadow-intensity rotation-per-second auto-rotate-delay".split(" "),
  ..."camera-orbit camera-target min-camera-orbit max-camera-orbit field-of-view".split(" "),
];
export const FLAGS = ["autoplay", "auto-rotate", "disable-zoom", "disable-pan", "disable-tap"];
export const OBSERVED = [...TEXTS, ...FLAGS, "camera-controls", "texture-budget", ...Object.keys(ATTRIBUTES)];
export const OF_MODEL = Object.entries(ATTRIBUTES)
  .filter(([, { isOfModel }]) => isOfModel)
  .map(([attribute, { name = attribute }]) => name);

const ENVIRONMENTS = { studio: "studio", sky: "sky", none: "none", neutral: "studio", legacy: "studio" };
const TONE_MAPS = { auto: "neutral", commerce: "neutral", linear: "none" };
/** A number without a unit is in radians or in metres. */
const DEGREES = { deg: 1, rad: 180 / Math.PI, "": 180 / Math.PI };
const METRES = { m: 1, cm: 0.01, mm: 0.001, "": 1 };
const USUAL_DEGREES_A_SECOND = 180 / 32; // as in model-viewer

/** Undefined for "auto", and for infinity, which is no limit. */
function quantity(word, units) {
  if (word === undefined || /^(auto|[-+]?Infinity)$/.test(word)) return undefined;
  const [, number, unit] = /^([-+]?[\d.]+(?:e[-+]?\d+)?)(.*)$/.exec(word) ?? [];
  const value = Number(number) * units[unit];
  if (!Number.isFinite(value)) throw Error(`found "${word}", expected a number in ${Object.keys(units).filter(Boolean).join(", ")}`);
  return value;
}

const wordsOf = (text) => text.trim().split(/\s+/);

/** Three lengths, as in "0m 1.5m 2cm". */
export function pointOf(text) {
  const point = wordsOf(text).map((word) => quantity(word, METRES));
  if (point.length === 3 && point.every((length) => length !== undefined)) return point;
  if (point.every((length) => length === undefined)) return undefined;
  throw Error(`found "${text}", expected three lengths`);
}

/** model-viewer's theta, phi and radius. Phi counts down from the top. */
function orbitOf(text) {
  const [theta, phi, radius] = wordsOf(text);
  const polar = quantity(phi, DEGREES);
  const length = quantity(radius, { ...METRES, "%": 1 });
  const distance = !length ? undefined : radius.endsWith("%") ? `${length}%` : length;
  const elevation = polar === undefined ? undefined : Math.min(Math.max(90 - polar, -90), 90);
  return { azimuth: quantity(theta, DEGREES), elevation, distance };
}

function ownSettings(element, probe) {
  const settings = {};
  // An item of a list is a pattern and a colour.
  const withHex = (text) => text.replace(/[^=]+$/, (color) => resolveColor(color, probe)?.hex ?? color);
  for (const [attribute, { name = attribute, isFlag, isList, isColor }] of Object.entries(ATTRIBUTES)) {
    const text = element.getAttribute(attribute);
    if (text === null || !(text || isFlag)) continue;
    const items = (isList ? text.split("|").filter(Boolean) : [text]).map((item) => (isColor ? withHex(item) : item));
    settings[name] = isFlag ? true : isList ? items : items[0];
  }
  if (element.getAttribute("trace") === "") settings.trace = 256;
  return settings;
}

/**
 * All that the attributes ask for. One that cannot be read goes to `refuse`, and counts as absent.
 * @param {HTMLElement} element
 * @param {HTMLElement} probe As for `resolveColor`.
 * @param {(attribute: string, cause: string) => void} refuse
 */
export function readAttributes(element, probe, refuse) {
  /** @returns {any} */
  function read(attribute, parse = (text) => text) {
    const text = element.getAttribute(attribute);
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      refuse(attribute, /** @type {Error} */ (error).message);
      return undefined;
    }
  }
  const [start, least, most] = ["camera-orbit", "min-camera-orbit", "max-camera-orbit"].map((name) => read(name, orbitOf) ?? {});
  const shadow = read("shadow-intensity", (text) => quantity(text, { "": 1 }));
  const aliases = {
    animation: read("animation-name"),
    variant: read("variant-name"),
    env: read("skybox-image") ?? read("environment-image"),
    background: read("skybox-image") && "sky",
    tonemap: read("tone-mapping", (word) => TONE_MAPS[word] ?? word),
    fov: read("field-of-view", (text) => quantity(text, DEGREES)),
    azimuth: start.azimuth && start.azimuth % 360,
    elevation: start.elevation,
    ...(shadow && { ground: true, "ground-strength": shadow }),
  };
  const given = Object.entries(aliases).filter(([, value]) => value !== undefined);
  const { env = "studio", ...settings } = /** @type {any} */ ({ ...Object.fromEntries(given), ...ownSettings(element, probe) });
  if (settings.animation) settings.time ??= 0; // it stands still without `autoplay`

  // The page shows through a colour that is not opaque.
  const backdrop = resolveColor(read("background") ?? "", probe)?.isOpaque === false ? read("background") : "";
  if (backdrop) settings.background = "transparent";
  const has = (attribute) => element.hasAttribute(attribute);
  const speed = read("rotation-per-second", (text) => quantity(text, { ...DEGREES, "%": USUAL_DEGREES_A_SECOND / 100 }));
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return {
    settings,
    backdrop,
    /** One of the words of the setting, or else a URL. */
    environment: { word: ENVIRONMENTS[env], url: env },
    orbit: {
      target: read("camera-target", pointOf),
      distance: start.distance,
      minDistance: least.distance,
      maxDistance: most.distance,
      azimuths: [least.azimuth ?? (most.azimuth ?? 180) - 360, most.azimuth ?? (least.azimuth ?? -180) + 360],
      elevations: [most.elevation ?? -90, least.elevation ?? 90],
    },
    turntable: {
      enabled: has("auto-rotate") && !isStill,
      // The model turns anticlockwise, so the camera goes the other way.
      speed: -(speed ?? USUAL_DEGREES_A_SECOND),
      delay: read("auto-rotate-delay", (text) => quantity(text, { "": 0.001 })),
    },
    controls: { zoom: !has("disable-zoom"), pan: !has("disable-pan"), select: !has("disable-tap") },
    textureBudget: read("texture-budget") ?? 0,
  };
}
