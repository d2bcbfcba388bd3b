// read_headers.mjs WEBGPU_H RESOURCE_TABLE_H BROWSER_H writes, in the working folder:
//   layout.json       WebGPU's enums, structs and functions as they are in wasm32, for src/wasm/
//   layout_check.cpp  static_asserts that the compiler lays the structs out in the same way
//   imports.js        tells Emscripten's linker which functions JavaScript defines
import fs from "node:fs";

const withoutComments = (file) => fs.readFileSync(file, "utf8").replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "");
const [standard, proposal, browser] = process.argv.slice(2).map(withoutComments);
const api = (standard + proposal).replace(/WGPU_(NULLABLE|EXPORT|\w+_ATTRIBUTE)\b/g, "");
const find = (pattern, text = api) => [...text.matchAll(pattern)].map((match) => match.slice(1));

// C and JavaScript spell a value with the same letters and digits: RGBA8UnormSrgb is "rgba8unorm-srgb".
const letters = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");
const types = fs.readFileSync(new URL("node_modules/@webgpu/types/dist/index.d.ts", import.meta.url), "utf8");
const spellings = new Map(find(/"([a-z0-9-]+)"/g, types).map(([word]) => [letters(word), word]));

const enums = {};
for (const [name, body] of find(/typedef enum WGPU(\w+) \{(.*?)\}/gs)) {
  const values = find(/WGPU[A-Za-z0-9]+_(\w+) = (0x\w+)/g, body).filter(([word]) => word !== "Force32");
  enums[name] = Object.fromEntries(
    values.map(([word, value]) => [Number(value), spellings.get(letters(word)) ?? word]),
  );
}
for (const [name, word, value] of find(/auto WGPU(\w+?)_(\w+) =\s*\S+\((0x\w+)\)/g)) enums[name][Number(value)] = word;

const handles = new Set(find(/struct WGPU(\w+)Impl\s*\*/g).flat());
const flags = new Set(find(/typedef WGPUFlags WGPU(\w+)/g).flat());
const bodies = new Map(find(/struct WGPU(\w+) \{(.*?)\}/gs));
const NUMBERS = { uint16_t: "u16", uint32_t: "u32", size_t: "u32", int32_t: "i32", uint64_t: "u64" };
const SCALARS = { ...NUMBERS, float: "f32", double: "f64", Bool: "bool" };
const SIZES = { u16: 2, u64: 8, f64: 8 };

/** A type is a scalar's name, "handle", or the name of an enum or a struct; with "*" before it, a pointer to one. */
function declaration(text) {
  const [base, name] = text
    .replace(/\b(const|struct)\b|\*/g, " ")
    .trim()
    .split(/\s+/);
  const bare = base.replace(/^WGPU/, "");
  const named = bare in enums || bodies.has(bare) ? bare : "u32";
  const type = SCALARS[bare] ?? (flags.has(bare) ? "u64" : handles.has(bare) ? "handle" : named);
  if (bare === "void") return { name, type: text.includes("*") ? "u32" : "void" };
  return { name, type: text.includes("*") ? `*${type}` : type };
}

const structs = {};
const used = new Set();

function measure(type) {
  used.add(type.replace("*", ""));
  if (!bodies.has(type)) {
    if (type.startsWith("*") && type !== "*ChainedStruct") measure(type.slice(1));
    return { size: SIZES[type] ?? 4, alignment: SIZES[type] ?? 4 };
  }
  if (structs[type]) return structs[type];
  const struct = { size: 0, alignment: 1, fields: {} };
  for (const { name, type: fieldType } of bodies.get(type).split(";").slice(0, -1).map(declaration)) {
    const { size, alignment } = measure(fieldType);
    const offset = Math.ceil(struct.size / alignment) * alignment;
    struct.fields[name] = [offset, fieldType];
    struct.size = offset + size;
    struct.alignment = Math.max(struct.alignment, alignment);
  }
  struct.size = Math.ceil(struct.size / struct.alignment) * struct.alignment;
  return (structs[type] = struct);
}

const functions = {};
for (const [result, name, list] of find(/^ *([\w *]+?) ?\b(wgpu\w+)\((.*?)\)/gm)) {
  functions[name] = [result, ...list.split(",")].map((text) => declaration(text).type);
  functions[name].forEach(measure);
}
for (const [list] of find(/Callback\)\((.*?)\)/g)) list.split(",").forEach((text) => measure(declaration(text).type));
["ShaderSourceWGSL", "PipelineLayoutResourceTable"].forEach(measure);

const checks = Object.entries(structs).flatMap(([name, { size, fields }]) => [
  `static_assert(sizeof(WGPU${name}) == ${size});`,
  ...Object.entries(fields).map(([field, [offset]]) => `static_assert(offsetof(WGPU${name}, ${field}) == ${offset});`),
]);
const includes = ["#include <cstddef>", '#include "gpu/standard/resource_table_api.h"'];
fs.writeFileSync("layout_check.cpp", [...includes, ...checks, ""].join("\n"));

const usedEnums = Object.fromEntries(Object.entries(enums).filter(([name]) => used.has(name)));
fs.writeFileSync("layout.json", JSON.stringify({ enums: usedEnums, structs, handles: [...handles], functions }));

const imports = [...Object.keys(functions), ...find(/\b(bindery_\w+)\(/g, browser).flat()];
fs.writeFileSync("imports.js", `addToLibrary({\n${imports.map((name) => `  ${name}: () => {},\n`).join("")}});\n`);
