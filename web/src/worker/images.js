import { messageOf } from "../error.js";
import { limiter } from "./tasks.js";

const MAX_PIXELS = 2 ** 29;
/** @type {ImageBitmapOptions} glTF says to ignore colour tags. */
const AS_STORED = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

/** For a browser that has WebGPU and no WebGL. It is exact for opaque texels. */
function readPremultiplied(bitmap, rgba) {
  const sheet = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
  if (!sheet) throw Error("its pixels cannot be read");
  sheet.drawImage(bitmap, 0, 0);
  rgba.set(sheet.getImageData(0, 0, bitmap.width, bitmap.height).data);
}

/** Images that the browser has decoded, by their content. They stay, as a new device needs them again. */
export class Images {
  /** @type {unknown} Whoever the images that are measured now are kept for. */
  user;
  /** @type {Map<bigint, { users: Set<unknown>, bitmap?: ImageBitmap, failure?: string }>} */
  #entries = new Map();
  #limit = limiter(navigator.hardwareConcurrency);
  #pixels = 0;
  /** @type {WebGL2RenderingContext | null | undefined} */
  #gl;

  release(user) {
    for (const [key, entry] of this.#entries) {
      if (entry.users.delete(user) && entry.users.size === 0) {
        this.#entries.delete(key);
        this.#pixels -= entry.bitmap ? entry.bitmap.width * entry.bitmap.height : 0;
        entry.bitmap?.close();
      }
    }
  }

  imports(memory, tasks) {
    return {
      bindery_measure_image: memory.failable((key, file, size, widthAt, heightAt) => {
        let entry = this.#entries.get(key);
        if (!entry) {
          this.#entries.set(key, (entry = { users: new Set() }));
          const blob = new Blob([memory.bytes(file, size)]);
          tasks.start(this.#limit(this.#decode.bind(this, entry, blob)));
        }
        entry.users.add(this.user);
        if (entry.failure) throw Error(entry.failure);
        memory.setU32(widthAt, entry.bitmap?.width ?? 1);
        memory.setU32(heightAt, entry.bitmap?.height ?? 1);
      }),
      bindery_read_image: memory.failable((key, rgba, size) => {
        const bitmap = this.#entries.get(key)?.bitmap;
        if (!bitmap || 4 * bitmap.width * bitmap.height !== size) throw Error("it was not ready in time");
        this.#read(bitmap, memory.bytes(rgba, size));
      }),
    };
  }

  async #decode(entry, blob) {
    try {
      if (this.#pixels > MAX_PIXELS) throw Error(`it already holds ${MAX_PIXELS} pixels, which is the limit`);
      const bitmap = await createImageBitmap(blob, AS_STORED);
      if (entry.users.size === 0) return bitmap.close();
      entry.bitmap = bitmap;
      this.#pixels += bitmap.width * bitmap.height;
    } catch (error) {
      entry.failure = messageOf(error);
    }
  }

  /** Through WebGL, because a 2D canvas premultiplies, and so loses the colour of clear texels. */
  #read(bitmap, rgba) {
    if (!this.#gl || this.#gl.isContextLost()) this.#gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    const gl = this.#gl;
    if (!gl) return readPremultiplied(bitmap, rgba);
    const [texture, target] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.pixelStorei(gl.PACK_ROW_LENGTH, bitmap.width);
    // In tiles, as the image may be larger than any texture.
    const side = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    for (let y = 0; y < bitmap.height; y += side) {
      for (let x = 0; x < bitmap.width; x += side) {
        const [width, height] = [Math.min(side, bitmap.width - x), Math.min(side, bitmap.height - y)];
        gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, x);
        gl.pixelStorei(gl.UNPACK_SKIP_ROWS, y);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rgba.subarray(4 * (y * bitmap.width + x)));
      }
    }
    gl.deleteFramebuffer(target);
    gl.deleteTexture(texture);
    if (gl.getError() !== gl.NO_ERROR) throw Error(`its ${bitmap.width}x${bitmap.height} pixels cannot be read`);
  }
}
