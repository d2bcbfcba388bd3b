// As much of a browser as the engines need, on Dawn.
/* global GPUAdapter, GPUBufferUsage, GPUMapMode, GPUQueue, GPUSupportedFeatures, GPUTextureUsage */
import { createRequire } from "node:module";
import path from "node:path";
import { decodePng } from "./png.mjs";

const nothing = () => {};
const noEvents = { addEventListener: nothing, removeEventListener: nothing };

function define(owner, name, value) {
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
}

function installWebGpu() {
  // Loaded directly, as the package's wrapper adds a WeakRef to every buffer.
  const dawn = createRequire(import.meta.url)(path.join(import.meta.dirname, "dawn.node"));
  Object.assign(globalThis, dawn.globals, { self: globalThis });
  const gpu = dawn.create(["backend=vulkan"]);
  const { hardwareConcurrency } = navigator;
  define(globalThis, "navigator", { gpu, userAgent: "node", platform: "Linux", hardwareConcurrency });
  GPUSupportedFeatures.prototype.forEach ??= function (visit) {
    for (const feature of this) visit(feature, feature, this);
  };
}

function flipped({ data, height }) {
  const rows = new Uint8Array(data.length);
  const stride = data.length / height;
  for (let y = 0; y < height; y++) {
    rows.set(data.subarray(y * stride, (y + 1) * stride), (height - 1 - y) * stride);
  }
  return rows;
}

function installImages() {
  class ImageBitmap {
    close() {
      this.data = null;
    }
  }
  globalThis.ImageBitmap = ImageBitmap;
  globalThis.createImageBitmap = async (source) => {
    const image = source instanceof ImageBitmap ? source : await decodePng(Buffer.from(await source.arrayBuffer()));
    return Object.assign(new ImageBitmap(), image);
  };
  define(GPUQueue.prototype, "copyExternalImageToTexture", function ({ source, flipY }, to, size) {
    let bytes = flipY ? flipped(source) : source.data;
    const Floats = { rgba16float: Float16Array, rgba32float: Float32Array }[to.texture.format];
    if (Floats) bytes = new Uint8Array(Floats.from(bytes, (byte) => byte / 255).buffer);
    const place = { texture: to.texture, mipLevel: to.mipLevel ?? 0, origin: to.origin ?? [0, 0, 0] };
    this.writeTexture(place, bytes, { bytesPerRow: bytes.length / source.height }, size);
  });
}

/** Without Node's slow fetch, which a browser would not pay for. */
function installBlobUrls() {
  const blobs = new Map();
  let made = 0;
  URL.createObjectURL = (blob) => {
    const url = `blob:bench/${made++}`;
    blobs.set(url, blob);
    return url;
  };
  URL.revokeObjectURL = (url) => blobs.delete(url);
  globalThis.fetch = async (url) => {
    const blob = blobs.get(url);
    if (!blob) throw Error(`the harness fetches only blob: URLs, not ${url.url ?? url}`);
    return { ok: true, blob: async () => blob };
  };
}

/** The canvas's context. Its one texture stands for the swap chain. */
class Context {
  #configuration;
  #texture;

  constructor(canvas) {
    this.canvas = canvas;
  }

  configure(configuration) {
    this.#configuration = configuration;
    this.#texture = null;
  }

  unconfigure() {
    this.configure(null);
  }

  getConfiguration() {
    return this.#configuration;
  }

  getCurrentTexture() {
    const { device, format, viewFormats = [], usage = GPUTextureUsage.RENDER_ATTACHMENT } = this.#configuration;
    const size = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.#texture ??= device.createTexture({ size, format, viewFormats, usage: usage | GPUTextureUsage.COPY_SRC });
    return this.#texture;
  }
}

function makeCanvas(width, height) {
  const canvas = {
    id: "canvas",
    width,
    height,
    clientWidth: width,
    clientHeight: height,
    style: {},
    ...noEvents,
    setAttribute: nothing,
    getContext: () => context,
    getBoundingClientRect: () => ({ x: 0, y: 0, left: 0, top: 0, width, height }),
  };
  const context = new Context(canvas);
  return canvas;
}

export class Browser {
  #callbacks = [];

  /** `fail` is called with the first error of the engine's device. */
  constructor(width, height, fail) {
    installWebGpu();
    installImages();
    installBlobUrls();
    this.canvas = makeCanvas(width, height);
    globalThis.requestAnimationFrame = (callback) => this.#callbacks.push(callback);
    globalThis.cancelAnimationFrame = nothing;

    const { requestDevice } = GPUAdapter.prototype;
    const adopt = async (adapter, descriptor) => {
      this.adapter = adapter.info.device;
      this.device = await requestDevice.call(adapter, descriptor);
      this.device.addEventListener("uncapturederror", (event) => fail(event.error));
      this.device.lost.then(fail);
      return this.device;
    };
    define(GPUAdapter.prototype, "requestDevice", function (descriptor) {
      return adopt(this, descriptor);
    });
  }

  /** For the engine that needs one. The others would take it as the sign of a whole DOM. */
  installWindow() {
    globalThis.window = { navigator, location: { href: "file:///" }, ...noEvents, devicePixelRatio: 1 };
  }

  runAnimationFrame() {
    for (const callback of this.#callbacks.splice(0)) callback(performance.now());
  }

  /** The canvas as a binary PPM file. */
  async screenshot() {
    const texture = this.canvas.getContext().getCurrentTexture();
    const { width, height } = texture;
    const bytesPerRow = Math.ceil((width * 4) / 256) * 256;
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const buffer = this.device.createBuffer({ size: bytesPerRow * height, usage });
    const encoder = this.device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
    this.device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);

    const mapped = new Uint8Array(buffer.getMappedRange());
    const channels = texture.format.startsWith("bgra") ? [2, 1, 0] : [0, 1, 2];
    const pixels = Buffer.alloc(width * height * 3);
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        for (const channel of channels) pixels[at++] = mapped[y * bytesPerRow + x * 4 + channel];
      }
    }
    return Buffer.concat([Buffer.from(`P6 ${width} ${height} 255\n`), pixels]);
  }
}
