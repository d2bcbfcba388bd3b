// What every page does: its icons, and the choice of theme.
import { all, byId } from "./dom.js";
import { setIcon } from "./icons.js";
import { preference, prefer } from "./preferences.js";

for (const element of all("[data-icon]")) setIcon(element, element.dataset.icon);

const { style } = document.documentElement;
style.colorScheme = preference("theme") ?? "";
byId("theme").onclick = () => {
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  prefer("theme", (style.colorScheme = isDark ? "light" : "dark"));
};
