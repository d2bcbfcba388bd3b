// The thread that loads and draws. Its first message starts it; the others are input, calls that it answers, and
// a last one that closes it.
import { BinderyError, messageOf } from "../error.js";
import { Engine } from "./engine.js";
import { Loop } from "./loop.js";

const post = (message) => postMessage(message);

function describe(error) {
  return { code: error instanceof BinderyError ? error.code : "Crashed", message: messageOf(error) };
}

async function start({ kind, startModule, Program }, { canvas, options, urls, size }) {
  const engine = new Engine(canvas);
  onmessage = null;
  addEventListener("message", ({ data }) => {
    if (!data.close) return;
    engine.gpu.close();
    close();
  });
  await engine.start(startModule, urls);
  engine.memory.exports[`bindery_start_${kind}`]();
  engine.call("resize", { size });
  const loop = new Loop(engine, options);
  const program = new Program(engine, loop, post, urls);
  await loop.connect();
  const answer = async ({ id, method, parameters }) => {
    try {
      post({ id, result: await program[method](...parameters) });
    } catch (error) {
      post({ id, error: describe(error) });
    }
  };
  onmessage = ({ data: { input, time, calls } }) => (input ? loop.input(input, time) : calls?.forEach(answer));
  await loop.run();
}

/** Makes this thread the worker of a program: its name, Emscripten's function that starts its module, and its class. */
export function serve(program) {
  const fail = (error) => post({ failure: describe(error) });
  // What a callback into the module throws has no caller, and whoever waits for it would wait for ever.
  addEventListener("unhandledrejection", ({ reason }) => fail(reason));
  onmessage = ({ data }) => start(program, data).catch(fail);
}
