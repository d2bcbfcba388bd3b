// The site's viewer, used as a person would: opening files, the tree and the keys.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import * as harness from "./harness.mjs";

const { chooseFiles, dragIn, drawn, expectSame, psnr, scratch, screenshot, showTab, touch, until, withPage, writeSquare } = harness;
const MARKUP = '<img src=x onerror="document.body.remove()">';
const distance = (state) => Math.hypot(...state.camera.eye);
const shows = (page, ...names) => until(page, `(state) => String(state.models.map(({ name }) => name).sort()) === "${names}"`);
const focused = (page) => page.evaluate(() => document.activeElement.id);

async function expectError(page, pattern) {
  await page.locator(".notice.error", { hasText: pattern }).waitFor();
  await page.click(".notice.error button");
  await page.locator(".notice.error").waitFor({ state: "detached" });
}

test("the viewer", (context) =>
  withPage({ ...harness.COARSE, hasTouch: true, expected: /404 \(Not Found\)/ }, async (page) => {
    writeSquare("named", { nodes: [{ name: MARKUP, mesh: 0, extras: { [MARKUP]: MARKUP } }] });
    await page.goto("?model=scratch/named.gltf&samples=1");
    await drawn(page);

    await context.test("orbits with one finger and zooms with two", async () => {
      const before = await drawn(page);
      await touch(page, [[450, 280]], [[420, 280]], [[400, 280]]);
      const turned = await until(page, `(state) => state.camera.eye[0] > ${before.camera.eye[0] + 1}`);
      assert.ok(Math.abs(distance(turned) - distance(before)) < 1e-3);
      await touch(
        page,
        [
          [430, 274],
          [470, 274],
        ],
        [
          [410, 274],
          [490, 274],
        ],
      );
      const zoomed = await until(page, `(state) => Math.hypot(...state.camera.eye) < ${0.6 * distance(before)}`);
      assert.ok(distance(zoomed) > 0.4 * distance(before));
    });

    await context.test("selects by a click, shows names as text, and hides from the tree", async () => {
      await page.keyboard.press("Home");
      await page.click("main > canvas");
      await page.click("#selection-chip");
      assert.equal(await page.textContent(".row .label"), MARKUP);
      assert.equal(await page.textContent("#properties:has(dd)"), MARKUP + MARKUP);
      assert.equal(await page.locator("#parts img").count(), 0);
      await page.evaluate("viewer.capture()");
      const whole = await screenshot(page);
      await page.click(".row[aria-selected=true] [title=Hide]");
      await until(page, (state) => state.hidesAny);
      assert.ok((await psnr(page, whole, await screenshot(page))) < 20);
      await page.click("#show-all");
      await until(page, (state) => !state.hidesAny);
      await expectSame(page, whole, await screenshot(page));
    });

    await context.test("keeps its shortcuts after a slider or a checkbox has had the focus", async () => {
      await showTab(page, "view");
      for (const [i, control] of ["[data-setting=fov] input", "[data-setting=upright] input"].entries()) {
        await page.click(control);
        await page.keyboard.press("v");
        await until(page, `(state) => state.flies === ${i === 0}`);
      }
      await page.focus("[data-setting=fov] input");
      const { camera } = await drawn(page);
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("m");
      const after = await until(page, `(state) => state.measurement.enabled && state.camera.fov > ${camera.fov}`);
      assert.ok(Math.abs(after.camera.azimuth - camera.azimuth) < 1e-3, "the arrow was the slider's alone");
      await page.keyboard.press("Escape");
    });

    await context.test("offers to take a drag all the way in, and opens the drop", async () => {
      await page.evaluate("steps = []; viewer.addEventListener('progress', () => steps.push(viewer.progress?.step))");
      assert.deepEqual(await dragIn(page, writeSquare("dropped").reverse()), Array(6).fill(true));
      await shows(page, "dropped.gltf");
      assert.deepEqual(await page.evaluate("steps"), ["downloading", "decoding", "reading", "uploading", undefined]);
      assert.equal(await page.locator(".dropping").count(), 0);
    });

    await context.test("shows every model that is chosen, added or dropped", async () => {
      const [a, b, c, d] = ["a", "b", "c", "d"].map((name) => writeSquare(name));
      await chooseFiles(page, [...a, ...b]);
      await shows(page, "a.gltf", "b.gltf");
      await chooseFiles(page, [...c, ...d], "#add");
      await shows(page, "a.gltf", "b.gltf", "c.gltf", "d.gltf");
      await dragIn(page, [...b, ...c]);
      await shows(page, "b.gltf", "c.gltf");
      await dragIn(page, a, { shift: true });
      await showTab(page, "model");
      await page.click("[aria-label='Remove b.gltf']");
      await page.click("[aria-label='Remove a.gltf']");
      await shows(page, "c.gltf");

      const folder = fs.mkdtempSync(path.join(scratch, "folder"));
      for (const file of [...a, ...d]) fs.copyFileSync(file, path.join(folder, path.basename(file)));
      fs.writeFileSync(path.join(folder, "d.zip"), "");
      await dragIn(page, [folder]);
      await page.locator(".notice", { hasText: /Not opened: .*d\.zip/ }).waitFor();
      await shows(page, "a.gltf", "d.gltf");
    });

    await context.test("lets a download finish when a panorama is opened, which can be chosen again", async () => {
      writeSquare("slow");
      const release = await harness.holdBack(page, "**/slow.gltf");
      await page.click("#open");
      await page.fill("#url", "scratch/slow.gltf");
      await page.keyboard.press("Enter");
      await dragIn(page, [harness.writePanorama("red.hdr")]);
      await page.waitForFunction("viewer.state.panorama === 'red.hdr'");
      release();
      assert.equal((await shows(page, "slow.gltf")).look.environment, "panorama");
      await page.waitForURL(/model=scratch%2Fslow\.gltf/);

      await showTab(page, "light");
      for (const [label, environment] of [["studio", "studio"], ["red.hdr", "panorama"]]) {
        await page.selectOption("[data-setting=env] select", { label });
        await until(page, `(state) => state.look.environment === "${environment}"`);
      }
    });

    await context.test("counts the triangles of every instance, and names the table only in the statistics", async () => {
      const nodes = Array.from({ length: 36 }, (_, i) => ({ name: `Door ${i}`, mesh: 0, translation: [3 * i, 0, 0] }));
      nodes.push({ name: "Storey", children: [...nodes.keys()] });
      await chooseFiles(page, writeSquare("doors", { nodes, scenes: [{ nodes: [36] }] }));
      await shows(page, "doors.gltf");
      await showTab(page, "model");
      assert.match(await page.textContent("#facts"), /^Triangles72Nodes37/);
      assert.doesNotMatch(await page.innerText("body"), /Table/);
      await page.click("#stats summary");
      await page.locator("#stats dl", { hasText: "Tablearrays" }).waitFor();
    });

    await context.test("has a tree that keeps the focus, and is one stop for Tab", async () => {
      await page.keyboard.press("Control+f");
      await page.keyboard.type("door");
      await page.locator("#select-matches", { hasText: "36" }).waitFor();
      for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
      await until(page, (state) => state.selection === 2);
      assert.equal(await focused(page), "tree");
      await page.keyboard.press("End");
      await page.locator(".row.active[aria-selected=true]", { hasText: "Door 35" }).waitFor();
      await page.keyboard.press("Tab");
      assert.equal(await focused(page), "isolate");
      await page.keyboard.press("Enter");
      await until(page, (state) => state.hidesAny);

      await page.fill("#search", "");
      await page.click(".row:has-text('Storey') .label");
      await page.keyboard.press("ArrowLeft");
      await page.waitForFunction(() => document.querySelectorAll(".row").length === 1);
      for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
      await until(page, (state) => state.selection === 0);
      await page.keyboard.press("ArrowLeft");
      await until(page, (state) => state.selection === 36);
      await chooseFiles(page, writeSquare("picked"));
      await shows(page, "picked.gltf");
    });

    await context.test("shows what is wrong with a broken file, and keeps the model", async () => {
      const before = await screenshot(page);
      await dragIn(page, writeSquare("broken", { nodes: [{ mesh: 9 }] }));
      await expectError(page, /^broken\.gltf: \/nodes\/0\/mesh: found 9/);
      await dragIn(page, [writeSquare("alone")[0]]);
      await expectError(page, /"alone\.bin".*not among the files that were opened/);

      const open = (name) => page.evaluate(`viewer.open("scratch/${name}.gltf")`);
      await assert.rejects(open("absent"), /the server answered 404/);
      writeSquare("escapes", { buffers: [{ uri: "../icon.svg", byteLength: 80 }] });
      await assert.rejects(open("escapes"), /outside the model's folder; the option assetRoot/);
      assert.equal(await page.textContent("#name"), "picked.gltf");
      await expectSame(page, before, await screenshot(page));
    });
  }));

test("a browser without WebGPU is told so", () =>
  withPage({}, async (page) => {
    await page.addInitScript(() => delete Navigator.prototype.gpu);
    for (const address of ["./", "graffiti.html", "bindless.html"]) {
      await page.goto(address);
      assert.match(await page.locator(".notice.error:visible").textContent(), /^This browser has no WebGPU/);
    }
  }));
