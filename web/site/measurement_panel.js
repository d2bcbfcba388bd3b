// The list of measurements.
import { byId, make, watch } from "./dom.js";
import { setIcon } from "./icons.js";

/** @param {import("./bindery.js").Viewer} viewer */
export function addMeasurementPanel(viewer) {
  function makeItem({ texts: [distance, x, y, z] }, index) {
    const remove = make("button", { ariaLabel: `Remove ${distance}`, onclick: () => viewer.removeMeasurement(index) });
    return make("li", {}, make("strong", {}, distance), setIcon(remove, "close"), make("small", {}, `X ${x}, Y ${y}, Z ${z}`));
  }

  function update({ enabled, points, all }) {
    byId("measure").ariaPressed = enabled;
    byId("measurements").hidden = !enabled;
    byId("measurement-list").replaceChildren(...all.map(makeItem));
    const first = all.length === 0 ? "Click a point. It snaps to corners and edges." : "Click a point to measure again.";
    byId("measurement-hint").textContent = points.length === 1 ? "Click the second point." : first;
  }

  watch(viewer, (state) => state.measurement, update);
  byId("measure").onclick = () => viewer.setMeasuring(!viewer.state?.measurement.enabled);
}
