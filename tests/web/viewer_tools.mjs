// The site's tools for looking at a model: measurements, sections, the view cube, materials, photos and links.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import * as harness from "./harness.mjs";

const { downloadBy, drawn, psnr, screenshot, showTab, until } = harness;
const MARKER = [255, 176, 46];

/** Where the page shows a point of the world, for a camera that looks along -Z. */
async function placeOf(page, [x, y]) {
  await page.evaluate("viewer.capture()");
  const { eye, fov } = await page.evaluate("viewer.state.camera");
  const box = await page.locator("main > canvas").boundingBox();
  const scale = box.height / 2 / Math.tan((fov * Math.PI) / 360) / eye[2];
  return [box.x + box.width / 2 + (x - eye[0]) * scale, box.y + box.height / 2 - (y - eye[1]) * scale];
}

/** Its width, its height, and how many of its pixels have the colour. */
function measurePhoto(page, file, color) {
  const measure = async ([bytes, wanted]) => {
    const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const sheet = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    sheet.drawImage(bitmap, 0, 0);
    const { data } = sheet.getImageData(0, 0, bitmap.width, bitmap.height);
    const count = data.filter((_, i) => i % 4 === 0 && wanted.every((byte, channel) => data[i + channel] === byte)).length;
    return [bitmap.width, bitmap.height, count];
  };
  return page.evaluate(measure, [[...fs.readFileSync(file)], color]);
}

test("the viewer's tools", (context) =>
  harness.withPage({ ...harness.COARSE, viewport: { width: 1000, height: 500 } }, async (page) => {
    fs.copyFileSync(`${import.meta.dirname}/ramp.avif`, `${harness.scratch}/ramp.avif`);
    harness.writeSquare("tools", { image: "ramp.avif", extensionsUsed: ["KHR_materials_unlit", "ACME_unknown"] });
    await page.goto("?model=scratch/tools.gltf&samples=1");
    await drawn(page);

    await context.test("the view cube looks from a side", async () => {
      await page.click("#cube [data-side=front]");
      await until(page, ({ camera }) => Math.abs(camera.azimuth) + Math.abs(camera.elevation) < 1e-3);
    });

    await context.test("measurements snap to corners and edges, but not to a diagonal, and keep one unit", async () => {
      await page.click("#measure");
      for (const point of [[-0.98, 0.98], [1.01, 1.01], [0.98, 0.5], [0.01, -0.02]]) {
        await page.mouse.click(...(await placeOf(page, point)));
      }
      const [first, second] = (await until(page, (state) => state.measurement.all.length === 2)).measurement.all;
      assert.deepEqual(first.points, [[-1, 1, 0], [1, 1, 0]]);
      assert.deepEqual(first.texts, ["2.000 m", "2.000 m", "0.000 m", "0.000 m"]);
      const [onEdge, onFace] = second.points;
      assert.ok(onEdge[0] === 1 && Math.abs(onEdge[1] - 0.5) < 0.02, String(onEdge));
      assert.ok(Math.abs(onFace[0] + onFace[1]) > 0.002, String(onFace));
      assert.deepEqual(await page.locator("#marks text").allTextContents(), [first.texts[0], second.texts[0]]);
      await page.click("#measurement-list li:last-child button");
      await until(page, (state) => state.measurement.all.length === 1);
    });

    await context.test("a photo has the size that is asked for, and the measurement", async () => {
      const before = await screenshot(page);
      await page.click("#photo");
      await page.fill("#photo-width", "300");
      await page.fill("#photo-height", "700");
      const [width, height, marked] = await measurePhoto(page, await downloadBy(page, "#take-photo"), MARKER);
      assert.deepEqual([width, height], [300, 700]);
      assert.ok(marked > 500, `${marked} pixels are marked`);
      await harness.expectSame(page, before, await screenshot(page));
    });

    await context.test("the file's warnings, and its materials with their textures, are listed", async () => {
      await page.click("#warning-chip");
      assert.match(await page.innerText("#warnings"), /ACME_unknown/);
      await showTab(page, "material");
      assert.match(await page.textContent("#textures figcaption"), /^Base colour, \d+ x \d+$/);
      assert.match(await page.textContent("#material-properties"), /Unlityes/);
    });

    await context.test("a plane is dragged by its handle, and by its slider", async () => {
      await showTab(page, "cut");
      await page.click("[data-cut=x]");
      const { camera } = await until(page, (state) => state.section.planes.length === 1);
      await page.mouse.move(...(await placeOf(page, [0, 0])));
      await page.mouse.down();
      await page.mouse.move(...(await placeOf(page, [0.5, 0])), { steps: 4 });
      await page.mouse.up();
      const moved = await until(page, (state) => Math.abs(state.section.planes[0].point[0] - 0.5) < 0.02);
      assert.deepEqual(moved.camera.eye, camera.eye);
      await page.fill(".cut input", "0.25");
      await until(page, (state) => state.section.planes[0].point[0] === -0.5);
    });

    await context.test("a panel is resized by the pointer and by keys, and folds", async () => {
      const width = async () => (await page.locator("#settings").boundingBox()).width;
      const { x } = await page.locator("#settings").boundingBox();
      const before = await width();
      await page.mouse.move(x, 300);
      await page.mouse.down();
      await page.mouse.move(x - 60, 300, { steps: 2 });
      await page.mouse.up();
      await page.press("#settings .splitter", "ArrowRight");
      assert.equal(await width(), before + 36);
      await page.click("[aria-label='Fold the settings']");
      assert.equal((await page.locator("main > canvas").boundingBox()).width, 1000);
    });

    await context.test("a link carries the view", async () => {
      await page.keyboard.press("ArrowLeft");
      await until(page, ({ camera }) => Math.abs(camera.azimuth - 10) < 0.01);
      await page.evaluate("viewer.capture()");
      const shown = await screenshot(page);
      await page.click("#share");
      await page.waitForSelector("#sharing[open]");
      const link = await page.inputValue("#link");
      await page.goto("about:blank");
      await page.goto(link);
      await until(page, (state) => state.measurement.all.length === 1);
      assert.ok((await psnr(page, shown, await screenshot(page))) > 45);

      await page.goto("about:blank");
      await page.goto(link.slice(0, -9));
      await page.locator(".notice.error", { hasText: "The link holds no view" }).waitFor();
      await until(page, (state) => state.model?.name === "tools.gltf");
    });

    await context.test("the page goes to full screen and back", async () => {
      for (const isFull of [true, false]) {
        await page.click("#full-screen");
        await page.waitForFunction(`Boolean(document.fullscreenElement) === ${isFull}`);
      }
    });

    await context.test("an animation plays when its model opens", async () => {
      await harness.chooseFiles(page, harness.writeAnimatedSquare("moving"));
      await until(page, (state) => state.model.name === "moving.gltf" && state.playback.playing);
    });
  }));
