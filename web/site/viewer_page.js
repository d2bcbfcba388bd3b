import { Viewer } from "./bindery.js";
import { byId } from "./dom.js";
import { addLookPanel } from "./look_panel.js";
import { addMaterialPanel } from "./material_panel.js";
import { addMeasurementPanel } from "./measurement_panel.js";
import { addModelPanel } from "./model_panel.js";
import { addNodeTree } from "./node_tree.js";
import { addOpening } from "./opening.js";
import { addPanels, showPanel } from "./panels.js";
import { addSectionPanel } from "./section_panel.js";
import { addSelectionPanel } from "./selection_panel.js";
import { addShell, canvas, optionsFromQuery } from "./shell.js";

const viewer = new Viewer(canvas, optionsFromQuery());
Object.assign(globalThis, { viewer }); // for the console

function search() {
  showPanel("parts");
  byId("search").select();
}

viewer.configure({ fill: 0.8 }); // which leaves room for the tools
addPanels();
addModelPanel(viewer, addNodeTree(viewer));
addSelectionPanel(viewer);
addSectionPanel(viewer);
addLookPanel(viewer);
addMaterialPanel(viewer);
addMeasurementPanel(viewer);
addShell(viewer, addOpening(viewer), { "^f": search });
