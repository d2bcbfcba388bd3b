const COLOR = "#ffb454";

function svg(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * Returns an element that shows a view's `state.marks`. Lay it over the canvas, at the same size.
 * @param {import("./view.js").View<any>} view
 * @returns {SVGElement}
 */
export function drawMarks(view) {
  const sheet = svg("svg", { fill: "none", "pointer-events": "none", "aria-hidden": "true" });
  let shown = "[]";
  view.addEventListener("state", () => {
    const { marks } = view.state;
    if (JSON.stringify(marks) === shown) return;
    shown = JSON.stringify(marks);
    const place = (pixel) => pixel.map((coordinate) => coordinate / view.scale);
    const lines = (faint, stroke, width) => {
      const d = marks.map((mark) => (mark.faint === faint ? `M${place(mark.from)}L${place(mark.to)}` : "")).join("");
      return [
        svg("path", { d, stroke: "#0007", "stroke-width": 2 * width }),
        svg("path", { d, stroke, "stroke-width": width }),
      ];
    };
    const labels = marks
      .filter(({ label }) => label)
      .map(({ from, to, label }) => {
        const [x, y] = place([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
        const halo = { stroke: "#101116", "stroke-width": 6, "stroke-linejoin": "round", "paint-order": "stroke" };
        const font = { "font-family": "system-ui, sans-serif", "font-size": 15, "font-weight": 600 };
        const text = svg("text", { x, y: y + 5, fill: COLOR, "text-anchor": "middle", ...halo, ...font });
        text.textContent = label;
        return text;
      });
    sheet.replaceChildren(...lines(true, "#fff9", 1), ...lines(false, COLOR, 2), ...labels);
  });
  return sheet;
}
