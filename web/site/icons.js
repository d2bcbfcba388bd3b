// Outlines on a grid of 24.

const ring = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
const EYE = "M2 12Q12 -1 22 12Q12 25 2 12";
const CORNERS = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";

const PATHS = {
  camera: `M3 8h4l2-3h6l2 3h4v11H3z${ring(12, 13, 3)}`,
  close: "M6 6l12 12M18 6L6 18",
  drop: "M12 3Q5 11 5.5 15a6.5 6.2 0 0 0 13 0Q19 11 12 3",
  eraser: "M14 4l7 7-9 9H7l-4-4zM9 9.5l7 7M12 20h9",
  expand: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  fly: "M21 3L3 11l7 3 3 7zM21 3L10 14",
  fold: "M9 6l6 6-6 6",
  frame: `${CORNERS}${ring(12, 12, 2.5)}`,
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1",
  help: `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 4 2q-1.5 .8-1.5 2M12 17v.1`,
  hidden: `${EYE}M4 4l16 16`,
  isolate: `${CORNERS}M9 9h6v6H9z`,
  link: "M9 15l6-6M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h4",
  ruler: "M2 8h20v8H2zM7 8v3M12 8v4M17 8v3",
  save: "M12 3v12M7 10l5 5 5-5M4 20h16",
  search: `${ring(10, 10, 6)}M15 15l6 6`,
  shown: `${EYE}${ring(12, 12, 2.5)}`,
  sliders: `M3 7h10M19 7h2M3 17h2M11 17h10${ring(16, 7, 3)}${ring(8, 17, 3)}`,
  spray: "M5 10h9v11H5zM7.5 10V6h4v4M16 6h.1M20 3h.1M20 9h.1M20 6h.1",
  theme: `${ring(12, 12, 9)}M12 3v18M12 8h7.5M12 12h9M12 16h7.5`,
  tree: "M4 4h9M7 4v15h3M7 11.5h3M13 11.5h7M13 19h7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  walls: "M3 5h18v14H3zM3 12h18M12 5v7M8 12v7M16 12v7",
  warning: "M12 3l10 17H2zM12 10v4M12 17v.1",
  xray: "M4 4h3M10.5 4h3M17 4h3v3M20 10.5v3M20 17v3h-3M13.5 20h-3M7 20H4v-3M4 13.5v-3M4 7V4M9 9h6v6H9z",
};

/** Puts the icon in front of the element's text, in place of any that it has. */
export function setIcon(element, name) {
  if (element.dataset.icon === name && element.querySelector(".icon")) return element;
  element.dataset.icon = name;
  element.querySelector(".icon")?.remove();
  element.insertAdjacentHTML("afterbegin", `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${PATHS[name]}"/></svg>`);
  return element;
}
