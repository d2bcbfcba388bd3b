/** @type {Map<string, Promise<WebAssembly.Module>>} A thread compiles each file once, for all of its views. */
const compiled = new Map();

async function compile(url) {
  const response = await fetch(url);
  if (!response.ok) throw Error(`${url}: the server answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {WebAssembly.Module | undefined} */
let secondary;

/** The worker waits for it, since the function that needs it has already been called. */
function compileSecondary(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw Error(`${url}: the server answered ${request.status}`);
  return new WebAssembly.Module(request.response);
}

/** Each stands in a slot of the table for a function of the secondary module, which fills the slots when it starts. */
function placeholders(url, memory) {
  const get =
    (_, slot) =>
    (...parameters) => {
      new WebAssembly.Instance((secondary ??= compileSecondary(url)), { primary: memory.exports });
      return memory.exports.__indirect_function_table.get(Number(slot))(...parameters);
    };
  return new Proxy({}, { get });
}

/**
 * Starts an Emscripten module. `imports` replace the placeholders that read_headers.mjs gave its linker.
 * @param {(settings: object) => Promise<any>} start
 * @param {{ wasm: string, secondary?: string }} urls
 * @param {import("./memory.js").Memory} memory
 */
export function instantiate(start, urls, memory, imports, settings = {}) {
  return new Promise((resolve, reject) => {
    async function load(wanted) {
      const module = compiled.get(urls.wasm) ?? compile(urls.wasm);
      compiled.set(urls.wasm, module);
      const linked = { ...wanted, env: { ...wanted.env, ...imports }, placeholder: placeholders(urls.secondary, memory) };
      const instance = await WebAssembly.instantiate(await module, linked);
      memory.exports = instance.exports;
      return instance;
    }
    const instantiateWasm = (wanted, receive) => void load(wanted).then(receive, reject);
    start({ ...settings, instantiateWasm }).then(resolve, reject);
  });
}
