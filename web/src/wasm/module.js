/**
 * Starts an Emscripten module. `imports` replace the placeholders that read_headers.mjs gave its linker.
 * @param {(settings: object) => Promise<any>} start
 * @param {string | URL} url
 * @param {import("./memory.js").Memory} memory
 */
export function instantiate(start, url, memory, imports, settings = {}) {
  return new Promise((resolve, reject) => {
    async function load(wanted) {
      const response = await fetch(url);
      if (!response.ok) throw Error(`${url}: the server answered ${response.status}`);
      const linked = { ...wanted, env: { ...wanted.env, ...imports } };
      const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), linked);
      memory.exports = instance.exports;
      return instance;
    }
    const instantiateWasm = (wanted, receive) => void load(wanted).then(receive, reject);
    start({ ...settings, instantiateWasm }).then(resolve, reject);
  });
}
