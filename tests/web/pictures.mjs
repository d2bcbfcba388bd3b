// <bindery-viewer> against the native program, on both back ends of the table.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { addElement, BACKGROUND, pictureOf, show, SIDE } from "./element.mjs";
import {
  gpuCrashes,
  modelPath,
  psnr,
  renderNatively,
  scratch,
  site,
  withModels,
  withPage,
  writeSquare,
} from "./harness.mjs";

// SwiftShader's hardware rasteriser snaps vertices to 1/16 pixel, and the native program's to 1/256.
const LEAST_DB = 34;

// Between them: PNG, JPEG, WebP, KTX2, Draco, meshopt, skins, separate files, masks, blending, and normals that
// point at the edges of the environment's cube.
const MODELS = [
  "Box With Spaces/Box With Spaces.gltf",
  "BoxWebP/box-textured-separate.gltf",
  "CesiumMan/CesiumMan.glb",
  "DamagedHelmet/DamagedHelmet.glb",
  "AnisotropyBarnLamp-KTX2-Basisu/AnisotropyBarnLamp.gltf",
  "AlphaBlendModeTest/AlphaBlendModeTest.glb",
  "RiggedSimple-Draco/RiggedSimple.gltf",
  "MeshoptEXT/meshopt-no-fallback.gltf",
  "SimpleInstancing/SimpleInstancing.glb",
  "TextureTransformTest/TextureTransformTest.gltf",
];

const natives = new Map();
function nativePicture(file) {
  if (!natives.has(file))
    natives.set(file, renderNatively(file, "--size", `${SIDE}x${SIDE}`, "--background", BACKGROUND));
  return natives.get(file);
}

async function expectNativePicture(context, page, src, file) {
  const before = await pictureOf(page);
  await show(page, src);
  const decibels = await psnr(page, await pictureOf(page), nativePicture(file));
  context.diagnostic(`${path.basename(file)}: ${decibels.toFixed(1)} dB`);
  assert.ok(decibels >= LEAST_DB, `${file} agrees to ${decibels} dB`);
  assert.ok((await psnr(page, before, nativePicture(file))) < LEAST_DB, "the earlier picture would have passed too");
}

/** Counts the worker's calls on real tables. */
async function countTableUpdates(page) {
  await page.evaluate(() => globalThis.viewer.ready);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const { prototype } = globalThis.GPUResourceTable;
    const { update } = prototype;
    globalThis.updates = 0;
    prototype.update = function (...parameters) {
      globalThis.updates++;
      return update.apply(this, parameters);
    };
  });
  return () => worker.evaluate(() => globalThis.updates);
}

const BACK_ENDS = {
  // SwiftShader has the real table but gets per-pixel indices wrong, which the start-up test must find.
  "the arrays back end, chosen by the start-up test": [{}, { table: "arrays", raster: "compute" }],
  "a real GPUResourceTable": [
    { table: "native", raster: "hardware" },
    { table: "native", raster: "hardware" },
  ],
};

for (const [name, [attributes, expected]] of Object.entries(BACK_ENDS)) {
  test(`ten models match the native program on ${name}`, withModels, (context) =>
    withPage({}, async (page) => {
      await addElement(page, attributes);
      const updates = await countTableUpdates(page);
      for (const model of MODELS) await expectNativePicture(context, page, `/models/${model}`, modelPath(model));
      const { table, raster, hasResourceTable, perPixelIndices } = await page.evaluate("viewer.state.renderer");
      assert.deepEqual({ table, raster }, expected);
      assert.deepEqual({ hasResourceTable, perPixelIndices }, { hasResourceTable: true, perPixelIndices: false });
      assert.equal((await updates()) > 0, table === "native");
    }),
  );
}

test("the table is real under its standard name too, and a model opens at one of its cameras", (context) =>
  withPage({}, async (page) => {
    const scripts = [path.join(import.meta.dirname, "standard_names.js"), path.join(site, "worker.js")];
    const body = scripts.map((file) => fs.readFileSync(file, "utf8")).join("");
    await page.context().route("**/worker.js", (route) => route.fulfill({ body, contentType: "text/javascript" }));
    await addElement(page, { table: "native", environment: "none" });
    await page.evaluate("viewer.ready");
    fs.copyFileSync(path.join(import.meta.dirname, "ramp.avif"), path.join(scratch, "ramp.avif"));
    const [file] = writeSquare("seen", {
      image: "ramp.avif",
      cameras: [{ name: "Near", type: "perspective", perspective: { yfov: 1, znear: 0.1 } }],
      nodes: [{ mesh: 0 }, { camera: 0, translation: [0, 0, 1] }],
      scenes: [{ nodes: [0, 1] }],
    });
    await page.evaluate("viewer.open('/scratch/seen.gltf', {camera: 'Near'})");
    const native = renderNatively(file, "--size", `${SIDE}x${SIDE}`, "--camera", "0");
    const decibels = await psnr(page, await pictureOf(page), native);
    context.diagnostic(`${decibels.toFixed(1)} dB`);
    assert.ok(decibels >= LEAST_DB);
    assert.equal(await page.evaluate("viewer.state.frame.count"), 1);
    assert.equal(await page.evaluate("viewer.state.renderer.table"), "native");
    assert.ok(await page.workers()[0].evaluate("globalThis.hasStandardNames"));

    await context.test("and the browser's GPU process outlives the viewer", async () => {
      const before = await gpuCrashes(page);
      await Promise.all([page.workers()[0].waitForEvent("close"), page.evaluate("viewer.destroy()")]);
      assert.equal(await gpuCrashes(page), before);
    });
  }));

test("on core WebGPU", (context) =>
  withPage({}, async (page) => {
    const fetched = new Set();
    page.context().on("request", (request) => fetched.add(path.basename(request.url())));
    await addElement(page, { limits: "core" });

    await context.test("AVIF, and the colour of clear texels, come through the browser's decoders", async () => {
      for (const image of ["ramp.avif", "clear.webp"]) {
        fs.copyFileSync(path.join(import.meta.dirname, image), path.join(scratch, image));
        await expectNativePicture(context, page, `/scratch/${image}.gltf`, writeSquare(image, { image })[0]);
      }
      const { table, hasResourceTable } = await page.evaluate("viewer.state.renderer");
      assert.deepEqual({ table, hasResourceTable }, { table: "arrays", hasResourceTable: false });
    });

    await context.test("a model without codecs takes three files of at most 700 KB under gzip", () => {
      const ours = fs.readdirSync(site).filter((file) => fetched.has(file) && file !== "icon.svg");
      assert.deepEqual(ours.sort(), ["bindery.js", "bindery.wasm", "worker.js"]);
      const bytes = ours.reduce((sum, file) => sum + gzipSync(fs.readFileSync(path.join(site, file))).length, 0);
      context.diagnostic(`${bytes} bytes under gzip`);
      assert.ok(bytes <= 700_000, `${bytes} bytes`);
    });

    await context.test("a frame's commands and uploads are the same for 1,200 and for 6,000 objects", async () => {
      const costs = [];
      // Fewer than a thousand take fewer still, as nothing is culled by occlusion.
      for (const count of [1200, 6000]) {
        const nodes = Array.from({ length: count }, (_, i) => ({ mesh: 0, translation: [3 * (i % 50), 0.06 * i, 0] }));
        writeSquare(`many${count}`, { nodes, scenes: [{ nodes: [...nodes.keys()] }] });
        await show(page, `/scratch/many${count}.gltf`);
        for (const z of [200, 201, 202, 203])
          await page.evaluate(`viewer.lookAt({eye: [70, 60, ${z}], target: [70, 60, 0]})`);
        const { draws, bindGroupsCreated, bindGroupSets, uploadBytes } = await page.evaluate("viewer.state.frame");
        costs.push({ draws, bindGroupsCreated, bindGroupSets, uploadBytes });
      }
      assert.deepEqual(costs[1], costs[0]);
      assert.ok(costs[0].draws > 0 && costs[0].bindGroupsCreated === 0);
    });

    await context.test("a node is found, moved and hidden, and wrong arguments are refused by name", async () => {
      writeSquare("square");
      await show(page, "/scratch/square.gltf");
      const middles = await page.evaluate(async () => {
        const { viewer } = globalThis;
        const middle = async () => {
          const { data, width, height } = await viewer.capture();
          return data[4 * (width * (height / 2) + width / 2)];
        };
        const { index } = await viewer.node("Square");
        const found = [await middle()];
        for (const values of [{ translation: [5, 0, 0] }, { translation: [0, 0, 0] }, { visible: false }]) {
          await viewer.setNode(index, values);
          found.push(await middle());
        }
        return found;
      });
      assert.deepEqual(
        middles.map((red) => red === 0x20),
        [false, true, false, true],
      );
      await assert.rejects(page.evaluate("viewer.node('Circle')"), /Circle/);
      await assert.rejects(page.evaluate("viewer.setNode(7, {visible: true})"), /node: found 7, expected the index/);
      await assert.rejects(
        page.evaluate("viewer.setLook({toneMap: 'vivid'})"),
        /toneMap: found "vivid", expected one of/,
      );
      await assert.rejects(page.evaluate("viewer.setRenderer({table: 'native'})"), /native/);
    });
  }));

test("the example draws one picture bindful and bindless, on a real table", () =>
  withPage({ viewport: { width: 1200, height: 800 } }, async (page) => {
    await page.goto("bindless.html");
    await page.waitForSelector("body[data-done], #failure:visible");
    assert.equal(await page.textContent("#failure"), "");
    assert.equal(await page.textContent("#table"), "a real GPUResourceTable");
    assert.match(await page.textContent("#bindful output"), /50 groups set/);
    assert.match(await page.textContent("#bindless-group output"), /26 groups set/);
    await page.addStyleTag({ content: "figure, .figures { display: contents } canvas { display: block; width: 512px }" });
    await page.addStyleTag({ content: "main > :not(.figures), figcaption { display: none }" });
    const pictures = [];
    for (const id of ["bindful", "bindless-group"]) pictures.push(await page.locator(`#${id} canvas`).screenshot());
    assert.ok((await psnr(page, ...pictures)) >= 50);
    assert.ok(pictures[0].length > 10_000, "the picture is not blank");
  }));
