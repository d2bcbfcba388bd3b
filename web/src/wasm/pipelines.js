import { shared } from "./sharing.js";

/**
 * Pipelines that compile side by side in the background, though C has their handles at once. A pass that cannot wait
 * makes the pipeline in the ordinary way. So does one whose compile failed, which reports the error where C expects it.
 */
export class Pipelines {
  /** Whether those that are made now go to the background. */
  inBackground = false;
  /** How many are not finished. */
  compiling = 0;
  #onFinished;

  constructor(onFinished) {
    this.#onFinished = onFinished;
  }

  /** Returns a function that gives the pipeline. `method` is the name of the device's. */
  create(device, method, descriptor) {
    const entry = shared(device, method, descriptor, () => ({}));
    const make = () => (entry.pipeline ??= device[method](descriptor));
    if (!this.inBackground || entry.pipeline) {
      make();
      return make;
    }
    this.compiling++;
    entry.compiled ??= device[`${method}Async`](descriptor).then(
      (made) => (entry.pipeline ??= made),
      () => {},
    );
    entry.compiled.then(() => --this.compiling === 0 && this.#onFinished());
    device.queue.submit([]); // or Chromium keeps the request until this task ends
    return make;
  }
}
