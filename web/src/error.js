/** What Bindery's promises reject with. The message names the file, the place in it and the cause. */
export class BinderyError extends Error {
  name = "BinderyError";

  /**
   * @param {import("./types.js").ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const NO_WEBGPU =
  "This browser has no WebGPU, which Bindery draws with. It needs a current Chrome, Edge, Firefox or Safari, " +
  "a supported GPU, and a page from https or localhost.";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
