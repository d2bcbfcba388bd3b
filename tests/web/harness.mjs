// A browser, the built site on localhost, and the native program to compare with.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { launch } from "../../web/chromium.mjs";
import { psnr } from "../../web/psnr.mjs";
import { serve } from "../../web/server.mjs";

export { psnr };
export const root = path.resolve(import.meta.dirname, "../..");
export const site = path.join(root, "build/web");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "bindery-web-"));
const models = path.join(process.env.BINDERY_TEST_DATA ?? path.join(root, "../shared/data"), "models");
if (process.env.BINDERY_TEST_DATA !== undefined && !fs.existsSync(models)) throw Error(`no models in ${models}`);
/** Options for a test that needs the public models. */
export const withModels = { skip: !fs.existsSync(models) && `there are no models in ${models}` };
export const modelPath = (name) => path.join(models, name);

// The machine may have no emoji font of its own.
const fonts = path.join(scratch, "fonts.conf");
const fontFolders = `<dir>${fs.realpathSync(path.join(root, ".env/fonts"))}</dir><cachedir>${scratch}</cachedir>`;
fs.writeFileSync(fonts, `<fontconfig>${fontFolders}</fontconfig>`);

const server = await serve({
  "/": site,
  "/tests/": import.meta.dirname,
  "/models/": models,
  "/scratch/": scratch,
});
const browser = await launch({ env: { FONTCONFIG_FILE: fonts } });
export const { url } = server;
/** The site again, as a CDN would serve it. */
export const cdn = await serve({ "/": site }, 0, { "Access-Control-Allow-Origin": "*" });

after(async () => {
  await browser.close();
  server.close();
  cdn.close();
  fs.rmSync(scratch, { recursive: true });
});

/**
 * Runs `use` on a page with storage of its own. Whatever reaches the console fails the test, WebGPU's validation errors
 * included, unless `expected` matches it.
 */
export async function withPage({ expected, ...options }, use) {
  const context = await browser.newContext({ viewport: { width: 900, height: 500 }, baseURL: url, ...options });
  context.setDefaultTimeout(Number(process.env.BINDERY_TEST_TIMEOUT_MS ?? 120_000));
  const complaints = [];
  context.on("console", (message) => complaints.push(message.text()));
  context.on("weberror", (failure) => complaints.push(failure.error().stack));
  try {
    await use(await context.newPage());
  } finally {
    await context.close();
  }
  const isExpected = (text) => expected?.test(text) || /GPU stall due to ReadPixels/.test(text);
  assert.deepEqual(
    complaints.filter((text) => !isExpected(text)),
    [],
  );
}

/** Options for a page whose canvas has a quarter of the pixels, which SwiftShader draws that much sooner. */
export const COARSE = { deviceScaleFactor: 0.5 };

/** How often the browser's GPU process has crashed, once it has done all that `page` has asked of it. */
export async function gpuCrashes(page) {
  await page.evaluate(async () => (await (await navigator.gpu.requestAdapter()).requestDevice()).destroy());
  const session = await browser.newBrowserCDPSession();
  return (await session.send("SystemInfo.getInfo")).gpu.auxAttributes.processCrashCount;
}

/** Waits until the page's view, which is a global, has a state that `test` accepts. Returns that state. */
export async function until(page, test) {
  const view = "(globalThis.viewer ?? globalThis.graffiti)";
  await page.waitForFunction(`${view}?.failure || (${view}?.state && !${view}.progress && (${test})(${view}.state))`);
  assert.equal(await page.evaluate(`${view}.failure?.message`), undefined);
  return page.evaluate(`${view}.state`);
}

export const drawn = (page) => until(page, (state) => state.frame.count > 0 || state.notices.length > 0);

/** Runs `bindery render` and returns the PNG. */
export function renderNatively(...options) {
  const picture = path.join(scratch, "native.png");
  execFileSync(path.join(root, "build/bin/bindery"), ["render", ...options, "-o", picture], { stdio: "pipe" });
  return fs.readFileSync(picture);
}

/** Not to the byte, as a screenshot also holds the page's own background. */
export async function expectSame(page, first, second) {
  const decibels = await psnr(page, first, second);
  assert.ok(decibels >= 55, `the pictures agree to ${decibels} dB`);
}

/** What the page's canvas shows, without the controls over it. */
export function screenshot(page) {
  return page.locator("main > canvas").screenshot({ style: "main > :not(canvas) { visibility: hidden; } canvas { outline: 0 !important; }" });
}

/** Writes NAME.gltf and NAME.bin, an unlit square two metres wide that faces +Z, and returns their paths. */
export function writeSquare(name, { node = "Square", image, ...more } = {}) {
  const corners = new Float32Array([-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0]);
  const paint = image ? { baseColorTexture: { index: 0 } } : { baseColorFactor: [0.6, 0.6, 0.6, 1] };
  const gltf = {
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_materials_unlit"],
    scenes: [{ nodes: [0] }],
    nodes: [{ name: node, mesh: 0 }],
    meshes: [{ primitives: [{ mode: 5, attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: paint, extensions: { KHR_materials_unlit: {} } }],
    ...(image && { textures: [{ source: 0 }], images: [{ uri: image }] }),
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: "VEC3", min: [-1, -1, 0], max: [1, 1, 0] },
      { bufferView: 0, byteOffset: 48, componentType: 5126, count: 4, type: "VEC2" },
    ],
    bufferViews: [{ buffer: 0, byteLength: corners.byteLength }],
    buffers: [{ uri: `${name}.bin`, byteLength: corners.byteLength }],
    ...more,
  };
  const paths = [".gltf", ".bin"].map((extension) => path.join(scratch, name + extension));
  fs.writeFileSync(paths[0], JSON.stringify(gltf));
  fs.writeFileSync(paths[1], corners);
  return paths;
}

/** The same, with the animations Walk and Run, the variants Red and Blue, and the camera Far. */
export function writeAnimatedSquare(name) {
  const floats = { bufferView: 0, componentType: 5126 };
  const [file] = writeSquare(name);
  const gltf = JSON.parse(fs.readFileSync(file, "utf8"));
  const channels = [{ sampler: 0, target: { node: 0, path: "translation" } }];
  return writeSquare(name, {
    extensionsUsed: [...gltf.extensionsUsed, "KHR_materials_variants"],
    extensions: { KHR_materials_variants: { variants: [{ name: "Red" }, { name: "Blue" }] } },
    accessors: [
      ...gltf.accessors,
      { ...floats, byteOffset: 48, count: 2, type: "SCALAR", min: [0], max: [1] },
      { ...floats, count: 2, type: "VEC3" },
    ],
    animations: ["Walk", "Run"].map((title) => ({ name: title, samplers: [{ input: 2, output: 3 }], channels })),
    cameras: [{ name: "Far", type: "perspective", perspective: { yfov: 1, znear: 0.1 } }],
    nodes: [{ mesh: 0 }, { camera: 0, translation: [0, 0, 9] }],
    scenes: [{ nodes: [0, 1] }],
  });
}

/** Writes NAME.gltf, of solid, textured blocks: three pumps on a slab, under a roof. Returns its path. */
export function writeBlocks(name, more = {}) {
  fs.copyFileSync(path.join(import.meta.dirname, "ramp.avif"), path.join(scratch, "ramp.avif"));
  const corners = new Float32Array(
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [1, 2, 4].map((bit) => (i & bit ? 0.5 : -0.5))),
  );
  const faces = ["0462", "1375", "0154", "2673", "0231", "4576"];
  const indices = new Uint16Array(faces.flatMap((face) => [0, 1, 2, 0, 2, 3].map((i) => Number(face[i]))));
  const data = Buffer.concat([corners, indices].map((array) => Buffer.from(array.buffer)));
  const nodes = [
    { name: "Slab", translation: [0, -0.6, 0], scale: [5, 0.2, 2] },
    { name: "Pump 1", translation: [-1.6, 0, 0] },
    { name: "Pump 2", extras: { type: { kind: "<b>Centrifugal</b>" } } },
    { name: "Pump 3", translation: [1.6, 0, 0] },
    { name: "Roof", translation: [-1, 1.2, 0], scale: [3, 0.1, 2] },
  ];
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes: nodes.map((node) => ({ ...node, mesh: 0 })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 2 }, indices: 1, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0, roughnessFactor: 0.5 } }],
    textures: [{ source: 0 }],
    images: [{ uri: "ramp.avif" }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: "VEC3", min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
      { bufferView: 0, byteOffset: corners.byteLength, componentType: 5123, count: 36, type: "SCALAR" },
      { bufferView: 0, componentType: 5126, count: 8, type: "VEC2" },
    ],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ uri: `data:;base64,${data.toString("base64")}`, byteLength: data.length }],
    ...more,
  };
  const file = path.join(scratch, `${name}.gltf`);
  fs.writeFileSync(file, JSON.stringify(gltf));
  return file;
}

/** `button` is the viewer's "#choose" or "#add"; Graffiti has only "#open". */
export async function chooseFiles(page, files, button = "#choose") {
  const chooser = page.waitForEvent("filechooser");
  if (await page.isHidden(button)) await page.click("#open");
  if (!page.url().includes("graffiti")) await page.click(button);
  await (await chooser).setFiles(files);
}

/**
 * Drags files or folders in from the desktop, across the header and the picture, and lets go. Returns whether the page
 * offered to take them at each step.
 */
export async function dragIn(page, files, { shift = false } = {}) {
  const session = await page.context().newCDPSession(page);
  const drag = { data: { items: [], files, dragOperationsMask: 1 }, modifiers: shift ? 8 : 0 };
  const offered = [];
  for (const [i, y] of [10, 20, 200, 210, 220, 230].entries()) {
    await session.send("Input.dispatchDragEvent", { ...drag, type: i === 0 ? "dragEnter" : "dragOver", x: 190, y });
    offered.push(await page.evaluate(() => document.body.classList.contains("dropping")));
  }
  await session.send("Input.dispatchDragEvent", { ...drag, type: "drop", x: 190, y: 230 });
  return offered;
}

/** Clicks, and returns the path of the file that the page then gives. */
export async function downloadBy(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  const file = path.join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** Shows a tab of the viewer's settings. */
export async function showTab(page, name) {
  if (await page.isHidden("#settings")) await page.click(".tools [data-panel=settings]");
  await page.click(`[aria-controls=${name}-tab]`);
}

/** Writes a panorama of one colour, and returns its path. */
export function writePanorama(name) {
  const file = path.join(scratch, name);
  const texels = Buffer.from(Array(8).fill([128, 20, 20, 129]).flat());
  fs.writeFileSync(file, Buffer.concat([Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"), texels]));
  return file;
}

/** Keeps the answer to a request until the function that this returns is called. */
export async function holdBack(page, pattern) {
  const { promise, resolve } = Promise.withResolvers();
  await page.context().route(pattern, (route) => promise.then(() => route.continue()));
  return resolve;
}

/** Plays touches. Each step is a list of the fingers that are down, as [x, y]. */
export async function touch(page, ...steps) {
  const session = await page.context().newCDPSession(page);
  for (const [i, fingers] of [...steps, []].entries()) {
    const type = i === 0 ? "touchStart" : i < steps.length ? "touchMove" : "touchEnd";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
  }
}

/** Destroys the worker's device when this method of it is next called, which `redraw` must cause. */
export async function loseDevice(page, redraw, method = "createCommandEncoder") {
  await page.workers()[0].evaluate((name) => {
    const original = GPUDevice.prototype[name];
    GPUDevice.prototype[name] = function (descriptor) {
      GPUDevice.prototype[name] = original;
      this.destroy();
      return original.call(this, descriptor);
    };
  }, method);
  const isTold = (state) => state.notices.some(({ text }) => text.startsWith("The GPU was reset"));
  await Promise.all([until(page, isTold), redraw()]);
}
