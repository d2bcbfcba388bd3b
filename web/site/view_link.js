// A view in the fragment of a link, as JSON: a settings file's text, and the measurements.
import { BinderyError } from "./bindery.js";

const VERSION = 1;
const ENVIRONMENTS = ["studio", "sky", "none"];

/** @param {import("./bindery.js").Viewer} viewer */
export async function fragmentOf(viewer) {
  const { settings } = JSON.parse((await viewer.saveView()).file);
  // The size is the recipient's own, and the files are not theirs.
  for (const name of ["size", "decals", ...(ENVIRONMENTS.includes(settings.env) ? [] : ["env"])]) delete settings[name];
  const measurements = viewer.state?.measurement.all.map(({ points }) => points);
  return new URLSearchParams({ view: JSON.stringify({ version: VERSION, settings, measurements }) }).toString();
}

/** Undefined if the address has no view. */
export function viewInAddress() {
  const text = new URLSearchParams(location.hash.slice(1)).get("view");
  if (text === null) return undefined;
  try {
    const { version, settings, measurements } = JSON.parse(text);
    if (version === VERSION) return { settings: { ...settings }, measurements: measurements.map(([from, to]) => [from, to]) };
  } catch {
    // It is reported below.
  }
  throw new BinderyError("Malformed", "The link holds no view. It may have been cut short on its way.");
}
