// The viewer's two panels, which fold and resize, and the tabs of one.
import { all, byId, make } from "./dom.js";
import { prefer, preference } from "./preferences.js";

const PANELS = ["parts", "settings"];
const KEY_STEP = 24;
/** As in app.css. The first has panels at the bottom, and the second no room for both. */
const phone = matchMedia("(width < 700px)");
const narrow = matchMedia("(width < 1000px)");

/** @type {(() => void)[]} */
const watchers = [];

/** Calls `update` whenever the element comes into sight or leaves it. */
export function watchShown(element, update) {
  let wasShown = false;
  const check = () => {
    const isShown = !element.closest("[hidden]");
    if (isShown !== wasShown) update((wasShown = isShown));
  };
  watchers.push(check);
  check();
}

function announce() {
  for (const button of all(".tools [data-panel]")) button.ariaExpanded = !byId(button.dataset.panel).hidden;
  for (const check of watchers) check();
}

export function showPanel(id, isShown = true) {
  for (const each of PANELS) {
    if (each === id || (isShown && narrow.matches)) byId(each).hidden = each !== id || !isShown;
  }
  prefer("panels", PANELS.filter((each) => !byId(each).hidden));
  announce();
}

export function showTab(id) {
  for (const tab of all("[role=tab]")) {
    const isChosen = tab.getAttribute("aria-controls") === id;
    Object.assign(tab, { ariaSelected: isChosen, tabIndex: isChosen ? 0 : -1 });
    byId(tab.getAttribute("aria-controls")).hidden = !isChosen;
  }
  announce();
}

function addSplitter(panel) {
  const splitter = make("div", { className: "splitter", role: "separator", tabIndex: 0, ariaLabel: `Resize the ${panel.id}` });
  const side = () => (phone.matches ? "height" : "width");
  /** The panel grows by this for each pixel that the splitter moves to the right, or down. */
  const growth = () => (phone.matches || panel.id === "settings" ? -1 : 1);
  const size = () => panel.getBoundingClientRect()[side()];
  function resize(pixels) {
    panel.style.setProperty(`--${side()}`, `${pixels}px`);
    prefer(`${panel.id}-${side()}`, size());
  }
  splitter.onpointerdown = (down) => {
    const [start, place] = [size(), phone.matches ? "clientY" : "clientX"];
    down.preventDefault();
    splitter.setPointerCapture(down.pointerId);
    splitter.onpointermove = (move) => resize(start + growth() * (move[place] - down[place]));
  };
  splitter.onlostpointercapture = () => (splitter.onpointermove = null);
  splitter.onkeydown = ({ key }) => {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (way) resize(size() + growth() * way * KEY_STEP);
  };
  new ResizeObserver(() => {
    splitter.ariaOrientation = phone.matches ? "horizontal" : "vertical";
    splitter.ariaValueNow = Math.round((100 * size()) / (phone.matches ? innerHeight : innerWidth));
  }).observe(panel);
  splitter.ariaValueNow = 0;
  for (const each of ["width", "height"]) {
    const kept = preference(`${panel.id}-${each}`);
    if (kept) panel.style.setProperty(`--${each}`, `${kept}px`);
  }
  panel.append(splitter);
}

export function addPanels() {
  for (const id of PANELS) addSplitter(byId(id));
  for (const button of all("[data-panel]")) {
    const { panel } = button.dataset;
    button.onclick = ({ detail }) => {
      showPanel(panel, byId(panel).hidden);
      // The keyboard follows a panel that opens, and comes back from one that folds.
      if (detail === 0) (byId(panel).hidden ? all(`.tools [data-panel=${panel}]`)[0] : byId(panel).querySelector("input, [role=tab][tabindex='0']")).focus();
    };
  }
  const tabs = all("[role=tab]");
  for (const [index, tab] of tabs.entries()) {
    tab.onclick = () => showTab(tab.getAttribute("aria-controls"));
    tab.onkeydown = ({ key }) => {
      const next = tabs.at((index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)) % tabs.length);
      if (next === tab) return;
      next.click();
      next.focus();
    };
  }
  showTab("view-tab");
  if (!phone.matches) for (const id of preference("panels") ?? []) showPanel(id);
  narrow.addEventListener("change", () => byId("parts").hidden || showPanel("parts"));
}
