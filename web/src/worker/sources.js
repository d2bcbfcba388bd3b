// Tells what the files that came together are.
import { extensionOf } from "./files.js";

// Of two forms of one model, the earlier is opened.
const MODELS = [".glb", ".vrm", ".gltf", ".ply", ".stl", ".zip"];
const PANORAMAS = [".hdr", ".exr"];
const PICTURES = [".png", ".jpg", ".jpeg", ".webp", ".avif", ".ktx2", ".gif", ".bmp", ".tga"];

const stemOf = (name) => name.replace(/^.*\/|\.[^./]*$/g, "");
const rankOf = (name) => MODELS.indexOf(extensionOf(name));

/** A download often holds a model in several forms, each in a folder, and lies beside the archive that it came in. */
function withoutOtherForms(names) {
  const isOtherForm = (name, other) =>
    stemOf(name) === stemOf(other) && rankOf(other) < rankOf(name) && (name.includes("/") || extensionOf(name) === ".zip");
  return names.filter((name) => !names.some((other) => isOtherForm(name, other)));
}

/**
 * The names of each kind. With a model or a painting, pictures are there for it to refer to.
 * @param {{ name: string, blob?: Blob }[]} files
 */
export function sortFiles(files) {
  const ending = (extensions) => files.map(({ name }) => name).filter((name) => extensions.includes(extensionOf(name)));
  const holding = (key) =>
    files
      .filter(({ name, blob }) => blob && extensionOf(name) === ".json")
      .filter(({ blob }) => new FileReaderSync().readAsText(/** @type {Blob} */ (blob).slice(0, 4096)).includes(key))
      .map(({ name }) => name);
  const paintings = holding('"decals"');
  const models = withoutOtherForms(ending(MODELS));
  const hasScene = paintings.length + models.length > 0;
  return {
    paintings,
    models,
    otherForms: ending(MODELS).filter((name) => !models.includes(name)),
    panoramas: ending(PANORAMAS),
    settings: holding('"settings"').filter((name) => !paintings.includes(name)),
    pictures: hasScene ? [] : ending(PICTURES),
  };
}

/** Whether it is of a kind that leaves the open model as it is. */
export function keepsScene({ paintings, models, panoramas, settings, pictures }) {
  return paintings.length + models.length === 0 && panoramas.length + settings.length + pictures.length > 0;
}

/** As `sortFiles`, for what View sends. */
export function sortSource({ builtin, url, files }) {
  return sortFiles(files ?? [{ name: builtin ?? new URL(url).pathname }]);
}
