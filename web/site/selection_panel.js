// The selected node's properties, and the buttons that hide and style the selection.
import { SELECTION } from "./bindery.js";
import { all, byId, counted, fromHex, make, show, toHex, watch } from "./dom.js";
import { setIcon } from "./icons.js";
import { showPanel, watchShown } from "./panels.js";

/** @param {import("./bindery.js").Viewer} viewer */
export function addSelectionPanel(viewer) {
  /** @type {import("./types.js").SceneNode | null} */
  let current = null;

  const showChip = () => (byId("selection-chip").hidden = !current || !byId("parts").hidden);

  async function update([, index, count]) {
    // Its model may have gone by the time that the question arrives.
    const node = index === null ? null : await viewer.node(index).catch(() => null);
    if (index !== viewer.state?.selection) return;
    current = node;
    byId("selected").hidden = !node;
    byId("nothing-selected").hidden = Boolean(node);
    showChip();
    for (const control of all(".needs-selection")) control.disabled = !node;
    const isHidden = node && !node.visible;
    setIcon(byId("hide"), isHidden ? "shown" : "hidden").lastElementChild.textContent = isHidden ? "Show" : "Hide";
    byId("ghost").ariaPressed = Boolean(node?.ghosted);
    byId("tint").ariaPressed = Boolean(node?.color);
    if (!node) return;
    if (node.color) show(byId("part-color"), toHex(node.color));
    const others = count > 1 ? ` and ${counted(count - 1, "other")}` : "";
    byId("selected-name").textContent = `${node.name || `Node ${index}`}${others}`;
    byId("selection-chip").lastElementChild.textContent = byId("selected-name").textContent;
    const rows = node.properties.flatMap(({ key, value }) => [make("dt", {}, key), make("dd", {}, value)]);
    byId("properties").replaceChildren(...(rows.length > 0 ? rows : [make("dt", {}, "Extras"), make("dd", {}, "None")]));
  }

  function restyle(style) {
    return viewer.setStyle(SELECTION, { ...style, scope: byId("subtree").checked ? "subtree" : "node" });
  }
  const paint = () => restyle({ color: fromHex(byId("part-color").value) });

  watch(viewer, (state) => [state.partsRevision, state.selection, state.selectionCount], update);
  watch(
    viewer,
    (state) => state.hidesAny,
    (hidesAny) => (byId("show-all").disabled = !hidesAny),
  );
  byId("hide").onclick = () => viewer.setVisible(SELECTION, !current?.visible);
  byId("isolate").onclick = () => viewer.isolate(SELECTION);
  byId("show-all").onclick = () => viewer.showAll();
  byId("ghost").onclick = () => restyle({ ghosted: !current?.ghosted });
  byId("x-ray").onclick = () => viewer.ghostOthers(SELECTION);
  byId("clear-styles").onclick = () => viewer.clearStyles();
  byId("tint").onclick = () => (current?.color ? restyle({ color: null }) : paint());
  byId("part-color").oninput = paint;
  byId("selection-chip").onclick = () => showPanel("parts");
  watchShown(byId("parts"), showChip);
}
