// The shared models in Firefox, against the native program. It takes $FIREFOX, or the one on the PATH, and so only
// `./run test web tests/web/firefox.mjs` runs it. Without a GPU, Firefox draws on the environment's lavapipe.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { modelPath, psnr, renderNatively, root, scratch, url, withModels, withPage } from "./harness.mjs";

const LEAST_DB = 35;
const SIDE = 128;
const PREFERENCES = { "dom.webgpu.enabled": true, "gfx.webgpu.ignore-blocklist": true, "dom.webgpu.workers.enabled": true };

/** Runs in the page. It sends each model's picture or error, and then an empty report. */
async function drawAll(models, side, address) {
  const { Viewer } = await import("/bindery.js");
  const send = (report) => fetch(address, { method: "POST", mode: "no-cors", body: JSON.stringify(report) });
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.width = canvas.style.height = `${side}px`;
  const viewer = new Viewer(canvas);
  for (const model of models) {
    try {
      await viewer.configure({ background: "#203040" });
      await viewer.open(`/models/${model}`);
      const sheet = Object.assign(document.createElement("canvas"), { width: side, height: side });
      sheet.getContext("2d").putImageData(await viewer.capture({ size: [side, side] }), 0, 0);
      await send({ model, picture: sheet.toDataURL().split(",")[1] });
    } catch (error) {
      await send({ model, error: error.message });
    }
  }
  await send({});
}

async function drawInFirefox(models) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const reports = [];
  const listener = http.createServer(async (request, response) => {
    const report = await json(request);
    response.end();
    if (report.model) reports.push(report);
    else resolve(reports);
  });
  await new Promise((listening) => listener.listen(0, "127.0.0.1", listening));
  const given = [models, SIDE, `http://localhost:${listener.address().port}/`];
  fs.writeFileSync(path.join(scratch, "firefox.html"), `<!doctype html><body><script>(${drawAll})(...${JSON.stringify(given)})</script>`);
  const profile = fs.mkdtempSync(path.join(scratch, "profile"));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  fs.writeFileSync(path.join(profile, "user.js"), lines.join(""));
  const [libraries, drivers] = ["lib", "share/vulkan/icd.d"].map((folder) => path.join(root, ".env", folder));
  const env = { ...process.env, VK_ADD_DRIVER_FILES: drivers, LD_PRELOAD: path.join(libraries, "libvulkan.so.1") };
  const options = ["--headless", "--profile", profile, `${url}scratch/firefox.html`];
  const firefox = spawn(process.env.FIREFOX ?? "firefox", options, { env, stdio: "ignore" });
  firefox.on("error", reject).on("exit", () => reject(Error("Firefox ended early")));
  return promise.finally(() => {
    firefox.kill("SIGKILL");
    listener.close().closeAllConnections();
  });
}

test("Firefox draws the shared models as the native program does", withModels, async (context) => {
  const wanted = new RegExp(process.env.BINDERY_TEST_MODELS ?? "");
  const models = fs.globSync("*/*.{glb,gltf}", { cwd: modelPath("") }).filter((name) => wanted.test(name));
  const reports = await drawInFirefox(models);
  await withPage({}, async (page) => {
    for (const { model, picture, error } of reports) {
      await context.test(model, async () => {
        assert.equal(error, undefined);
        const native = renderNatively(modelPath(model), "--size", `${SIDE}x${SIDE}`, "--background", "#203040");
        const decibels = await psnr(page, Buffer.from(picture, "base64"), native);
        context.diagnostic(`${model}: ${decibels.toFixed(1)} dB`);
        assert.ok(decibels >= LEAST_DB, `it agrees to ${decibels} dB`);
      });
    }
  });
});
