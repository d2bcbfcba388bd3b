import { messageOf } from "../error.js";

/** The denoiser's weights, which are fetched when a picture is first to be denoised. */
export function denoiserImports(memory, urls) {
  /** @type {Uint8Array | Error | null | undefined} It is null while they are on their way. */
  let weights;

  async function fetchWeights() {
    weights = null;
    try {
      const response = await fetch(urls.denoiser);
      if (!response.ok) throw Error(`the server answered ${response.status}`);
      weights = new Uint8Array(await response.arrayBuffer());
    } catch (error) {
      weights = Error(`denoiser.bin could not be loaded: ${messageOf(error)}`);
    }
  }

  return {
    bindery_has_denoiser: () => {
      if (weights === undefined) fetchWeights();
      return Boolean(weights);
    },
    bindery_read_denoiser: memory.failable((target, size) => {
      const found = weights;
      weights = undefined; // after a failure, the next trace fetches them again
      if (!(found instanceof Uint8Array)) throw found ?? Error("denoiser.bin has not arrived");
      if (found.length !== size) throw Error(`denoiser.bin has ${found.length} bytes, expected ${size}`);
      memory.bytes(target, size).set(found);
      weights = found;
    }),
  };
}
