// One engine in a page. Each has `load(url)`, which ends when the first frame from the file's camera is finished on the
// GPU, and `frame(x, y)`, which moves the camera by shares of its distance from the origin and ends likewise.
// `capture()` gives the first picture again, since on a GPU without a display a screenshot has no canvas in it.

const canvas = document.querySelector("canvas");

async function bindery(mode) {
  const { Viewer } = await import("/bindery.js");
  const viewer = new Viewer(canvas, mode === "default" ? {} : { raster: mode });
  await viewer.ready;
  const black = { background: "color", backgroundColor: [0, 0, 0] };
  await viewer.setLook({ environment: "none", shadows: false, toneMap: "none", ...black });
  let home;
  return {
    async load(url) {
      await viewer.open(url, { camera: 0 });
    },
    aim() {
      home = viewer.state.camera;
      return viewer.state.renderer;
    },
    frame(x, y) {
      const eye = [x, y, 0].map((share, axis) => home.eye[axis] + share * Math.hypot(...home.eye));
      const target = eye.map((value, axis) => value + home.direction[axis]);
      return viewer.lookAt({ eye, target, fov: home.fov });
    },
    capture: () => viewer.capture(),
  };
}

async function readCanvas(device) {
  const texture = canvas.getContext("webgpu").getCurrentTexture();
  const { width, height } = texture;
  const bytesPerRow = 256 * Math.ceil(width / 64);
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = new Uint8Array(buffer.getMappedRange());
  const channels = texture.format.startsWith("bgra") ? [2, 1, 0] : [0, 1, 2];
  const image = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) {
    const at = Math.floor(i / width) * bytesPerRow + 4 * (i % width);
    image.data.set([...channels.map((channel) => bytes[at + channel]), 255], 4 * i);
  }
  return image;
}

async function three(mode) {
  let device;
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    return (device = await requestDevice.call(this, descriptor));
  };
  // The engine starts a frame of its own in each animation frame. Here frames follow the GPU, as Bindery's do.
  const callbacks = [];
  globalThis.requestAnimationFrame = (callback) => callbacks.push(callback);
  const runAnimationFrame = () => callbacks.splice(0).forEach((callback) => callback(performance.now()));

  const { start } = await import("/peer/three.js");
  const engine = await start({ canvas, runAnimationFrame }, mode);
  const frame = (x, y) => {
    engine.frame(0, x, y);
    return device.queue.onSubmittedWorkDone();
  };
  return {
    async load(url) {
      await engine.load(await (await fetch(url)).arrayBuffer());
      await frame(0, 0);
    },
    aim: () => ({ version: engine.version, adapter: device.adapterInfo.vendor }),
    frame,
    capture() {
      frame(0, 0);
      return readCanvas(device);
    },
  };
}

let engine;
let played = 0;

/** The marks show in a profile. */
globalThis.load = async (name, mode, url) => {
  const start = performance.mark("start").startTime;
  engine = await (name === "bindery" ? bindery(mode) : three(mode));
  const ready = performance.mark("ready").startTime;
  await engine.load(url);
  const loaded = performance.mark("loaded").startTime;
  return { startMs: ready - start, loadMs: loaded - ready, ...engine.aim() };
};

/** A PNG file in base 64. */
globalThis.picture = async () => {
  const image = await engine.capture();
  const sheet = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  sheet.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  return sheet.toDataURL().split(",")[1];
};

globalThis.play = async (frames) => {
  const start = performance.now();
  for (let i = 0; i < frames; i++, played++)
    await engine.frame(0.01 * Math.sin(played / 30), 0.005 * Math.sin(played / 20));
  return (performance.now() - start) / frames;
};
