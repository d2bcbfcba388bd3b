// Runs examples/bindless.cpp, and shows what it draws and prints.
import startExample from "#bindless";
import { NO_WEBGPU, messageOf } from "./error.js";
import { Memory } from "./wasm/memory.js";
import { instantiate } from "./wasm/module.js";
import { WebGpu } from "./wasm/webgpu.js";

const find = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

function fail(message) {
  Object.assign(find("failure"), { textContent: message, hidden: false });
}

function print(line) {
  const [name, rest] = line.split(": ");
  if (name === "done") {
    document.body.dataset.done = "";
  } else if (name === "table") {
    find("table").textContent = rest === "native" ? "a real GPUResourceTable" : "the arrays back end";
  } else {
    find(name).hidden = false;
    find(name).querySelector("output")?.replaceChildren(rest.replaceAll(", ", "\n"));
  }
}

async function run() {
  const memory = new Memory();
  const canvasFor = (file) => /** @type {HTMLCanvasElement} */ (find(file.replace(".ppm", "")).querySelector("canvas"));
  const gpu = new WebGpu(memory, canvasFor);
  addEventListener("pagehide", ({ persisted }) => persisted || gpu.close());
  if (!(await gpu.findAdapter())) throw Error(NO_WEBGPU);
  const module = await instantiate(startExample, { wasm: "bindless.wasm" }, memory, gpu.imports(), { print, printErr: fail });
  module.callMain(new URLSearchParams(location.search).get("limits") === "core" ? ["--core"] : []);
}

run().catch((error) => fail(messageOf(error)));
