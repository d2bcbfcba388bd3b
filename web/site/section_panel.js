// The sliders and buttons of the section's box and planes.
import { all, byId, make, show, watch } from "./dom.js";
import { watchShown } from "./panels.js";

/** @param {import("./bindery.js").Viewer} viewer */
export function addSectionPanel(viewer) {
  let rows = [];

  function makeRow({ label, inBox }, index) {
    const slider = make("input", { type: "range", min: 0, max: 1, step: "any", ariaLabel: label });
    slider.oninput = () => viewer.editSection({ slide: index, share: Number(slider.value) });
    const text = make("span", { className: "value" });
    const button = (name, edit) => make("button", { onclick: () => viewer.editSection(edit) }, name);
    const buttons = inBox ? [] : [button("Flip", { flip: index }), button("Delete", { remove: index })];
    const element = make("div", { className: "cut" }, make("span", {}, label), text, ...buttons, slider);
    return { label, inBox, slider, text, element };
  }

  // A slider that is being dragged must not be replaced.
  watch(
    viewer,
    (state) => state.section.sliders.map(({ label, inBox }) => ({ label, inBox })),
    (sliders) => {
      rows = sliders.map(makeRow);
      const sides = rows.filter(({ inBox }) => inBox).sort((a, b) => a.label.localeCompare(b.label));
      byId("box-sliders").replaceChildren(...sides.map(({ element }) => element));
      byId("plane-sliders").replaceChildren(...rows.filter(({ inBox }) => !inBox).map(({ element }) => element));
    },
  );
  watch(
    viewer,
    (state) => state.section,
    ({ sliders, box }) => {
      for (const [index, { share, text }] of sliders.entries()) {
        show(rows[index].slider, share);
        rows[index].slider.ariaValueText = rows[index].text.textContent = text;
      }
      byId("remove-box").disabled = !box;
    },
  );
  watchShown(byId("cut-tab"), (sectionHandles) => viewer.setControls({ sectionHandles }));
  byId("fit-box").onclick = () => viewer.editSection({ fitBox: true });
  byId("remove-box").onclick = () => viewer.setSection({ box: null });
  for (const button of all("[data-cut]")) button.onclick = () => viewer.editSection({ add: button.dataset.cut });
}
