// The viewer's tree of nodes. Only the rows in sight exist, so it costs the same for any number of nodes. The tree
// itself has the focus, and its active row follows the keys.
import { byId, counted, make, toHex, watch } from "./dom.js";
import { showGrouping } from "./grouping.js";
import { setIcon } from "./icons.js";

const ROW_HEIGHT = 28; // as in app.css
const MAX_HEIGHT = 8_000_000; // browsers lay out nothing much taller

function makeRow() {
  const part = (className) => make("span", { className, ariaHidden: className !== "label" });
  return make("div", { className: "row", role: "treeitem" }, setIcon(part("fold"), "fold"), part("label"), make("i"), part("eye"));
}

function fillRow(element, { label, depth, folds, open, visible, selected, ghosted, color }) {
  const [, name, dot, eye] = element.children;
  Object.assign(element, { ariaLevel: depth + 1, ariaSelected: selected, ariaExpanded: folds ? open : null });
  element.ariaDescription = visible ? null : "hidden";
  element.classList.toggle("faint", !visible || ghosted);
  element.style.paddingLeft = `${Math.min(12 * depth, 100)}px`;
  Object.assign(name, { textContent: label, title: label });
  dot.style.background = color ? toHex(color) : "";
  setIcon(eye, visible ? "shown" : "hidden").title = visible ? "Hide" : "Show";
}

/** @param {import("./bindery.js").Viewer} viewer */
export function addNodeTree(viewer) {
  const [tree, list, search] = ["tree", "rows", "search"].map(byId);
  let count = 0;
  let active = 0;
  /** @type {Promise<unknown>} Each key waits for the one before, as it starts from where that led. */
  let keys = Promise.resolve();
  /** Pixels of rows for each pixel of scrolling, which is 1 unless there are very many. */
  const stride = () => Math.max((count * ROW_HEIGHT - tree.clientHeight) / (MAX_HEIGHT - tree.clientHeight), 1);
  const rowAt = async (first) => (await viewer.outline({ first, count: 1, search: search.value })).rows[0];

  function scrollToActive() {
    const [top, scrolled] = [active * ROW_HEIGHT, tree.scrollTop * stride()];
    tree.scrollTop = Math.min(Math.max(scrolled, top + ROW_HEIGHT - tree.clientHeight), top) / stride();
  }

  async function update(change = {}) {
    if (!viewer.state?.model) return;
    const scrolled = tree.scrollTop;
    const place = (scrolled * stride()) / ROW_HEIGHT;
    const first = Math.max(Math.floor(place), 0);
    const inSight = Math.ceil(tree.clientHeight / ROW_HEIGHT) + 1;
    const outline = await viewer.outline({ first, count: inSight, search: search.value, ...change });
    const { rows, revealed } = outline;
    showGrouping(outline);
    count = outline.count;
    active = Math.max(Math.min(revealed ?? active, count - 1), 0);
    byId("select-matches").hidden = !search.value.trim() || count < 2;
    byId("select-matches").textContent = `Select all ${count.toLocaleString("en")}`;
    byId("no-rows").hidden = count > 0 || !search.value.trim();
    list.style.height = `${Math.min(count * ROW_HEIGHT, MAX_HEIGHT)}px`;
    // Rows are reused, since one that is replaced under the pointer loses its click.
    while (list.children.length < rows.length) list.append(makeRow());
    while (list.children.length > rows.length) list.lastChild.remove();
    for (const [i, row] of rows.entries()) {
      const element = Object.assign(list.children[i], { id: `row-${first + i}`, onclick: (event) => click(event, row, first + i) });
      fillRow(element, row);
      element.classList.toggle("active", first + i === active);
      element.style.top = `${scrolled + (first + i - place) * ROW_HEIGHT}px`;
    }
    tree.setAttribute("aria-activedescendant", list.querySelector(".active")?.id ?? "");
    if (revealed !== null) scrollToActive();
  }

  const nodesAt = async (index) => (await viewer.outline({ first: 0, count: 0, nodesOfRow: index })).nodes ?? [];

  async function click({ target, ctrlKey, metaKey, shiftKey, detail }, { node, visible }, index) {
    active = index;
    if (target.closest(".fold")) return update({ toggleRow: index });
    if (target.closest(".eye")) return viewer.setVisible(node ?? (await nodesAt(index)), !visible);
    if (node !== null && (ctrlKey || metaKey || shiftKey)) return viewer.toggleSelected(node);
    return detail === 2 ? viewer.frame() : viewer.select(node ?? (await nodesAt(index)));
  }

  /** The selection follows, unless it is being gathered. */
  async function moveTo(index, selects) {
    active = Math.max(Math.min(index, count - 1), 0);
    scrollToActive();
    const row = await rowAt(active);
    await Promise.all([row && row.node !== null && selects && viewer.select(row.node), update()]);
  }

  async function press(key, hasControl) {
    const page = Math.floor(tree.clientHeight / ROW_HEIGHT);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: count, Home: -count }[key];
    if (step !== undefined) return moveTo(active + step, !hasControl);
    const row = await rowAt(active);
    if (!row) return;
    if (key === " ") return row.node === null ? viewer.select(await nodesAt(active)) : viewer.toggleSelected(row.node);
    if (key === "Enter") return Promise.all([viewer.select(await nodesAt(active)), viewer.frame()]);
    if (row.folds && row.open === (key === "ArrowLeft")) return update({ toggleRow: active });
    if (key === "ArrowRight") return row.folds && moveTo(active + 1, true);
    if (row.node === null || byId("group-by").value) return;
    const { parent } = await viewer.node(row.node);
    if (parent !== null && row.depth > 0) await Promise.all([viewer.select(parent), update({ reveal: parent })]);
  }

  function inTurn(act) {
    const done = keys.then(act);
    keys = Promise.allSettled([done]);
    return done.then(() => {}); // the page shows its failure
  }

  tree.onkeydown = (event) => {
    if (!/^(Arrow.*|Page.*|Home|End|Enter| )$/.test(event.key) || event.altKey) return;
    event.preventDefault();
    inTurn(() => press(event.key, event.ctrlKey || event.metaKey));
  };
  tree.onscroll = () => update();
  search.oninput = () => {
    tree.scrollTop = active = 0;
    inTurn(update);
  };
  search.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    tree.focus();
    inTurn(() => moveTo(0, true));
  };
  /** While the tree has the focus, the selection is already in sight, and the keys may have moved on. */
  const reveal = () => update({ reveal: tree.matches(":focus") ? undefined : (viewer.state?.selection ?? undefined) });
  new ResizeObserver(reveal).observe(tree);
  watch(
    viewer,
    (state) => state.partsRevision,
    () => update(),
  );
  watch(viewer, (state) => state.selection, reveal);
  byId("group-by").oninput = () => {
    tree.scrollTop = active = 0;
    return update({ group: byId("group-by").value });
  };
  byId("color-by").oninput = () => viewer.configure({ "color-by": byId("color-by").value || null });
  byId("select-matches").onclick = () => viewer.selectMatches();

  return (model) => {
    Object.assign(search, { value: "", placeholder: `Search ${counted(model.nodes, "node")}` });
    tree.scrollTop = active = 0;
    byId("group-by").value = "";
    update();
  };
}
