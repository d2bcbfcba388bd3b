// Every page at three sizes and in both themes: nothing out of reach, and nothing serious for axe-core.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { drawn, root, showTab, site, until, withPage, writeAnimatedSquare, writeSquare } from "./harness.mjs";

const SIZES = [
  { width: 390, height: 700 },
  { width: 900, height: 600 },
  { width: 1920, height: 1080 },
];
const AXE = fs.readFileSync(path.join(root, "web/node_modules/axe-core/axe.min.js"), "utf8");

/** The controls that stick out sideways, or whose middle or corner is under something else. */
function controlsOutOfReach() {
  const scope = document.querySelector("dialog[open]") ?? document;
  const isOutOfReach = (control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const scrolls = control.closest("[role=tabpanel], #selected, dialog, .corner");
    const isCovered = (x, y) => !control.contains(document.elementFromPoint(x, y));
    return left < 0 || right > innerWidth || (!scrolls && (isCovered(left + 6, bottom - 6) || isCovered(right - 6, top + 6)));
  };
  const controls = [...scope.querySelectorAll("button:not(#cube *), select, input, header a")];
  return controls.filter((control) => control.checkVisibility() && isOutOfReach(control)).map(({ outerHTML }) => outerHTML);
}

async function check(page, what) {
  const where = `${what} at ${page.viewportSize().width}`;
  assert.deepEqual(await page.evaluate(controlsOutOfReach), [], where);
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), where);
  if (!(await page.evaluate("Boolean(globalThis.axe)"))) await page.evaluate(AXE);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`), [], `${where}, ${colorScheme}`);
  }
}

async function atEachSize(page, visit) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await visit(size === SIZES[0]);
  }
}

async function checkDialogs(page, buttons) {
  for (const button of buttons) {
    await page.click(button);
    await page.waitForSelector("dialog[open]");
    await check(page, button);
    await page.keyboard.press("Escape");
  }
}

test("the viewer's layout", () =>
  withPage({ deviceScaleFactor: 0.25, viewport: SIZES[0], hasTouch: true, reducedMotion: "reduce" }, async (page) => {
    const [file] = writeAnimatedSquare("layout");
    const gltf = JSON.parse(fs.readFileSync(file, "utf8"));
    const extras = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`A long property, number ${i}`, i]));
    Object.assign(gltf.nodes[0], { name: "A part with a long name, which takes two lines on a phone", extras });
    fs.writeFileSync(file, JSON.stringify(gltf));
    await page.goto("?model=scratch/layout.gltf&samples=1");
    await drawn(page);
    await page.tap("main > canvas");
    await until(page, (state) => state.selection === 0);
    await page.tap("#open");
    await check(page, "the welcome");
    await page.tap("#open");
    await checkDialogs(page, ["#share", "#photo", "[data-dialog=help]"]);
    await atEachSize(page, async (isPhone) => {
      if (await page.isHidden("#parts")) await page.tap(".tools [data-panel=parts]");
      await check(page, "the parts");
      const { y, height } = await page.locator("#selected").boundingBox();
      assert.ok(height >= 120 && y + height <= page.viewportSize().height, `the selection has ${height} pixels`);
      for (const tab of isPhone ? ["light", "cut", "material", "model", "view"] : ["view"]) {
        await showTab(page, tab);
        await check(page, tab);
      }
    });
  }));

test("Graffiti's layout, and how it says to walk", () =>
  withPage({ deviceScaleFactor: 0.25, viewport: SIZES[0], hasTouch: true }, async (page) => {
    writeSquare("wall");
    await page.goto("graffiti.html?model=scratch/wall.gltf&samples=1");
    await drawn(page);
    await page.touchscreen.tap(195, 370);
    await until(page, (state) => state.wall);
    assert.match(await page.innerText("#how"), /Walk with/);
    await checkDialogs(page, ["#share", "#show-walls", "#more", "[data-dialog=help]"]);
    await atEachSize(page, () => check(page, "Graffiti"));
    await page.setViewportSize(SIZES[0]);
    await page.hover("[aria-label='Walk back']");
    await page.mouse.down();
    await page.waitForSelector("#how", { state: "hidden" });
  }));

test("the other pages' layout, their theme, and the docs' links", () =>
  withPage({}, async (page) => {
    for (const address of ["bindless.html", "docs/", "docs/web.html"]) {
      await page.goto(address);
      if (address === "bindless.html") await page.waitForSelector("[data-done]");
      await atEachSize(page, () => check(page, address));
    }
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    await page.click("#theme");
    await page.reload();
    assert.equal(await background(), "rgb(255, 255, 255)", "the choice outlasts a reload, and the system's dark theme");

    const pageOf = (name) => fs.readFileSync(path.join(site, "docs", name), "utf8");
    for (const name of fs.readdirSync(path.join(site, "docs")).filter((each) => each.endsWith(".html"))) {
      for (const [link, target, anchor] of pageOf(name).matchAll(/href="([a-z_]+\.html)?#([^"]+)"/g)) {
        assert.ok(pageOf(target ?? name).includes(`id="${anchor}"`), `${name}: ${link}`);
      }
    }
  }));
