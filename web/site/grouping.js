// The menus that group and colour a model's elements by a property, and the legend of those colours.
import { byId, make, toHex } from "./dom.js";

/** Options are replaced only when they differ, which would close an open menu. */
function fillMenu(menu, none, prefix, keys, chosen) {
  if (menu.dataset.keys !== JSON.stringify(keys)) {
    menu.dataset.keys = JSON.stringify(keys);
    menu.replaceChildren(new Option(none, ""), ...keys.map((key) => new Option(`${prefix} ${key}`, key)));
  }
  menu.value = keys.includes(chosen) ? chosen : "";
}

function legendItem({ label, color, count }) {
  const swatch = make("i");
  swatch.style.background = toHex(color);
  return make("li", {}, swatch, `${label} (${count.toLocaleString("en")})`);
}

/** @param {Awaited<ReturnType<import("./bindery.js").Viewer["outline"]>>} outline */
export function showGrouping({ groupKeys, colorKey, legend }) {
  byId("grouping").hidden = groupKeys.length === 0;
  fillMenu(byId("group-by"), "Hierarchy", "By", groupKeys, byId("group-by").value);
  fillMenu(byId("color-by"), "Own colours", "Colour by", [...new Set([...groupKeys, ...(colorKey ? [colorKey] : [])])], colorKey);
  byId("legend").hidden = legend.length === 0;
  byId("legend").replaceChildren(...legend.map(legendItem));
}
