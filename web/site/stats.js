// The renderer's options and the latest frame's figures.
import { addControls } from "./controls.js";
import { byId, listFacts, make, megabytes, watch } from "./dom.js";

function describeTable({ table, hasResourceTable, perPixelIndices }) {
  if (!hasResourceTable) return "This device has no GPUResourceTable, so an atlas in array textures stands in for it.";
  if (perPixelIndices) return "This device has a GPUResourceTable, and it passed the test of per-pixel indices.";
  const effect = table === "native" ? "textures may be wrong" : "an atlas in array textures stands in for it";
  return `This device's GPUResourceTable failed the test of per-pixel indices, so ${effect}.`;
}

export function addStats(view) {
  const [panel, reason, figures] = [byId("stats"), make("p"), make("dl")];
  panel.append(figures, reason);
  const change = ({ property }, value) => view.setRenderer({ [property]: value ?? 0 });
  addControls(view, panel, "Device", ({ property }, state) => state.renderer[property], change);
  watch(
    view,
    (state) => state.renderer,
    (renderer) => (reason.textContent = describeTable(renderer)),
  );
  const showFigures = () => {
    if (!panel.open || !view.state) return;
    const { frame, renderer } = view.state;
    listFacts(figures, {
      Adapter: renderer.adapter,
      Table: renderer.table === "native" ? "GPUResourceTable" : "arrays",
      Frame: `${frame.wallMs.toFixed(1)} ms`,
      CPU: `${frame.cpuMs.toFixed(1)} ms`,
      Draws: frame.draws,
      "Groups created": frame.bindGroupsCreated,
      "Groups set": frame.bindGroupSets,
      Textures: megabytes(frame.textureBytes),
    });
  };
  view.addEventListener("state", showFigures);
  panel.ontoggle = showFigures;
}
