// The controls of the camera, the drawing style, the light and path tracing.
import { addControls } from "./controls.js";
import { all, byId, counted, watch } from "./dom.js";

/** @param {import("./bindery.js").Viewer} viewer */
export function addLookPanel(viewer) {
  for (const parent of all("[data-group]")) {
    const change = ({ name }, value) => (name === "env" ? viewer.setLook({ environment: value }) : viewer.configure({ [name]: value }));
    addControls(viewer, parent, parent.dataset.group, ({ name }, state) => state.controls[name], change);
  }
  for (const button of all("[data-side]")) button.onclick = () => viewer.lookFrom(button.dataset.side);
  byId("reset-camera").onclick = () => viewer.lookFrom(null);
  byId("frame").onclick = () => viewer.frame();
  byId("fly").oninput = () => viewer.setFlying(byId("fly").checked);
  byId("turntable").oninput = () => viewer.setTurntable({ enabled: byId("turntable").checked });
  watch(
    viewer,
    ({ flies, turns }) => [flies, turns],
    (modes) => ([byId("fly").checked, byId("turntable").checked] = modes),
  );
  watch(
    viewer,
    ({ camera }) => `rotateX(${-camera.elevation}deg) rotateY(${-camera.azimuth}deg)`,
    (turn) => (byId("cube").firstElementChild.style.transform = turn),
  );

  watch(
    viewer,
    ({ trace, frame }) => [trace.enabled, frame.samples, trace.samples],
    ([enabled, done, target]) => {
      byId("samples").hidden = !enabled;
      byId("samples").textContent =
        `${done < target ? `${done.toLocaleString("en")} of ` : ""}${counted(target, "sample")}`;
    },
  );
}
