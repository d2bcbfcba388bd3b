// The package. Importing it defines <bindery-viewer>.
export { BinderyViewerElement } from "./element.js";
export { BinderyError } from "./error.js";
export { Graffiti } from "./graffiti.js";
export { SELECTION, Viewer } from "./viewer.js";
export { isShortcut } from "./input.js";
export { drawMarks } from "./marks.js";
