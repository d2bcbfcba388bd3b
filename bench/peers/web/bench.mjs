// Times one engine on one file, as `bindery bench` does, and prints one line of JSON.
//
// The modes:
//   default  what the engine's loader gives
//   tuned    rebuilt by hand, without the hierarchy: shared geometry is instanced, the rest merged by material, and the
//            draws are recorded once. Skinned scenes keep their hierarchy
//   merged   as tuned, with instances merged too
//   culled   as tuned, but each frame draws only the instances in the frustum
//
// With --hold it prints an empty line once it has loaded, and sleeps until its input ends. So several can load together
// and then be timed in turn; loading is then not timed.
//
// An engine's module has `start(browser, mode)`, which gives { version, load(bytes), ready(), frame(time, x, y) }.
// x and y move the camera, as shares of its distance from the origin.
import fs from "node:fs";
import { parseArgs } from "node:util";
import { Browser } from "./browser.mjs";
import { unfiltering } from "./png.mjs";

const ENGINES = ["three", "babylon", "playcanvas"];
const MODES = ["default", "tuned", "merged", "culled"];
const LOOP_SECONDS = 2;
const SAVED_SECOND = 0.7;
const WARM_UP_FRAMES = 60;

const text = (fallback) => ({ type: "string", default: fallback });
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    size: text("1920x1080"),
    ppm: text(""),
    frames: text("100"),
    seconds: text("8"),
    hold: { type: "boolean" },
  },
});
const [engineName, mode, file] = positionals;
const result = {};

function finish(status) {
  fs.writeSync(1, JSON.stringify({ ...result, status }) + "\n");
  process.reallyExit(status === "ok" ? 0 : 1); // Dawn's teardown takes seconds
}

function fail(error) {
  console.error(error);
  result.error = String(error.message ?? error).slice(0, 300);
  finish("error");
}

function quantile(frames, key, share) {
  const values = frames.map((frame) => frame[key]).sort((a, b) => a - b);
  return Number(values[Math.round((values.length - 1) * share)].toFixed(3));
}

function readBytes() {
  const { buffer, byteOffset, length } = fs.readFileSync(file);
  return buffer.byteLength === length ? buffer : buffer.slice(byteOffset, byteOffset + length);
}

async function measure() {
  const browser = new Browser(...options.size.split("x").map(Number), fail);
  // Each engine is a bundle of its own, so that it pays for no other's memory.
  const { start } = await import(new URL(`${engineName}.mjs`, import.meta.url));
  const engine = await start(browser, mode);
  Object.assign(result, { version: engine.version, adapter: browser.adapter });

  let played = 0;
  async function frame(seconds = played++ / 60) {
    const begin = performance.now();
    engine.frame(seconds % LOOP_SECONDS, 0.01 * Math.sin(seconds * 2), 0.005 * Math.sin(seconds * 3));
    const cpu = performance.now() - begin;
    await browser.device.queue.onSubmittedWorkDone();
    return { cpu, wall: performance.now() - begin };
  }
  async function run(count, seconds) {
    const [frames, end] = [[], performance.now() + seconds * 1000];
    while (frames.length < count && (frames.length < 3 || performance.now() < end)) frames.push(await frame());
    return frames;
  }

  const loading = performance.now();
  await engine.load(readBytes());
  await frame();
  const load = { loadMs: Math.round(performance.now() - loading), pngShimMs: Math.round(unfiltering.ms) };
  while (!engine.ready()) await frame();
  if (options.hold) {
    await run(WARM_UP_FRAMES, options.seconds / 2); // for the compilers, which use other threads
    fs.writeSync(1, "\n");
    fs.readFileSync(0);
  } else {
    Object.assign(result, load);
  }
  await run(WARM_UP_FRAMES, options.seconds / 2);
  const frames = await run(Number(options.frames), options.seconds);
  Object.assign(result, {
    frames: frames.length,
    cpuMs: quantile(frames, "cpu", 0.5),
    wallMs: quantile(frames, "wall", 0.5),
    wallP95Ms: quantile(frames, "wall", 0.95),
    peakRssMB: Math.round(process.resourceUsage().maxRSS / 1024),
  });
  if (options.ppm) {
    await frame(SAVED_SECOND);
    fs.writeFileSync(options.ppm, await browser.screenshot());
  }
}

if (!ENGINES.includes(engineName) || !MODES.includes(mode) || !file) {
  const named = "[--size WxH] [--ppm OUT.ppm] [--frames N] [--seconds S] [--hold]";
  console.error(`usage: bench.mjs ${ENGINES.join("|")} ${MODES.join("|")} FILE.glb ${named}`);
  process.exit(2);
}
process.on("uncaughtException", fail);
console.log = console.info = console.error;
measure().then(() => finish("ok"), fail);
