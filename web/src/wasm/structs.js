// Reads the structs of webgpu.h as the dictionaries that JavaScript's WebGPU takes.
import layout from "#layout";

const UNDEFINED_U32 = 0xffffffff;

export const enumValue = (type, word) =>
  Number(Object.keys(layout.enums[type]).find((key) => layout.enums[type][key] === word));
export const offsetOf = (struct, field) => layout.structs[struct].fields[field][0];

/** Turns the plain value of a type into JavaScript's. All the ways to say "not given" become undefined. */
export function converter(type, handles) {
  const words = layout.enums[type];
  if (type === "OptionalBool") return (value) => [false, true][value];
  if (words) return (value) => (words[value] === "Undefined" ? undefined : words[value]);
  if (type === "handle") return (value) => handles.get(value);
  if (type === "bool") return Boolean;
  if (type === "u32") return (value) => (value >>> 0 === UNDEFINED_U32 ? undefined : value >>> 0);
  if (type === "u64") return (value) => (value < 0n ? undefined : Number(value));
  return (value) => (Number.isNaN(value) ? undefined : value);
}

const LOADS = { u16: "getUint16", i32: "getInt32", u64: "getBigInt64", f32: "getFloat32", f64: "getFloat64" };
const sizeOf = (type) => layout.structs[type]?.size ?? 4;

function withConstants(stage) {
  return { ...stage, constants: Object.fromEntries(stage.constants.map(({ key, value }) => [key, value])) };
}

const ifUsed = (key) => (binding) => (binding[key] === "BindingNotUsed" ? undefined : binding);

function resourceOf({ buffer, offset, size, sampler, textureView }) {
  return buffer ? { buffer, offset, size } : (sampler ?? textureView);
}

/** Where a dictionary differs from its struct. */
const RESHAPE = {
  BindGroupEntry: (entry) => ({ binding: entry.binding, resource: resourceOf(entry) }),
  BindGroupLayoutEntry: (entry) => ({ ...entry, bindingArraySize: entry.bindingArraySize || undefined }),
  BindingResource: resourceOf,
  BufferBindingLayout: ifUsed("type"),
  ComputeState: withConstants,
  FragmentState: withConstants,
  SamplerBindingLayout: ifUsed("type"),
  StorageTextureBindingLayout: ifUsed("access"),
  TexelCopyBufferInfo: ({ layout: rows, buffer }) => ({ ...rows, buffer }),
  TextureBindingLayout: ifUsed("sampleType"),
  VertexState: withConstants,
};

export class Structs {
  /** @type {number[] | undefined} If set, it gets each handle that is read. */
  handlesRead;
  #memory;
  #handles;
  #readers = new Map();

  constructor(memory, handles) {
    this.#memory = memory;
    this.#handles = handles;
  }

  read(type, address) {
    return this.reader(type)(address);
  }

  readArray(type, address, count) {
    const [read, size] = [this.reader(type), sizeOf(type)];
    const items = [];
    for (let i = 0; i < count; i++) items.push(read(address + i * size));
    return items;
  }

  /** Returns a function of an address. */
  reader(type) {
    if (!this.#readers.has(type)) this.#readers.set(type, this.#makeReader(type));
    return this.#readers.get(type);
  }

  #makeReader(type) {
    const memory = this.#memory;
    if (type === "StringView") {
      return (at) => {
        const [data, length] = [memory.u32(at), memory.u32(at + 4)];
        return data ? memory.text(data, length === UNDEFINED_U32 ? undefined : length) : undefined;
      };
    }
    if (type === "handle") {
      return (at) => {
        const handle = memory.u32(at);
        if (handle) this.handlesRead?.push(handle);
        return this.#handles.get(handle);
      };
    }
    if (type.startsWith("*")) return (at) => (memory.u32(at) ? this.read(type.slice(1), memory.u32(at)) : undefined);
    if (type in layout.structs) return this.#makeStructReader(type);
    const [load, convert] = [LOADS[type] ?? "getUint32", converter(type, this.#handles)];
    return (at) => convert(memory.view[load](at, true));
  }

  #makeStructReader(struct) {
    const fields = Object.entries(layout.structs[struct].fields);
    const members = fields.flatMap(([name, [offset, type]], index) => {
      if (name === "nextInChain" || name === "chain") return [];
      const [before, [countOffset]] = fields[index - 1] ?? ["", [0]];
      const readList = (at) =>
        this.readArray(type.slice(1), this.#memory.u32(at), this.#memory.u32(at - offset + countOffset));
      // An array is a count and then a pointer.
      return [{ name, offset, read: type.startsWith("*") && before.endsWith("Count") ? readList : this.reader(type) }];
    });
    const isChained = "nextInChain" in layout.structs[struct].fields;
    const reshape = RESHAPE[struct];
    return (at) => {
      const dictionary = {};
      for (const { name, offset, read } of members) dictionary[name] = read(at + offset);
      if (isChained) this.#addChain(dictionary, this.#memory.u32(at));
      return reshape ? reshape(dictionary) : dictionary;
    };
  }

  /** In JavaScript, the members of a chained struct are the dictionary's own. */
  #addChain(dictionary, first) {
    for (let at = first; at; at = this.#memory.u32(at)) {
      const type = this.read("SType", at + offsetOf("ChainedStruct", "sType"));
      if (!(type in layout.structs)) throw Error(`the browser build does not know the chained struct ${type}`);
      Object.assign(dictionary, this.read(type, at));
    }
  }
}
