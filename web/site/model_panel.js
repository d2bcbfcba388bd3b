// The models in the scene, what the active one offers, the timeline and the warnings.
import { byId, counted, listFacts, make, prefersStillness, show, watch } from "./dom.js";
import { setIcon } from "./icons.js";
import { showPanel, showTab } from "./panels.js";
import { prefer, preference } from "./preferences.js";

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
    Nodes: model.nodes.toLocaleString("en"),
    ...(model.materials > 0 && { Materials: model.materials.toLocaleString("en") }),
    ...(model.images > 0 && { Images: model.images.toLocaleString("en") }),
    ...(model.extensionsIgnored.length > 0 && { "Not read": model.extensionsIgnored.join(", ") }),
  });
}

function showPlayback({ animation, time, playing, speed, loops }, model) {
  const duration = model?.animations[animation]?.duration ?? 0;
  setIcon(byId("play"), playing ? "pause" : "play").lastElementChild.textContent = playing ? "Pause" : "Play";
  byId("loop").ariaPressed = loops;
  byId("time").max = duration;
  byId("clock").textContent = `${time.toFixed(2)} / ${duration.toFixed(2)} s`;
  show(byId("time"), time);
  show(byId("animation"), animation);
  show(byId("speed"), speed);
}

function showWarnings(warnings) {
  const items = warnings.map(({ file, pointer, cause }) => make("li", {}, cause, make("small", {}, `${file} ${pointer}`)));
  byId("warnings").replaceChildren(...(items.length > 0 ? items : [make("li", { className: "empty" }, "None. All of the file is drawn as it says.")]));
  byId("warning-chip").hidden = items.length === 0;
  byId("warning-chip").lastElementChild.textContent = counted(items.length, "warning");
}

/**
 * @param {import("./bindery.js").Viewer} viewer
 * @param {(model: import("./types.js").Model) => void} onNewModel
 */
export function addModelPanel(viewer, onNewModel) {
  function makeItem({ id, name }, active) {
    const choose = make("button", { className: "label", title: name, ariaCurrent: id === active, onclick: () => viewer.activate(id) }, name);
    const remove = make("button", { ariaLabel: `Remove ${name}`, title: "Remove", onclick: () => viewer.remove(id) });
    return make("li", {}, choose, setIcon(remove, "close"));
  }

  let shownModel;
  viewer.addEventListener("state", () => {
    const state = /** @type {import("./types.js").ViewerState} */ (viewer.state);
    if (state.model && state.model !== shownModel) {
      showModel((shownModel = state.model));
      onNewModel(state.model);
    }
    showPlayback(state.playback, state.model);
    show(byId("camera"), state.camera.index ?? "");
    show(byId("variant"), state.variant ?? "");
  });
  watch(
    viewer,
    (state) => [state.models, state.activeModel],
    ([models, active]) => byId("models").replaceChildren(...models.map((model) => makeItem(model, active))),
  );
  watch(viewer, (state) => state.warnings, showWarnings);

  const indexOrNull = (value) => (value === "" ? null : Number(value));
  onInput("scene", (index) => index && viewer.openScene(Number(index)));
  onInput("camera", (index) => viewer.useCamera(indexOrNull(index)));
  onInput("variant", (index) => viewer.setVariant(indexOrNull(index)));
  onInput("animation", (index) => viewer.setPlayback({ animation: Number(index) }));
  onInput("time", (time) => viewer.setPlayback({ time: Number(time), playing: false }));
  onInput("speed", (speed) => viewer.setPlayback({ speed: Number(speed) }));
  byId("play").onclick = () => viewer.setPlayback({ playing: !viewer.state?.playback.playing });
  byId("loop").onclick = () => viewer.setPlayback({ loops: !viewer.state?.playback.loops });
  byId("warning-chip").onclick = () => {
    showPanel("settings");
    showTab("model-tab");
    byId("warning-box").open = true;
    byId("warning-box").scrollIntoView();
  };

  const autoplay = byId("autoplay");
  autoplay.checked = preference("autoplay") ?? !prefersStillness();
  autoplay.oninput = () => {
    prefer("autoplay", autoplay.checked);
    viewer.setControls({ autoplay: autoplay.checked });
  };
  viewer.setControls({ autoplay: autoplay.checked });
}
