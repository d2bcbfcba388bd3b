import { Viewer } from "./bindery.js";
import { all, byId, fromHex, listFacts, show, toHex, watch } from "./dom.js";
import { addNodeTree } from "./node_tree.js";
import { addShell, canvas, optionsFromQuery, query } from "./shell.js";

const viewer = new Viewer(canvas, optionsFromQuery());
Object.assign(globalThis, { viewer }); // for the console
addShell(viewer, { "^f": () => byId("search").focus() });
const resetTree = addNodeTree(viewer);

function onInput(id, apply) {
  byId(id).oninput = () => apply(byId(id).value);
}

/** Offers a file's names, after an entry for none of them if that has a label. */
function offer(id, names, kind, none) {
  const options = names.map((name, index) => new Option(name || `${kind} ${index}`, String(index)));
  byId(id).replaceChildren(...(none ? [new Option(none, "")] : []), ...options);
  if (none) byId(id).parentElement.hidden = names.length < (id === "scene" ? 2 : 1);
}

function showModel(model) {
  byId("name").textContent = model.name;
  byId("model").hidden = model.triangles === 0;
  byId("timeline").hidden = model.animations.length === 0;
  offer("scene", model.scenes, "Scene", "choose…");
  offer("camera", model.cameras, "Camera", "free");
  offer("variant", model.variants, "Variant", "default");
  offer(
    "animation",
    model.animations.map(({ name }) => name),
    "Animation",
  );
  listFacts(byId("facts"), {
    Triangles: model.triangles.toLocaleString("en"),
    Materials: model.materials.toLocaleString("en"),
    Images: model.images.toLocaleString("en"),
    ...(model.extensionsIgnored.length > 0 && { "Not read": model.extensionsIgnored.join(", ") }),
  });
  resetTree(model);
}

function showLook(look) {
  show(byId("environment"), look.environment);
  show(byId("background"), look.background);
  show(byId("color"), toHex(look.backgroundColor));
  show(byId("tone-map"), look.toneMap);
  show(byId("exposure"), Math.log2(look.exposure));
  byId("color").parentElement.hidden = look.background !== "color";
  byId("shadows").checked = look.shadows;
}

function showPlayback({ animation, time, playing, speed, loops }, model) {
  const duration = model?.animations[animation]?.duration ?? 0;
  byId("play").textContent = playing ? "Pause" : "Play";
  byId("loop").ariaPressed = loops;
  byId("time").max = duration;
  byId("clock").value = `${time.toFixed(2)} / ${duration.toFixed(2)} s`;
  show(byId("time"), time);
  show(byId("animation"), animation);
  show(byId("speed"), speed);
}

let shownModel;
viewer.addEventListener("state", () => {
  const state = /** @type {import("./types.js").ViewerState} */ (viewer.state);
  if (state.model !== shownModel) showModel((shownModel = state.model));
  showPlayback(state.playback, state.model);
  show(byId("camera"), state.camera.index ?? "");
  show(byId("variant"), state.variant ?? "");
  byId("fly").ariaPressed = state.flies;
  byId("isolate").disabled = state.selection === null;
  byId("show-all").disabled = !state.hidesAny;
});
watch(viewer, (state) => state.look, showLook);

const indexOrNull = (value) => (value === "" ? null : Number(value));
onInput("environment", (environment) => viewer.setLook({ environment }));
onInput("background", (background) => viewer.setLook({ background }));
onInput("color", (color) => viewer.setLook({ backgroundColor: fromHex(color) }));
onInput("tone-map", (toneMap) => viewer.setLook({ toneMap }));
onInput("exposure", (stops) => viewer.setLook({ exposure: 2 ** stops }));
onInput("shadows", () => viewer.setLook({ shadows: byId("shadows").checked }));
onInput("scene", (index) => index && viewer.openScene(Number(index)));
onInput("camera", (index) => viewer.useCamera(indexOrNull(index)));
onInput("variant", (index) => viewer.setVariant(indexOrNull(index)));
onInput("animation", (index) => viewer.setPlayback({ animation: Number(index) }));
onInput("time", (time) => viewer.setPlayback({ time: Number(time), playing: false }));
onInput("speed", (speed) => viewer.setPlayback({ speed: Number(speed) }));
byId("play").onclick = () => viewer.setPlayback({ playing: !viewer.state?.playback.playing });
byId("loop").onclick = () => viewer.setPlayback({ loops: !viewer.state?.playback.loops });
byId("frame").onclick = () => viewer.frame();
byId("fly").onclick = () => viewer.setFlying(!viewer.state?.flies);

for (const button of all("[data-panel]")) {
  button.onclick = () => {
    const opens = button.ariaPressed !== "true";
    for (const other of all("[data-panel]")) {
      other.ariaPressed = byId(other.dataset.panel).classList.toggle("open", opens && other === button);
    }
  };
}

viewer.open(query.get("model") || "builtin:showcase", { assetRoot: query.get("assetRoot") ?? undefined });
