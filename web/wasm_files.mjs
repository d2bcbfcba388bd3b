// Turns the linker's WebAssembly modules into the files that pages fetch.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const FEATURES = "bulk-memory exception-handling multivalue nontrapping-float-to-int reference-types simd"
  .split(" ")
  .map((feature) => `--enable-${feature}`);

/**
 * The functions that a plain model, shown with the default look, does not call. A wrong guess here costs a download and
 * nothing else, and a test checks that such a model needs none.
 */
const RARE = new RegExp(
  [
    "render::(TracePass::(?!plan|prepare|update|encode|is_pending|Resources|TracePass|~)|TraceKernels|trace_job|Film|LightTables|Denois)",
    "RasterTimer::|SortedRasteriser|ForwardRasteriser|(Edge|Normal|Highlight)Pass::encode",
    "sky_panorama|Environment::panorama|HdrImage::load|asset::(ktx2|Archive|tga|radiance)",
    "asset::(read_stl|read_ply|Ply|GltfWriter|JsonText|MeshData|Array<|weld|add_smooth|for_each_chunk|run_importer)|Parts::color_by|Scene::explode",
    "__func<bindery::app::open_stage.*operator|Archive::add|decal_file::parse|PaintImages::(share|make)|WordHandler|PropertyLister|MemberReader|Scene::Impl::remove",
    "scene::bvh::(?!Box|TopLevel::(TopLevel|~))|Scene::(raycast|nearest|add_|search|find)|DecalFile::(load|save)|TextIndex|bindery::scenes::",
    "^bindery::web::\\S*(save_view|inspect|_node|list_|_style|_colors|_section|select_|isolate|_visible|look_at|add_|find_)",
    "ImageEditor::|LensWarp::|CapPass::find_solids|OccluderRecords::(write_triangles|Layout::add)|Network::tasks",
    "Smoother|parse_keyframe|__introsort.*VertexBuffers|__func<.*split_geometry|fail_syntax|__introsort.*Keyframe",
    "__rem_pio2_large|format_hexfloat|format_dragon|RowResizer|visit_properties",
    "SavedView|Parts::patterns|Settings::(json|load)|camera_on_path|parse_keyframes|parse_cuts|Outline::reveal",
    "app::\\S*(inspect|snap|draw_marks|SectionHandles|SectionEditor::(edges|push|slide)|Outline::(group_by|usual|row_))",
  ].join("|"),
);

function binaryen(tool, ...options) {
  const program = path.join(process.env.EM_BINARYEN_ROOT, "bin", tool);
  const stdio = ["ignore", "pipe", "inherit"];
  return execFileSync(program, [...options, ...FEATURES], { stdio, encoding: "utf8", maxBuffer: 1 << 28 });
}

/**
 * Optimises once more with the whole program in view. It then drops the functions' names, after sorting by them: like code
 * lies together, where gzip finds it.
 */
export function pack(linked, file, ...options) {
  const passes = ["--low-memory-unused", "--gufa", "-Oz", "--reorder-functions-by-name"];
  return binaryen("wasm-opt", linked, ...passes, "-o", file, ...options);
}

/** Those that match RARE, and those that only they call. `graph` is Binaryen's, in Graphviz's language. */
function rareFunctions(graph) {
  const named = (pattern) => [...graph.matchAll(pattern)].map((match) => match.slice(1));
  const callers = new Map(named(/^ {2}"(.*)" \[style="filled", fillcolor="white"\]/gm).map(([name]) => [name, []]));
  const calledFromAnywhere = new Set(named(/^ {2}"(.*)" \[style="filled(?:, rounded"|", fillcolor="gray")\]/gm).flat());
  for (const [caller, callee] of named(/^ {2}"(.*)" -> "(.*)"; \/\/ call/gm)) callers.get(callee)?.push(caller);
  const rare = new Set([...callers.keys()].filter((name) => RARE.test(name)));
  for (let size = 0; size < rare.size; ) {
    size = rare.size;
    for (const [name, its] of callers) {
      if (!calledFromAnywhere.has(name) && its.every((caller) => rare.has(caller))) rare.add(name);
    }
  }
  // A function without a name has its index for one, which changes when the file is read again.
  return [...rare].filter((name) => !/^\d+$/.test(name));
}

/** As `pack`, but the rare functions go to a second module, which wasm/module.js fetches when one is called. */
export function packInTwo(linked, file, secondary) {
  const [whole, list] = [".packed", ".rare"].map((ending) => linked + ending);
  fs.writeFileSync(list, rareFunctions(pack(linked, whole, "--debuginfo", "--print-call-graph")).join("\n"));
  binaryen("wasm-split", whole, `--split-funcs=@${list}`, "--export-prefix=%", "-o1", file, "-o2", secondary);
}
