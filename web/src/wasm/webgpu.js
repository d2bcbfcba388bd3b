// webgpu.h on the browser's WebGPU. Most functions are bound by their signature alone; those that differ are written
// out. Callbacks come from the event loop, whatever their mode.
import layout from "#layout";
import { Handles } from "./handles.js";
import { Pipelines } from "./pipelines.js";
import { shared, sharedDevice } from "./sharing.js";
import { Structs, converter, enumValue, offsetOf } from "./structs.js";

const TABLE_FEATURES = ["sampling-resource-table", "chromium-experimental-sampling-resource-table"];
const TABLE_DIRECTIVES = ["enable resource_table", "enable chromium_experimental_resource_table"];
const OWNED = new Set(["createBuffer", "createTexture", "createQuerySet", "createResourceTable"]);
const HOLDING = new Set(["createBindGroup", "createView"]);
const RECORDING = new Set(["createCommandEncoder", "finish"]);
const SHARED = new Set(["createBindGroupLayout", "createPipelineLayout"]);
const SUCCESS = 1; // in every enum of statuses

const uncapitalised = (name) => name[0].toLowerCase() + name.slice(1);

/** A page gives a render pass its table when it begins, and C gives it later. So commands wait for the table. */
class RenderPass {
  #begin;
  #pass;
  #table;
  #waiting = [];

  constructor(encoder, descriptor) {
    this.#begin = (resourceTable) => encoder.beginRenderPass({ ...descriptor, resourceTable });
  }

  record(method, parameters) {
    if (this.#pass) {
      if (method !== "setResourceTable") this.#pass[method](...parameters);
      else if (parameters[0] !== this.#table) throw Error("a render pass in a browser can have only one table");
    } else if (method === "setResourceTable" || method === "end") {
      this.#table = parameters[0];
      this.#pass = this.#begin(this.#table);
      for (const [earlier, its] of this.#waiting) this.#pass[earlier](...its);
      this.record(method, parameters);
    } else {
      this.#waiting.push([method, parameters]);
    }
  }
}

function invoke(object, method, parameters) {
  if (SHARED.has(method)) return shared(object, method, parameters[0]);
  return object instanceof RenderPass ? object.record(method, parameters) : object[method](...parameters);
}

/** The name by which an adapter or a device has a feature, if it has it. */
function featureName(owner, word) {
  const names = word === "ChromiumExperimentalSamplingResourceTable" ? TABLE_FEATURES : [word];
  return names.find((name) => owner.features.has(name));
}

export class WebGpu {
  /** Called when the device is lost, after C has been told. */
  onLost = () => {};
  /** @type {(error: unknown) => void} Gets what a callback into the module throws, as that has no caller. */
  onCrash = reportError;
  #closing = new AbortController();
  /** @type {GPUDevice | undefined} */
  #device;
  #requests = 0;
  #memory;
  #canvasNamed;
  #handles = new Handles();
  #structs;
  #adapter;
  /** @type {WeakMap<GPUBuffer, { range: ArrayBuffer, address: number, writes: boolean }[]>} */
  #mapped = new WeakMap();
  #listeners = [];
  #pipelines = new Pipelines(() => this.#wake());

  /** @param {(name: string) => HTMLCanvasElement | OffscreenCanvas} canvasNamed */
  constructor(memory, canvasNamed) {
    this.#memory = memory;
    this.#canvasNamed = canvasNamed;
    this.#structs = new Structs(memory, this.#handles);
  }

  /** An adapter gives one device, so this comes before each request. Returns whether there is one. */
  async findAdapter() {
    this.#adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
    return Boolean(this.#adapter);
  }

  get adapterInfo() {
    return this.#adapter.info;
  }

  /**
   * Destroys what the module has made, and calls it no more. Call this before the thread ends too: Chromium's GPU process
   * crashes, for every page, if a resource table is left for it to delete after the table's device.
   */
  close() {
    this.#closing.abort();
    for (const object of this.#handles.owned()) object.destroy();
    this.#device?.queue.submit([]); // sends those now
  }

  /** Resolves when the next callback has run, or the pipelines in the background are ready. */
  nextCallback() {
    return new Promise((resolve) => this.#listeners.push(resolve));
  }

  imports() {
    const regular = Object.entries(layout.functions).map(([name, types]) => [name, this.#bind(name, types)]);
    return {
      ...Object.fromEntries(regular),
      ...this.#adapterFunctions(),
      ...this.#pipelineFunctions(),
      ...this.#commandFunctions(),
      ...this.#bufferFunctions(),
      ...this.#tableFunctions(),
      bindery_adapter: () => this.#handles.add(this.#adapter),
      bindery_canvas_format: () => enumValue("TextureFormat", navigator.gpu.getPreferredCanvasFormat()),
      bindery_canvas_texture: (device, name, width, height) =>
        this.#handles.add(this.#canvasTexture(this.#handles.get(device), this.#memory.text(name), width, height)),
    };
  }

  #bind(name, signature) {
    const [result, , ...types] = signature;
    const handles = this.#handles;
    const owner =
      layout.handles
        .filter((type) => name.startsWith(`wgpu${type}`))
        .sort()
        .at(-1) ?? "";
    const method = uncapitalised(name.slice(`wgpu${owner}`.length));
    if (method === "addRef") return (handle) => handles.retain(handle);
    if (method === "release") return (handle) => handles.release(handle);

    const converters = types.map((type) =>
      type.startsWith("*")
        ? (at) => (at ? this.#structs.read(type.slice(1), at) : undefined)
        : converter(type, handles),
    );
    const property = method.startsWith("get") && types.length === 0 && uncapitalised(method.slice(3));
    const traits = { owned: OWNED.has(method), records: RECORDING.has(method) };
    return (handle, ...raw) => {
      const holds = HOLDING.has(method) ? [handle] : undefined;
      this.#structs.handlesRead = holds;
      const parameters = converters.map((convert, i) => convert(raw[i]));
      this.#structs.handlesRead = undefined;
      const value = property ? handles.get(handle)[property] : invoke(handles.get(handle), method, parameters);
      if (result === "handle") return handles.add(value, { ...traits, holds });
      if (result === "u64") return BigInt(value);
      return result in layout.enums ? enumValue(result, value) : value;
    };
  }

  /** Calls a callback of C with some values, a message and its two words of user data. */
  #answer({ callback, userdata1, userdata2 }, values, message = "") {
    if (this.#closing.signal.aborted) return;
    const memory = this.#memory;
    const [view, text] = [memory.allocate(layout.structs.StringView.size), memory.allocateText(message)];
    this.#writeText(view, text);
    try {
      memory.call(callback, ...values, view, userdata1, userdata2);
    } catch (error) {
      this.onCrash(error);
    }
    memory.free(text);
    memory.free(view);
    this.#wake();
  }

  #wake() {
    if (this.#closing.signal.aborted) return;
    for (const resolve of this.#listeners.splice(0)) resolve();
  }

  #writeText(view, text) {
    this.#memory.setU32(view + offsetOf("StringView", "data"), text);
    this.#memory.setU32(view + offsetOf("StringView", "length"), -1);
  }

  #errorType(error) {
    const kind = error instanceof GPUValidationError ? "validation" : "internal";
    return enumValue("ErrorType", error instanceof GPUOutOfMemoryError ? "out-of-memory" : kind);
  }

  #adapterFunctions() {
    const [memory, handles] = [this.#memory, this.#handles];
    const hasFeature = (owner, feature) => Boolean(featureName(handles.get(owner), layout.enums.FeatureName[feature]));
    const getLimits = (owner, at) => {
      for (const [name, [offset, type]] of Object.entries(layout.structs.Limits.fields)) {
        const limit = handles.get(owner).limits[name] ?? 0;
        if (type === "u64") memory.view.setBigUint64(at + offset, BigInt(limit), true);
        if (type === "u32") memory.setU32(at + offset, limit);
      }
      return SUCCESS;
    };
    const TEXTS = ["vendor", "architecture", "device", "description"];
    return {
      wgpuAdapterHasFeature: hasFeature,
      wgpuDeviceHasFeature: hasFeature,
      wgpuAdapterGetLimits: getLimits,
      wgpuDeviceGetLimits: getLimits,
      wgpuAdapterGetInfo: (adapter, at) => {
        const { vendor, architecture, description, isFallbackAdapter } = handles.get(adapter).info;
        // Browsers mostly withhold the device's name.
        const texts = { vendor, architecture, description, device: description || `${vendor} ${architecture}`.trim() };
        for (const key of TEXTS) this.#writeText(at + offsetOf("AdapterInfo", key), memory.allocateText(texts[key]));
        const type = Object.keys(layout.enums.AdapterType).at(isFallbackAdapter ? -2 : -1); // CPU or Unknown
        memory.setU32(at + offsetOf("AdapterInfo", "adapterType"), Number(type));
        memory.setU32(at + offsetOf("AdapterInfo", "backendType"), enumValue("BackendType", "webgpu"));
        return SUCCESS;
      },
      wgpuAdapterInfoFreeMembers: (at) => {
        for (const key of TEXTS) memory.free(memory.u32(at + offsetOf("AdapterInfo", key)));
      },
      wgpuAdapterRequestDevice: (adapter, descriptor, callback) => {
        const read = (type, at) => this.#structs.read(type, at);
        const parts = [read("DeviceDescriptor", descriptor), read("RequestDeviceCallbackInfo", callback)];
        this.#requestDevice(handles.get(adapter), parts[0], parts[1]);
        return 0n;
      },
    };
  }

  async #requestDevice(adapter, descriptor, callback) {
    const limits = Object.entries(descriptor.requiredLimits ?? {}).filter(([name]) => name in adapter.limits);
    let device;
    try {
      device = await sharedDevice(adapter, {
        label: descriptor.label,
        requiredFeatures: descriptor.requiredFeatures.map((word) => featureName(adapter, word)),
        requiredLimits: Object.fromEntries(limits),
      });
    } catch (error) {
      this.#answer(callback, [enumValue("RequestDeviceStatus", "error"), 0], String(error));
      return;
    }
    this.#device = device;
    // The device that this one replaces may be the same object, and must not be told.
    const request = ++this.#requests;
    const handle = this.#handles.add(device);
    const listen = (type, listener) => {
      // Once the module has released the device, the user data is gone.
      const whileHeld = (event) => request === this.#requests && this.#handles.get(handle) === device && listener(event);
      device.addEventListener(type, whileHeld, { signal: this.#closing.signal });
    };
    listen("uncapturederror", ({ error }) => {
      this.#answer(descriptor.uncapturedErrorCallbackInfo, [0, this.#errorType(error)], error.message);
    });
    listen("lost", ({ detail: { reason, message } }) => {
      this.#answer(descriptor.deviceLostCallbackInfo, [0, enumValue("DeviceLostReason", reason)], message);
      this.onLost();
    });
    this.#answer(callback, [SUCCESS, handle]);
  }

  #pipelineFunctions() {
    const [handles, pipelines] = [this.#handles, this.#pipelines];
    const create = (kind) => (device, at) => {
      const descriptor = this.#structs.read(`${kind}Descriptor`, at);
      return handles.add(pipelines.create(handles.get(device), `create${kind}`, descriptor));
    };
    const setPipeline = (pass, pipeline) => invoke(handles.get(pass), "setPipeline", [handles.get(pipeline)()]);
    return {
      wgpuDeviceCreateShaderModule: (handle, at) => {
        const [device, descriptor] = [handles.get(handle), this.#structs.read("ShaderModuleDescriptor", at)];
        const [standard, experimental] = TABLE_DIRECTIVES;
        if (device.features.has(TABLE_FEATURES[0])) descriptor.code = descriptor.code.replace(experimental, standard);
        return handles.add(shared(device, "createShaderModule", descriptor));
      },
      wgpuDeviceCreateComputePipeline: create("ComputePipeline"),
      wgpuDeviceCreateRenderPipeline: create("RenderPipeline"),
      wgpuComputePassEncoderSetPipeline: setPipeline,
      wgpuRenderPassEncoderSetPipeline: setPipeline,
      bindery_compile_in_background: (on) => (pipelines.inBackground = Boolean(on)),
      bindery_is_compiling: () => pipelines.compiling > 0,
    };
  }

  #commandFunctions() {
    const [memory, handles, structs] = [this.#memory, this.#handles, this.#structs];
    const setBindGroup = (pass, index, group, count, offsets) =>
      invoke(handles.get(pass), "setBindGroup", [index, handles.get(group), structs.readArray("u32", offsets, count)]);
    const setImmediates = (pass, offset, data, size) =>
      invoke(handles.get(pass), "setImmediates", [offset, memory.bytes(data, size).slice()]);
    return {
      wgpuCommandEncoderBeginRenderPass: (encoder, descriptor) =>
        handles.add(new RenderPass(handles.get(encoder), structs.read("RenderPassDescriptor", descriptor))),
      wgpuComputePassEncoderSetBindGroup: setBindGroup,
      wgpuRenderPassEncoderSetBindGroup: setBindGroup,
      wgpuComputePassEncoderSetImmediates: setImmediates,
      wgpuRenderPassEncoderSetImmediates: setImmediates,
      wgpuQueueSubmit: (queue, count, commands) =>
        handles.get(queue).submit(structs.readArray("handle", commands, count)),
      wgpuQueueWriteBuffer: (queue, buffer, offset, data, size) =>
        handles.get(queue).writeBuffer(handles.get(buffer), Number(offset), memory.bytes(data, size)),
      wgpuQueueWriteTexture: (queue, target, data, size, rows, extent) => {
        const place = structs.read("TexelCopyTextureInfo", target);
        const shape = [structs.read("TexelCopyBufferLayout", rows), structs.read("Extent3D", extent)];
        handles.get(queue).writeTexture(place, memory.bytes(data, size), ...shape);
      },
      wgpuQueueOnSubmittedWorkDone: (queue, at) => {
        const callback = structs.read("QueueWorkDoneCallbackInfo", at);
        const answer = (status) => this.#answer(callback, [status]);
        const done = handles.get(queue).onSubmittedWorkDone();
        done
          .then(
            () => SUCCESS,
            () => enumValue("QueueWorkDoneStatus", "error"),
          )
          .then(answer);
        return 0n;
      },
      wgpuDevicePopErrorScope: (device, at) => {
        const callback = structs.read("PopErrorScopeCallbackInfo", at);
        const answer = (error) => this.#answer(callback, [SUCCESS, error ? this.#errorType(error) : 1], error?.message);
        handles.get(device).popErrorScope().then(answer, answer);
        return 0n;
      },
    };
  }

  /** C cannot address a mapped range, so it gets a copy. One for writing starts with any bytes. */
  #bufferFunctions() {
    const [memory, handles] = [this.#memory, this.#handles];
    const sizeOrWhole = converter("u32");
    const getRange = (writes) => (handle, offset, size) => {
      const buffer = handles.get(handle);
      const range =
        buffer.mapState === "mapped" ? buffer.getMappedRange(offset, sizeOrWhole(size)) : new ArrayBuffer(size);
      const address = memory.allocate(range.byteLength);
      if (!writes) memory.bytes(address, range.byteLength).set(new Uint8Array(range));
      this.#mapped.set(buffer, [...(this.#mapped.get(buffer) ?? []), { range, address, writes }]);
      return address;
    };
    const closeRanges = (buffer) => {
      for (const { range, address, writes } of this.#mapped.get(buffer) ?? []) {
        if (writes && range.byteLength > 0) new Uint8Array(range).set(memory.bytes(address, range.byteLength));
        memory.free(address);
      }
      this.#mapped.delete(buffer);
    };
    return {
      wgpuBufferGetMappedRange: getRange(true),
      wgpuBufferGetConstMappedRange: getRange(false),
      wgpuBufferUnmap: (handle) => {
        closeRanges(handles.get(handle));
        handles.get(handle).unmap();
      },
      wgpuBufferRelease: (handle) => {
        const buffer = handles.get(handle);
        handles.release(handle);
        if (!handles.get(handle)) closeRanges(buffer);
      },
      wgpuBufferMapAsync: (buffer, mode, offset, size, at) => {
        const callback = this.#structs.read("BufferMapCallbackInfo", at);
        const mapping = handles.get(buffer).mapAsync(Number(mode), offset, sizeOrWhole(size));
        const status = mapping.then(
          () => SUCCESS,
          () => enumValue("MapAsyncStatus", "error"),
        );
        status.then((value) => this.#answer(callback, [value]));
        return 0n;
      },
    };
  }

  #tableFunctions() {
    const [handles, structs] = [this.#handles, this.#structs];
    const change = (table, slot, held, edit) => {
      try {
        edit(handles.get(table));
      } catch {
        return enumValue("Status", "error");
      }
      handles.hold(table, slot, held);
      return SUCCESS;
    };
    return {
      wgpuResourceTableUpdate: (table, slot, at) => {
        const view = this.#memory.u32(at + offsetOf("BindingResource", "textureView"));
        return change(table, slot, view, (real) => real.update(slot, structs.read("BindingResource", at)));
      },
      wgpuResourceTableRemove: (table, slot) => change(table, slot, 0, (real) => real.remove(slot)),
    };
  }

  #canvasTexture(device, name, width, height) {
    const canvas = this.#canvasNamed(name);
    const context = /** @type {GPUCanvasContext} */ (canvas.getContext("webgpu"));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (context.getConfiguration()?.device !== device) {
      const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_DST;
      context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat(), alphaMode: "premultiplied", usage });
    }
    return context.getCurrentTexture();
  }
}
