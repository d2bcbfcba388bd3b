// Compiles every .wgsl file under a folder with Tint, the browsers' compiler, and fails on any error or warning.
// wgpu-native's compiler accepts more, such as barriers and derivatives in non-uniform control flow.
//
// Usage: node tools/check_shaders.mjs FOLDER

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "webgpu";

// The null back end needs no GPU. Dawn crashes if this object is collected while its device is in use.
const gpu = create(["backend=null"]);

/** Tint's errors and warnings about a file, each with the notes that explain it. */
async function complaints(device, path) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code: readFileSync(path, "utf8") });
  const { messages } = await module.getCompilationInfo();
  const error = await device.popErrorScope();
  if (messages.some(({ type }) => type !== "info")) {
    return messages.map(({ lineNum, linePos, type, message }) => `${path}:${lineNum}:${linePos}: ${type}: ${message}`);
  }
  return error ? [`${path}: error: ${error.message}`] : [];
}

async function check(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".wgsl"));
  if (names.length === 0) {
    console.error(`${folder}: found no .wgsl file, expected at least one`);
    return false;
  }
  // No optional features: a portable shader needs none.
  const device = await (await gpu.requestAdapter()).requestDevice();
  let passed = 0;
  for (const name of names.sort()) {
    const lines = await complaints(device, join(folder, name));
    lines.forEach((line) => console.error(line));
    passed += lines.length === 0 ? 1 : 0;
  }
  device.destroy();
  console.log(`${passed} of ${names.length} shaders compile cleanly with Tint`);
  return passed === names.length;
}

if (process.argv.length !== 3) {
  console.error("usage: node tools/check_shaders.mjs FOLDER");
  process.exit(2);
}
process.exit((await check(process.argv[2])) ? 0 : 1);
