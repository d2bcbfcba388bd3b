import { BinderyError, NO_WEBGPU } from "../error.js";
import { withoutFolders } from "./files.js";
import { RasterChoice } from "./raster_choice.js";

/** How often a device may be lost without a frame in between. */
const MAX_LOSSES = 3;

/** A trace is polled this often even if the GPU has not called back. */
const TRACE_POLL_SECONDS = 0.1;

/** How long the view must rest before the rasterisers are timed. */
const REST_BEFORE_TIMING_SECONDS = 3;

/** How long a view is out of sight before it gives back its memory on the GPU. */
const UNSEEN_BEFORE_RELEASE_SECONDS = 2;

/** When any view of this thread last had work, in milliseconds. */
let lastWorkAt = 0;

const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** Runs jobs between frames, since nothing may touch the scene while the GPU draws it, and draws what they change. */
export class Loop {
  /** Until this is set, nothing is drawn. */
  hasScene = false;
  /** @type {() => void} Called after jobs and before drawing. */
  beforeFrame = () => {};
  /** @type {(state: any) => void} */
  onState = () => {};
  #engine;
  #options;
  #rasterChoice;
  #restTimer = 0;
  #isVisible = true;
  #isStill = false;
  #isStopped = false;
  #jobs = [];
  #wake = () => {};
  #isAnimating = false;
  #now = 0;
  #isLost = false;
  #losses = 0;
  #isRefining = false;
  #lossesWhileRefining = 0;
  /** @type {(() => void)[]} */
  #awaitingRefinement = [];
  #frames = 0;
  #cpuMs = 0;

  constructor(engine, options) {
    this.#engine = engine;
    this.#options = options;
    this.#rasterChoice = new RasterChoice(engine);
    engine.gpu.onLost = () => {
      this.#isLost = true;
      this.#wake();
    };
  }

  /** Resolves with the job's result once the canvas shows what it did. */
  add(job) {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ job, resolve, reject });
      this.#wake();
    });
  }

  /** Resolves once the jobs so far are done, and the picture has all the samples that it will get. */
  async refined() {
    await new Promise((resolve) => this.add(() => this.#awaitingRefinement.push(() => resolve(undefined))));
  }

  /** Out of sight, a view draws only what a call asks for. */
  setVisible(isVisible) {
    this.#isVisible = isVisible;
    // The canvas keeps its picture, so a still view that comes back has nothing to draw.
    if (isVisible && this.#isStill && !this.#isLost) clearTimeout(this.#restTimer);
    else this.#wake();
  }

  stop() {
    this.#isStopped = true;
    clearTimeout(this.#restTimer);
    this.#wake();
  }

  /** `time` is on the clock that all threads share, in milliseconds. */
  input(input, time) {
    const job = async () => {
      if (input.type !== "move") this.advance(time);
      this.#engine.call("input", input);
      // A click is answered while the pointer is still where it was.
      if (input.type === "press" || input.type === "release") await this.work("picks");
    };
    this.#jobs.push({ job, resolve: null, reject: this.#engine.gpu.onCrash });
    if (!this.#isAnimating) this.#wake();
  }

  advance(time = performance.timeOrigin + performance.now()) {
    this.#now = Math.max(this.#now, (time - performance.timeOrigin) / 1000);
    this.#engine.call("advance", { now: this.#now });
  }

  state() {
    const state = this.#engine.call("state");
    for (const notice of state.notices) notice.text = withoutFolders(notice.text);
    return state;
  }

  async connect(refusal = NO_WEBGPU) {
    if (!(await this.#engine.gpu.findAdapter())) throw new BinderyError("NoDevice", refusal);
    this.#isLost = false;
    const fastest = (this.#options.raster ?? "auto") === "auto" ? await this.#rasterChoice.recall() : undefined;
    this.#engine.call("requestDevice", this.#options);
    await this.#engine.finish("takeDevice", { ...this.#options, fastest });
  }

  /** `goal` is one of web::Screen's. */
  async work(goal) {
    for (;;) {
      try {
        if (this.#isLost) await this.#reconnect();
        if (this.hasScene) await this.#engine.finish("work", { goal });
        if (this.#isLost) continue;
        this.#losses = 0;
        return;
      } catch (error) {
        if (!(error instanceof BinderyError) || error.code !== "DeviceLost" || this.#losses > MAX_LOSSES) throw error;
        this.#isLost = true;
      }
    }
  }

  /** The scene and its paint are on the CPU too, so a new device needs only to be sent them. */
  async #reconnect() {
    if (++this.#losses > MAX_LOSSES) {
      throw new BinderyError("DeviceLost", "The GPU was lost again and again. The scene may be too much for it.");
    }
    // A browser takes a moment to start its GPU process again.
    for (let tries = 0; tries < 10 && !(await this.#engine.gpu.findAdapter()); tries++) await sleep(0.5);
    await this.connect("The GPU was lost, and the browser gives no other. Reload the page, or restart the browser.");
    // A rasterised frame comes before each trace, so the count above would never end these losses.
    const endsTracing = this.#isRefining && ++this.#lossesWhileRefining >= MAX_LOSSES;
    this.add(() => {
      this.advance();
      if (endsTracing) {
        this.#engine.call("setTrace", { enabled: false });
        this.#engine.call("notify", { text: "The GPU was lost again and again, so tracing is off.", isError: true });
      }
      this.#engine.call("notify", { text: "The GPU was reset. Nothing was lost.", isError: false });
    });
  }

  /** Until it is stopped. It throws when nothing more can be drawn. */
  async run() {
    while (!this.#isStopped) {
      const busyMs = this.#engine.busyMs;
      clearTimeout(this.#restTimer);
      this.#isStill = false;
      const answers = await this.#runJobs();
      this.advance();
      this.beforeFrame();
      const isWatched = this.#isVisible || this.#awaitingRefinement.length > 0;
      // A program that waits for this frame is to find it in full.
      if (isWatched || answers.length > 0) await this.work(answers.length > 0 ? "picture" : "motion");
      lastWorkAt = performance.now();
      const { nextChange, untilRefinement, ...state } = this.state();
      const moves = nextChange !== null && nextChange <= this.#now;
      this.#isStill = nextChange === null && untilRefinement === null;
      this.#isAnimating = moves && this.#isVisible;
      this.#isRefining = untilRefinement !== null && !moves && isWatched;
      if (state.frame.count !== this.#frames) this.#cpuMs = this.#engine.busyMs - busyMs;
      this.#frames = state.frame.count;
      state.frame.cpuMs = this.#cpuMs;
      this.onState(state);
      for (const answer of answers) answer();
      if (this.#isRefining) {
        if (untilRefinement === 0) this.#engine.gpu.nextCallback().then(() => this.#wake());
        await this.#idle(
          Math.min(nextChange ?? Infinity, performance.now() / 1000 + (untilRefinement || TRACE_POLL_SECONDS)),
        );
      } else {
        this.#lossesWhileRefining = 0;
        for (const resolve of this.#awaitingRefinement.splice(0)) resolve();
        if (this.hasScene && !this.#isStopped) this.#rest();
        await this.#idle(this.#isVisible ? nextChange : null);
      }
    }
  }

  /** Plans what to do if nothing happens for a while. */
  #rest() {
    const [seconds, act] = this.#isVisible
      ? [REST_BEFORE_TIMING_SECONDS, () => performance.now() - lastWorkAt > 1000 && this.#rasterChoice.make()]
      : [UNSEEN_BEFORE_RELEASE_SECONDS, () => this.#release()];
    this.#restTimer = setTimeout(act, 1000 * seconds);
  }

  #release() {
    try {
      this.#engine.call("release");
    } catch (error) {
      // A lost device holds no memory, and is replaced when the view is next drawn.
      if (!(error instanceof BinderyError)) this.#engine.gpu.onCrash(error);
    }
  }

  async #runJobs() {
    const answers = [];
    for (const { job, resolve, reject } of this.#jobs.splice(0)) {
      try {
        const result = await job();
        if (resolve) answers.push(resolve.bind(null, result));
      } catch (error) {
        if (!(error instanceof BinderyError)) throw error;
        answers.push(reject.bind(null, error));
      }
    }
    return answers;
  }

  async #idle(nextChange) {
    if ((this.#isLost && this.#isVisible) || this.#isStopped || (this.#jobs.length > 0 && !this.#isAnimating)) return;
    let [frame, timer] = [0, 0];
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      if (this.#isAnimating) frame = requestAnimationFrame(resolve);
      // A hidden page has no animation frames.
      const seconds = this.#isAnimating ? 1 : nextChange - performance.now() / 1000;
      if (nextChange !== null) timer = setTimeout(resolve, 1000 * seconds);
    });
    if (frame) cancelAnimationFrame(frame);
    clearTimeout(timer);
  }
}
