// Saves the picture, at the size that is shown or at another.
import { byId, download, make } from "./dom.js";

const MAX_SIDE = 8192;
const PRESETS = { "Full HD": [1920, 1080], "4K": [3840, 2160], Square: [2048, 2048] };

export async function savePhoto(view, size) {
  const picture = await view.capture({ size, marks: true });
  const sheet = new OffscreenCanvas(picture.width, picture.height);
  sheet.getContext("2d")?.putImageData(picture, 0, 0);
  download(new File([await sheet.convertToBlob()], "bindery.png"));
}

export function addPhotoDialog(view) {
  const sides = ["width", "height"].map((name) => make("input", { id: `photo-${name}`, type: "number", min: 1, max: MAX_SIDE, required: true }));
  const shownSize = () => [view.canvas.clientWidth, view.canvas.clientHeight].map((side) => Math.round(side * view.scale));
  const presets = make("select", { id: "photo-size" }, ...["As shown", ...Object.keys(PRESETS), "Other"].map((name) => new Option(name)));
  function fill() {
    if (presets.value === "Other") return;
    for (const [i, side] of (PRESETS[presets.value] ?? shownSize()).entries()) sides[i].value = side;
  }
  presets.oninput = fill;
  for (const side of sides) side.oninput = () => (presets.value = "Other");
  const cancel = make("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = make(
    "form",
    { id: "photo-form", method: "dialog", onsubmit: () => savePhoto(view, sides.map((side) => side.valueAsNumber)) },
    make("label", {}, "Size", presets),
    make("label", {}, "Width, in pixels", sides[0]),
    make("label", {}, "Height, in pixels", sides[1]),
    make("div", {}, make("button", { id: "take-photo", className: "main" }, "Save"), cancel),
  );
  const dialog = make("dialog", { ariaLabel: "Photo" }, make("h2", {}, "Photo"), form);
  document.body.append(dialog);
  byId("photo").onclick = () => {
    fill();
    dialog.showModal();
  };
}
