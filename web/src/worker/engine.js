import { BinderyError } from "../error.js";
import { Memory } from "../wasm/memory.js";
import { instantiate } from "../wasm/module.js";
import { WebGpu } from "../wasm/webgpu.js";
import { codecImports } from "./codecs.js";
import { denoiserImports } from "./denoiser.js";
import { emojiImports } from "./emoji.js";
import { PendingTasks } from "./tasks.js";
import { Files, withoutFolders } from "./files.js";
import { Images } from "./images.js";

/** The WebAssembly module, with all that it imports. */
export class Engine {
  memory = new Memory();
  tasks = new PendingTasks();
  files = new Files();
  images = new Images();
  /** The time spent in calls so far. */
  busyMs = 0;

  constructor(canvas) {
    this.gpu = new WebGpu(this.memory, () => canvas);
  }

  async start(startModule, urls) {
    const { memory, tasks } = this;
    const module = await instantiate(startModule, urls, memory, {
      ...this.gpu.imports(),
      ...this.files.imports(memory, tasks),
      ...this.images.imports(memory, tasks),
      ...codecImports(memory, tasks, urls),
      ...denoiserImports(memory, urls),
      ...emojiImports(memory),
    });
    this.files.fs = module.FS;
  }

  /** Runs one of the commands in web/wasm/. Anything that it throws but a BinderyError leaves the module unusable. */
  call(name, parameters = {}) {
    const start = performance.now();
    const texts = [name, JSON.stringify(parameters)].map((text) => this.memory.allocateText(text));
    const answer = JSON.parse(this.memory.text(this.memory.exports.bindery_command(...texts)));
    for (const text of texts) this.memory.free(text);
    this.busyMs += performance.now() - start;
    if (answer.error) {
      const code = answer.error.code.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase()); // "not_gltf" to "NotGltf"
      throw new BinderyError(code, withoutFolders(answer.error.message));
    }
    return answer;
  }

  /** Repeats a command until it says that it is done, and returns that answer. */
  async finish(name, parameters) {
    for (;;) {
      const answer = this.call(name, parameters);
      if (answer.done) return answer;
      await this.gpu.nextCallback();
    }
  }

  /** Fetches and decodes all that opening a file will need. */
  async prepare(folder, name) {
    await this.tasks.runUntilIdle(() => {
      this.images.user = folder;
      try {
        this.call("prefetch", { path: folder.pathOf(name) });
      } catch (error) {
        if (!(error instanceof BinderyError)) throw error; // opening the file will say what is wrong with it
      }
    });
  }

  /** A copy of what web::describe_pixels wrote. */
  imageOf({ width, height, address }) {
    return new ImageData(new Uint8ClampedArray(this.memory.bytes(address, 4 * width * height)), width);
  }

  release(folder) {
    this.files.remove(folder);
    this.images.release(folder);
  }

  close() {
    for (const folder of this.files.folders) this.release(folder);
    this.gpu.close();
  }
}
