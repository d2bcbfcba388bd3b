// The thread that loads and draws. Its messages start and close views. Each view has a module of its own, and a port
// that carries its input and the calls that it answers.
import { BinderyError, messageOf } from "../error.js";
import { Engine } from "./engine.js";
import { Loop } from "./loop.js";

function describe(error) {
  return { code: error instanceof BinderyError ? error.code : "Crashed", message: messageOf(error) };
}

/** Returns the function that closes it. */
function startView({ kind, startModule, Program }, { port, canvas, options, urls, size }) {
  const post = (message) => port.postMessage(message);
  const fail = (error) => post({ failure: describe(error) });
  const engine = new Engine(canvas);
  engine.gpu.onCrash = fail;
  const loop = new Loop(engine, options);
  const program = new Program(engine, loop, post, urls);

  async function answer({ id, method, parameters }) {
    try {
      post({ id, result: await program[method](...parameters) });
    } catch (error) {
      post({ id, error: describe(error) });
    }
  }

  async function run() {
    await engine.start(startModule, urls);
    engine.memory.exports[`bindery_start_${kind}`]();
    await program.start(size);
    await loop.connect();
    await loop.run();
  }

  port.onmessage = ({ data: { input, time, calls, isVisible } }) => {
    if (input) loop.input(input, time);
    if (isVisible !== undefined) loop.setVisible(isVisible);
    calls?.forEach(answer);
  };
  run().catch(fail);
  return () => {
    loop.stop();
    engine.close();
    port.close();
  };
}

/** Makes this thread the worker of a program: its name, Emscripten's function that starts its module, and its class. */
export function serve(program) {
  const views = new Map();
  onmessage = ({ data: { id, view } }) => {
    if (view) return views.set(id, startView(program, view));
    views.get(id)();
    views.delete(id);
    if (views.size === 0) close();
  };
}
