// <bindery-viewer> in a shop's page, which has no bundler and takes the script from another origin.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { COARSE, cdn, root, scratch, touch, until, withPage, writeBlocks, writeSquare } from "./harness.mjs";

const POSTER = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>";
const CHEAP = 'environment="none" src="square.gltf"';

/** The page has the first snippet of the docs, with `change` applied to it. It counts the events of each element. */
async function visit(page, change) {
  const docs = fs.readFileSync(path.join(root, "docs/web.md"), "utf8");
  const snippet = /```html\n([^]*?)```/.exec(docs)[1].replace("https://cdn.example/bindery/", cdn.url);
  const count = `heard = []; for (const type of ["load", "error", "warning"])
    document.addEventListener(type, (event) => event.target.localName === "bindery-viewer" && heard.push(type), true)`;
  const head = `<!doctype html><link rel="icon" href="data:,"><script>${count}</script><body style="margin: 0">`;
  fs.writeFileSync(path.join(scratch, "shop.html"), `${head}${change(snippet)}<div style="height: 2000px"></div>`);
  await page.goto("scratch/shop.html");
}

const withElements = (html) => (snippet) => snippet.replace(/<bindery-viewer[^]*/, html);
const loads = (page, count) => page.waitForFunction(`heard.filter((type) => type === "load").length >= ${count}`);
const set = (page, attributes) =>
  page.locator("bindery-viewer").evaluate((element, all) => {
    for (const [name, value] of Object.entries(all)) element.setAttribute(name, value);
  }, attributes);
const adopt = (page) => page.evaluate("void (globalThis.viewer = document.querySelector('bindery-viewer').viewer)");

test("an element in a shop", (context) =>
  withPage({ ...COARSE, hasTouch: true, expected: /^bindery-viewer: |404 \(Not Found\)/ }, async (page) => {
    writeSquare("square");
    fs.copyFileSync(writeBlocks("blocks"), path.join(scratch, "shoe.glb"));
    fs.copyFileSync(path.join(root, "docs/images/viewer.jpg"), path.join(scratch, "shoe.jpg"));

    await context.test("the docs' snippet loads, and turns by itself until it is touched", async () => {
      await visit(page, (snippet) => snippet.replace("<bindery-viewer", '$& style="width: 200px; height: 200px"'));
      await loads(page, 1);
      assert.ok(await page.isHidden("[part=poster]"));
      await adopt(page);
      const { camera, look } = await page.evaluate("viewer.state");
      assert.ok(look.ground);
      await until(page, `(state) => state.camera.azimuth < ${camera.azimuth} - 2`);
      await page.mouse.move(100, 100);
      await page.mouse.down();
      const held = () => page.evaluate("viewer.capture().then(() => viewer.state.camera.azimuth)");
      await held();
      assert.equal(await held(), await held());
      await page.mouse.up();
    });

    const limits = 'camera-orbit="30deg 80deg 8m" min-camera-orbit="-40deg 70deg 6m" max-camera-orbit="40deg auto 400%"';
    const stale = 'animation="Gone" hide="Gone" exposure="bright" shadow-intensity="much"';
    const spots = `<button slot="hotspot-1" data-position="0.5m 0m 0m">Front</button>
      <button slot="hotspot-2" data-position="0 0 -0.2">Behind</button>
      <button slot="hotspot-3" data-position="1.2 1 0" data-normal="0 0 -1" data-visibility-attribute="seen">Away</button>`;
    await context.test("a wrong or stale attribute stops nothing, and only the developer is told", async () => {
      await visit(page, withElements(`<bindery-viewer ${CHEAP} ${limits} ${stale} background="white" alt="A tile">${spots}</bindery-viewer>`));
      await loads(page, 1);
      await adopt(page);
      assert.deepEqual(await page.evaluate("heard.sort()"), ["load", ...Array(4).fill("warning")]);
      assert.ok(await page.isHidden("[part=error]"));
    });

    await context.test("takes any CSS colour", async () => {
      const colors = { white: "255,255,255", "hsl(120 100% 25%)": "0,128,0", "var(--none, rebeccapurple)": "102,51,153" };
      for (const [background, bytes] of Object.entries(colors)) {
        await set(page, { background });
        await until(page, `(state) => state.look.background === "color" && String(state.look.backgroundColor) === "${bytes}"`);
      }
      await set(page, { background: "#0008" });
      await until(page, (state) => state.look.background === "transparent");
      assert.match(await page.locator("canvas").getAttribute("style"), /background: rgba\(0, 0, 0, 0\.53/);
    });

    await context.test("hotspots follow their points, and know when they are hidden", async () => {
      const flags = () => page.locator("button").evaluateAll((all) => all.map((each) => Object.keys(each.dataset).at(-1)));
      assert.deepEqual(await flags(), ["visible", "position", "visibilityAttribute"]);
      const { x, y, width, height } = await page.locator("text=Front").boundingBox();
      const under = ([left, top]) => document.querySelector("bindery-viewer").positionAndNormalFromPoint(left, top);
      const { position } = await page.evaluate(under, [x + width / 2, y + height / 2]);
      assert.ok(Math.hypot(position[0] - 0.5, position[1]) < 0.02, String(position));
      await page.evaluate("document.querySelector('button').onclick = () => heard.push('click')");
      await page.click("text=Front");
      assert.equal(await page.evaluate("heard.at(-1)"), "click");
    });

    await context.test("starts at its orbit, and keys move it within its limits and tell a screen reader", async () => {
      const orbit = ({ camera }) => [camera.azimuth, camera.elevation, camera.distance].map(Math.round);
      assert.deepEqual(orbit(await page.evaluate("viewer.state")), [30, 10, 8]);
      await page.keyboard.press("Shift+Tab");
      assert.equal(await page.locator("canvas:focus").getAttribute("aria-label"), "A tile");
      for (const key of ["ArrowRight", "ArrowDown", "+", "m"]) for (let i = 0; i < 9; i++) await page.keyboard.press(key);
      await page.evaluate("viewer.capture()");
      const state = await page.evaluate("viewer.state");
      assert.deepEqual([...orbit(state), state.measurement.enabled], [-40, 20, 6, false]);
      assert.equal(await page.textContent("[role=status]"), "Seen from the front left");
    });

    await context.test("leaves the wheel and upward swipes to the page, until it is clicked", async () => {
      await page.mouse.move(0, 450);
      await page.mouse.move(200, 300);
      await page.mouse.wheel(0, 60);
      await page.waitForFunction("scrollY === 60");
      await page.mouse.click(200, 300);
      await page.mouse.wheel(0, 200);
      await until(page, (state) => state.camera.distance > 7);
      assert.equal(await page.evaluate("scrollY"), 60);
      await touch(page, ...[300, 270, 240, 210].map((y) => [[200, y]]));
      await page.waitForFunction("scrollY > 100");
    });

    await context.test("a model that fails tells visitors no more than that, and a right one then loads", async () => {
      await set(page, { src: "absent.gltf" });
      assert.equal(await page.textContent("[part=error]:visible"), "The 3D model could not be loaded.");
      await set(page, { src: "square.gltf" });
      await loads(page, 2);
      assert.ok(await page.isHidden("[part=error]"));
    });
  }));

/** Runs in the worker. */
function countGpuObjects() {
  const made = (globalThis.made = { devices: 0, pipelines: 0, bufferBytes: 0 });
  const watch = ({ prototype }, name, note) => {
    const original = prototype[name];
    prototype[name] = function (descriptor) {
      note(this, descriptor);
      return original.call(this, descriptor);
    };
  };
  watch(GPUAdapter, "requestDevice", () => made.devices++);
  watch(GPUDevice, "createComputePipelineAsync", () => made.pipelines++);
  watch(GPUDevice, "createBuffer", (_, { size }) => (made.bufferBytes += size));
  watch(GPUBuffer, "destroy", ({ size }) => (made.bufferBytes -= size));
}

test("24 elements share a worker and a device, and those out of sight do nothing", () =>
  withPage({ ...COARSE, viewport: { width: 400, height: 300 } }, async (page) => {
    writeSquare("square");
    await page.context().route("**/worker.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `(${countGpuObjects})();${await response.text()}` });
    });
    const element = `<bindery-viewer ${CHEAP} auto-rotate style="width: 100px; height: 100px"></bindery-viewer>`;
    const grid = `<div style="display: grid; grid-template-columns: repeat(4, 1fr); row-gap: 500px">${element.repeat(24)}</div>`;
    await visit(page, withElements(grid));
    await loads(page, 4);
    const made = () => page.workers()[0].evaluate("made");
    const first = await made();
    const isLoaded = () => page.locator("bindery-viewer").evaluateAll((all) => all.map(({ loaded }) => loaded));
    assert.deepEqual(await isLoaded(), Array.from({ length: 24 }, (_, i) => i < 4));

    for (let row = 1; row < 6; row++) {
      await page.mouse.wheel(0, 600);
      await loads(page, 4 * (row + 1));
    }
    const last = await made();
    assert.deepEqual([page.workers().length, last.devices], [1, 1]);
    assert.equal(last.pipelines, first.pipelines);

    const frames = () => page.locator("bindery-viewer").evaluateAll((all) => all.map(({ viewer }) => viewer.state.frame.count));
    const before = await frames();
    await page.waitForFunction(`document.querySelector("bindery-viewer:last-child").viewer.state.frame.count > ${before[23] + 5}`);
    assert.deepEqual((await frames()).slice(0, 16), before.slice(0, 16));
    while ((await made()).bufferBytes > 2 * first.bufferBytes) {
      assert.ok((await frames())[23] < before[23] + 500, "those out of sight keep their memory");
    }
    await page.mouse.wheel(0, -3000);
    await page.waitForFunction(`document.querySelector("bindery-viewer").viewer.state.frame.count > ${before[0] + 1}`);
  }));

test("without WebGPU, or until it is dismissed, an element shows its poster and fetches nothing", () =>
  withPage({ expected: /no WebGPU/ }, async (page) => {
    await page.addInitScript(() => delete Navigator.prototype.gpu);
    const element = (more) => `<bindery-viewer ${CHEAP} poster="${POSTER}" style="height: 100px" ${more}></bindery-viewer>`;
    await visit(page, withElements(element("") + element('reveal="manual"')));
    await page.waitForFunction("heard.length > 0");
    assert.deepEqual(await page.evaluate("heard"), ["error"]);
    await page.evaluate("document.querySelector('[reveal]').dismissPoster()");
    await page.waitForFunction("heard.length === 2");
    assert.equal(await page.locator("[part=poster]:visible").count(), 2);
    assert.deepEqual([await page.locator("[part=error]:visible").count(), page.workers().length], [0, 0]);
  }));
