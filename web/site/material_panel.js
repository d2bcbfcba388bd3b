// The materials of the selection or of the scene, with their textures.
import { byId, counted, make, watch } from "./dom.js";
import { watchShown } from "./panels.js";

const MAX_LISTED = 2000;

function figureOf({ caption, image }) {
  const canvas = make("canvas", { width: image.width, height: image.height, role: "img", ariaLabel: caption });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return make("figure", {}, canvas, make("figcaption", {}, caption));
}

/** @param {import("./bindery.js").Viewer} viewer */
export function addMaterialPanel(viewer) {
  const menu = byId("material");
  let isShown = false;
  // Their model may have gone by the time that these questions arrive.
  const unlessGone = (error) => (error.code === "InvalidArgument" ? undefined : Promise.reject(error));

  async function showMaterial() {
    const report = menu.value ? await viewer.material(Number(menu.value)).catch(unlessGone) : undefined;
    const rows = (report?.properties ?? []).flatMap(({ key, value }) => [make("dt", {}, key), make("dd", {}, value)]);
    byId("material-properties").replaceChildren(...rows);
    byId("textures").replaceChildren(...(report?.textures ?? []).map(figureOf));
  }

  async function list() {
    if (!isShown || !viewer.state?.model) return;
    const node = viewer.state.selection ?? undefined;
    const materials = (await viewer.materials(node).catch(unlessGone)) ?? [];
    const has = counted(materials.length, "material");
    byId("material-scope").textContent = node === undefined ? `The scene has ${has}. Select a part to list its own.` : `The selection has ${has}.`;
    menu.replaceChildren(...materials.slice(0, MAX_LISTED).map(({ index, name }) => new Option(name || `Material ${index}`, String(index))));
    menu.hidden = materials.length === 0;
    await showMaterial();
  }

  menu.oninput = showMaterial;
  watchShown(byId("material-tab"), (shown) => (isShown = shown) && list());
  watch(viewer, ({ selection, variant, model, models }) => [selection, variant, model, models], list);
}
