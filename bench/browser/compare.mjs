// `./run benchmark web`: Bindery and three.js in the same Chromium, one after the other.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { parseArgs } from "node:util";
import { launch } from "../../web/chromium.mjs";
import { psnr } from "../../web/psnr.mjs";
import { serve } from "../../web/server.mjs";

const USAGE = `Usage: ./run benchmark web [SCENE[@SCALE]...] [--gpu] [--size WxH] [--frames N] [--engines LIST]

Without --gpu, WebGPU runs on SwiftShader, and the scenes are unique@0.1 and textures@0.1 at 480x270.
With it, they are unique and textures at 1920x1080.
LIST is bindery,three,three:tuned unless you give another; bindery:compute and bindery:hardware force a rasteriser.`;
// Drivers keep compiled shaders on disk, whichever browser asked for them.
const NO_SHADER_CACHE = { __GL_SHADER_DISK_CACHE: "0", MESA_SHADER_CACHE_DISABLE: "true" };
const THREADS = { CrRendererMain: "mainMs", "DedicatedWorker thread": "workerMs" };

const root = path.resolve(import.meta.dirname, "../..");
const out = path.join(root, "build/benchmark/web");

function readOptions() {
  try {
    const options = {
      gpu: { type: "boolean" },
      size: { type: "string" },
      frames: { type: "string", default: "20" },
      engines: { type: "string", default: "bindery,three,three:tuned" },
    };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const [width, height] = (values.size ?? (values.gpu ? "1920x1080" : "480x270")).split("x").map(Number);
    const frames = Number(values.frames);
    if (![width, height, frames].every((value) => Number.isInteger(value) && value > 0)) throw Error("Not a count");
    const usual = ["unique", "textures"].map((name) => (values.gpu ? name : `${name}@0.1`));
    const engines = values.engines.split(",").map((engine) => engine.split(":"));
    if (engines.some(([name]) => name !== "bindery" && name !== "three")) throw Error("Not an engine");
    const scenes = positionals.length ? positionals : usual;
    return { gpu: values.gpu, viewport: { width, height }, frames, engines, scenes };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

/** The processor time of the page's threads, from Chromium's trace. A busy machine does not lengthen it. */
function threadTimes(trace, frames) {
  const events = JSON.parse(trace.toString()).traceEvents;
  const threadOf = ({ pid, tid }) => `${pid}/${tid}`;
  const keys = new Map(events.filter((e) => e.name === "thread_name").map((e) => [threadOf(e), THREADS[e.args.name]]));
  const times = { mainMs: 0, workerMs: 0 };
  const ends = new Map();
  for (const task of events.filter((event) => event.tdur !== undefined).sort((a, b) => a.ts - b.ts || b.dur - a.dur)) {
    const thread = threadOf(task);
    if (!keys.get(thread) || task.ts < ends.get(thread)) continue; // within a task that has been counted
    ends.set(thread, task.ts + task.dur);
    times[keys.get(thread)] += task.tdur / 1000 / frames;
  }
  return times;
}

/** A browser of its own, so that no engine finds shaders in a cache. */
async function measure(options, url, file, [engine, mode = "default"], firstPicture) {
  const browser = await launch({ gpu: options.gpu, env: NO_SHADER_CACHE });
  try {
    const page = await browser.newPage({ viewport: options.viewport });
    page.on("pageerror", (error) => console.error(error));
    await page.goto(`${url}page/`);
    const loaded = await page.evaluate(
      (all) => globalThis.load(...all),
      [engine, mode, `/scenes/${path.basename(file)}`],
    );
    if (options.gpu && /google/.test(loaded.adapter)) throw Error("Chromium found no GPU, and took SwiftShader");
    const picture = Buffer.from(await page.evaluate(() => globalThis.picture()), "base64");
    fs.writeFileSync(path.join(out, `${path.parse(file).name}-${engine}-${mode}.png`), picture);
    const play = (frames) => page.evaluate((count) => globalThis.play(count), frames);
    await play(Math.ceil(options.frames / 2));
    await browser.startTracing(page, { categories: ["toplevel"] });
    const wallMs = await play(options.frames);
    const times = threadTimes(await browser.stopTracing(), options.frames);
    const decibels = firstPicture && (await psnr(page, firstPicture, picture));
    return { engine, mode, ...loaded, wallMs, ...times, decibels, picture };
  } finally {
    await browser.close();
  }
}

const options = readOptions();
const generate = [path.join(root, "bench/benchmark.py"), "generate", ...options.scenes];
const files = execFileSync("python", generate, { encoding: "utf8" }).trim().split("\n");
const peers = path.join(root, "bench/peers/web");
const { build } = createRequire(path.join(root, "web/"))("esbuild");
await build({ entryPoints: [path.join(peers, "three.mjs")], bundle: true, format: "esm", outdir: out });

const results = [];
console.log("| Scene | Engine | Start, ms | Load, ms | Main thread, ms | Worker, ms | Frame, ms | dB to the first |");
console.log("|---|---|---:|---:|---:|---:|---:|---:|");
for (const [index, file] of files.entries()) {
  const folders = { "/page/": import.meta.dirname, "/peer/": out, "/scenes/": path.dirname(file) };
  const server = await serve({ "/": path.join(root, "build/web"), ...folders });
  let firstPicture;
  for (const engine of options.engines) {
    const { picture, ...result } = await measure(options, server.url, file, engine, firstPicture);
    firstPicture ??= picture;
    result.scene = options.scenes[index];
    const times = [
      result.startMs.toFixed(0),
      result.loadMs.toFixed(0),
      result.mainMs.toFixed(2),
      result.workerMs.toFixed(2),
      result.wallMs.toFixed(1),
      result.decibels?.toFixed(1),
    ];
    console.log(`| ${[result.scene, engine.join(", "), ...times].join(" | ")} |`);
    results.push(result);
    fs.writeFileSync(path.join(out, "times.json"), JSON.stringify(results, null, 1));
  }
  server.close();
}
