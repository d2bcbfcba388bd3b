// One engine in a page. Each has `load(url)`, which ends when the first frame is finished on the GPU, and `frame(x, y)`,
// which moves the camera by shares of its distance from the origin and ends likewise.

const canvas = document.querySelector("canvas");

async function bindery() {
  const { Viewer } = await import("/bindery.js");
  const viewer = new Viewer(canvas);
  await viewer.ready;
  await viewer.setLook({ environment: "none", shadows: false, background: "color" });
  let home;
  return {
    async load(url) {
      await viewer.open(url);
    },
    async aim() {
      await viewer.useCamera(0);
      home = viewer.state.camera;
      return viewer.state.renderer;
    },
    frame(x, y) {
      const eye = [x, y, 0].map((share, axis) => home.eye[axis] + share * Math.hypot(...home.eye));
      const target = eye.map((value, axis) => value + home.direction[axis]);
      return viewer.lookAt({ eye, target, fov: home.fov });
    },
  };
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
    aim: () => ({ version: engine.version }),
    frame,
  };
}

let engine;
let played = 0;

globalThis.load = async (name, mode, url) => {
  engine = await (name === "bindery" ? bindery() : three(mode));
  const start = performance.now();
  await engine.load(url);
  return { loadMs: performance.now() - start, ...(await engine.aim()) };
};

globalThis.play = async (frames) => {
  const start = performance.now();
  for (let i = 0; i < frames; i++, played++)
    await engine.frame(0.01 * Math.sin(played / 30), 0.005 * Math.sin(played / 20));
  return (performance.now() - start) / frames;
};
