// Settings: by name in the module, as the element's attributes, and as a view that is saved from the site.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ATTRIBUTES } from "../../web/src/settings.js";
import { addElement, BACKGROUND, pictureOf, show, SIDE } from "./element.mjs";
import {
  COARSE,
  chooseFiles,
  downloadBy,
  drawn,
  psnr,
  renderNatively,
  root,
  scratch,
  screenshot,
  showTab,
  until,
  withPage,
  writeAnimatedSquare,
  writeBlocks,
} from "./harness.mjs";

const LEAST_DB = 40;
const SHELL_TEXT = `it's "$(touch ran)" \`touch ran\`; $HOME!`;

async function expectAlike(page, first, second) {
  const decibels = await psnr(page, first, second);
  assert.ok(decibels >= LEAST_DB, `the pictures agree to ${decibels} dB`);
}

test("settings in the module and on the element", (context) =>
  withPage({ expected: /edge-width: found/ }, async (page) => {
    const file = writeBlocks("blocks");
    const attributes = { eye: "3,2,6", fov: "30", "tone-map": "agx", color: "Pump 1=#ff0000|#3=#00ff00", section: "y" };
    await addElement(page, attributes);
    await show(page, "/scratch/blocks.gltf");
    const configure = (settings) => page.evaluate((given) => globalThis.viewer.configure(given), settings);
    const saved = async (options) => {
      const view = await page.evaluate((given) => globalThis.viewer.saveView(given), options);
      return JSON.parse(view.file).settings;
    };

    await context.test("attributes give the picture that the same options give", async () => {
      const camera = ["--eye=3,2,6", "--fov=30", `--size=${SIDE}x${SIDE}`];
      const look = ["--tonemap=agx", "--color=Pump 1=#ff0000", "--color=#3=#00ff00", "--section=y"];
      const native = renderNatively(file, ...camera, ...look, "--background", BACKGROUND);
      await expectAlike(page, await pictureOf(page), native);
      const observed = await page.evaluate("customElements.get('bindery-viewer').observedAttributes");
      assert.ok(Object.keys(ATTRIBUTES).every((name) => observed.includes(name)));
    });

    await context.test("a removed attribute is the default again, and a wrong one is reported", async () => {
      await page.locator("bindery-viewer").evaluate((element) => element.removeAttribute("tone-map"));
      await until(page, (state) => state.look.toneMap === "neutral");
      const warned = page.context().waitForEvent("console");
      await page.locator("bindery-viewer").evaluate((element) => element.setAttribute("edge-width", "wide"));
      assert.match((await warned).text(), /edge-width: found "wide", expected a number/);
    });

    await context.test("configure takes values, text and null, and a refusal changes nothing", async () => {
      await configure({ hide: ["Roof"], exposure: "2", color: null, section: null });
      const before = await saved();
      assert.deepEqual([before.hide, before.exposure, before.color, before.section], [["Roof"], 2, undefined, undefined]);
      await assert.rejects(configure({ exposure: 3, hide: "Valve" }), /"Valve" matches no node/);
      await assert.rejects(configure({ exposure: 3, edgeWidth: 2 }), /there is no setting "edgeWidth"/);
      assert.deepEqual(await saved(), before);
    });

    await context.test("a refitted view keeps only the camera's direction", async () => {
      await configure({ eye: [4, 0, 4], target: [0, 0, 0] });
      const { azimuth, elevation = 0, eye } = await saved({ refit: true });
      assert.deepEqual([Math.round(azimuth), Math.round(elevation), eye], [45, 0, undefined]);
    });

    await context.test("the typed calls change the same settings", async () => {
      await page.evaluate(`Promise.all([
        viewer.setLook({ background: "color", backgroundColor: [255, 0, 16], shadows: false, ghostOpacity: 0.5 }),
        viewer.setLens({ orthographic: true }), viewer.setTrace({ samples: 9, seed: 3 })])`);
      const now = await saved();
      assert.deepEqual([now.background, now.shadows, now["ghost-opacity"], now.ortho], ["#ff0010", false, 0.5, true]);
      assert.deepEqual(await page.evaluate("viewer.state.trace"), { enabled: false, samples: 9, denoise: true, adaptive: true, aperture: 0, focus: "auto", seed: 3 });
    });
  }));

test("the element's pose and camera", () =>
  withPage({}, async (page) => {
    writeAnimatedSquare("posed");
    await addElement(page, { environment: "none", animation: "Run", time: "0.5", variant: "Blue", camera: "Far" });
    await show(page, "/scratch/posed.gltf");
    const { playback, variant, camera } = await page.evaluate("viewer.state");
    assert.deepEqual([playback.animation, playback.time, playback.playing], [1, 0.5, false]);
    assert.deepEqual([variant, camera.index, camera.eye], [1, 0, [0, 0, 9]]);

    await page.locator("bindery-viewer").evaluate((element) => {
      element.setAttribute("animation", "0");
      element.setAttribute("autoplay", "");
      element.removeAttribute("variant");
      element.removeAttribute("camera");
    });
    const later = await until(page, (state) => state.playback.playing);
    assert.deepEqual([later.playback.animation, later.variant, later.camera.index], [0, null, null]);
  }));

test("a view that is set up on the site", (context) =>
  withPage({ ...COARSE, permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    const nodes = [SHELL_TEXT, "Twin", "Twin"].map((name, x) => ({ name, mesh: 0, translation: [1.5 * x, 0, 0] }));
    const file = writeBlocks(SHELL_TEXT, { nodes, scenes: [{ nodes: [0, 1, 2] }] });
    await page.goto(`?model=${encodeURIComponent(`scratch/${encodeURIComponent(SHELL_TEXT)}.gltf`)}`);
    const first = await drawn(page);

    await page.click(".tools [data-panel=parts]");
    await page.click(".row:nth-child(1) [title=Hide]");
    await page.click(".row:nth-child(3) .label");
    await showTab(page, "light");
    await page.selectOption("[data-setting=background] select", "colour");
    await showTab(page, "view");
    assert.ok(await page.isHidden("[data-setting=edge-width]"));
    await page.click("[data-setting=edges] input");
    await page.fill("[data-setting=edge-width] input", "3");
    await page.dragAndDrop("main > canvas", "main > canvas", { targetPosition: { x: 250, y: 270 } });
    await until(page, `(state) => state.camera.eye[1] > ${first.camera.eye[1]} && state.look.edgeWidth === 3`);
    await page.evaluate("viewer.capture()");
    const shown = await screenshot(page);
    await page.click("#share");
    const settingsFile = path.join(scratch, "view.json");

    await context.test("is saved as a file that draws the same picture", async () => {
      await downloadBy(page, "#save-view");
      const { hide, highlight } = JSON.parse(fs.readFileSync(settingsFile, "utf8")).settings;
      assert.deepEqual([hide, highlight], [[SHELL_TEXT], ["#2"]]);
      await expectAlike(page, shown, renderNatively(file, "--settings", settingsFile));
    });

    await context.test("is copied as a command, in which names stay text", async () => {
      await page.click("#copy-command");
      await page.waitForSelector("#copy-command:text('Copied')");
      const env = { ...process.env, PATH: `${path.join(root, "build/bin")}:${process.env.PATH}` };
      const command = await page.evaluate("navigator.clipboard.readText()");
      execFileSync("sh", ["-c", command], { cwd: scratch, env, stdio: "pipe" });
      assert.ok(!fs.existsSync(path.join(scratch, "ran")));
      await expectAlike(page, shown, fs.readFileSync(path.join(scratch, "view.png")));
    });

    await context.test("comes back when its file is opened", async () => {
      await page.keyboard.press("Escape");
      await page.keyboard.press("u");
      await page.click("#view-tab [data-side=top]");
      await until(page, (state) => !state.hidesAny);
      await chooseFiles(page, [settingsFile]);
      await until(page, (state) => state.hidesAny);
      await expectAlike(page, shown, await screenshot(page));
    });
  }));
