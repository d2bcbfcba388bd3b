// Makes the package in web/dist and the site in build/web, from the modules that CMake left in build/wasm.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { writeDocs } from "./docs.mjs";
import { pack, packInTwo } from "./wasm_files.mjs";

const here = (name) => path.resolve(import.meta.dirname, name);
const [wasm, dist, site] = ["../build/wasm", "dist", "../build/web"].map(here);
const linked = (name) => path.join(wasm, `bin/${name}.wasm`);

const GENERATED = {
  "#layout": "web/layout.json",
  "#viewer": "bin/viewer.js",
  "#graffiti": "bin/graffiti.js",
  "#bindless": "bin/bindless.js",
};
const generated = {
  name: "generated",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^#/ }, (module) => ({ path: path.join(wasm, GENERATED[module.path]) })),
};

/** The folders of the npm packages whose code has gone into a bundle. */
const bundledPackages = new Set();

async function bundle(outdir, sources) {
  const entryPoints = sources.map((source) => here(`src/${source}`));
  const settings = { bundle: true, minify: true, format: "esm", entryNames: "[name]", logLevel: "warning" };
  const options = { ...settings, entryPoints, outdir, external: ["node:fs"], plugins: [generated], metafile: true };
  for (const input of Object.keys((await build(options)).metafile.inputs)) {
    const folder = input.match(/^[^(]*node_modules\/(@[^/]+\/)?[^/]+/);
    if (folder) bundledPackages.add(path.resolve(folder[0]));
  }
}

function licences() {
  const emscripten = path.join(process.env.EM_BINARYEN_ROOT, "../emscripten");
  const options = ["-B", here("../tools/package/web_licences.py"), emscripten, ...bundledPackages];
  return execFileSync(here("../.env/bin/python"), options, { stdio: ["ignore", "pipe", "inherit"] });
}

for (const folder of [dist, site]) fs.rmSync(folder, { recursive: true, force: true });
await bundle(dist, ["bindery.js", "worker/worker.js", "worker/graffiti_worker.js"]);
await bundle(dist, ["codecs/draco.js", "codecs/meshopt.js", "codecs/zip.js"]);
packInTwo(linked("viewer"), path.join(dist, "bindery.wasm"), path.join(dist, "bindery_secondary.wasm"));
pack(linked("graffiti"), path.join(dist, "graffiti.wasm"));
fs.copyFileSync(path.join(wasm, "web/emoji.txt"), path.join(dist, "emoji.txt"));
fs.copyFileSync(path.join(wasm, "denoiser.bin"), path.join(dist, "denoiser.bin"));
fs.copyFileSync(here("node_modules/draco3d/draco_decoder.wasm"), path.join(dist, "draco.wasm"));
fs.writeFileSync(path.join(dist, "LICENSES.txt"), licences());

for (const folder of [dist, here("site")]) fs.cpSync(folder, site, { recursive: true });
await bundle(site, ["example.js"]);
pack(linked("bindless"), path.join(site, "bindless.wasm"));
writeDocs(here(".."), path.join(site, "docs"));

// For the npm package alone, so after the site has been copied.
for (const name of ["README.md", "CHANGELOG.md", "LICENSE", "docs", "examples"]) {
  fs.cpSync(here(`../${name}`), path.join(dist, "doc", name), { recursive: true });
}

execFileSync(here("node_modules/.bin/tsc"), ["--project", here("tsconfig.types.json")], { stdio: "inherit" });
for (const name of ["index.d.ts", "types.d.ts"]) fs.copyFileSync(here(`src/${name}`), path.join(dist, "types", name));
