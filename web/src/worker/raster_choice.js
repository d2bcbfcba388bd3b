// Keeps the fastest rasteriser for each GPU in the browser's cache. A first visit draws in compute, and times the others
// once it is idle, so that the first picture does not wait.

/** The number is the version of what is kept, and of what is timed. */
const CACHE = "bindery-rasterisers-1";
const RASTERISERS = ["compute", "mixed", "hardware"];

/** The keys that a view of this thread has timed. */
const timed = new Set();

export class RasterChoice {
  #engine;
  #key = "";
  #isWanted = false;

  constructor(engine) {
    this.#engine = engine;
  }

  /** For the adapter that has just been found. Returns nothing if there is no choice yet. */
  async recall() {
    const { vendor, architecture, device, description, isFallbackAdapter } = this.#engine.gpu.adapterInfo;
    const query = new URLSearchParams({ vendor, architecture, device, description });
    this.#key = `${location.origin}/bindery-rasteriser?${query}`;
    try {
      const kept = await (await (await caches.open(CACHE)).match(this.#key))?.text();
      // A CPU driver's timings follow the machine's load.
      this.#isWanted = kept === undefined && !isFallbackAdapter;
      return RASTERISERS.find((name) => name === kept);
    } catch {
      this.#isWanted = false; // A sandboxed page has no cache, so it could not keep a choice.
      return undefined;
    }
  }

  /** Does nothing if there is a choice, or one is being made. It holds from the next visit on. */
  async make() {
    if (!this.#isWanted || timed.has(this.#key)) return;
    timed.add(this.#key);
    try {
      const { raster } = await this.#engine.finish("timeRasterisers");
      await (await caches.open(CACHE)).put(this.#key, new Response(raster));
    } catch {
      // The device was lost, or the cache is full. The next visit tries again.
    }
  }
}
