const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** A WebAssembly module's memory. Views of it last only until it next allocates. */
export class Memory {
  /** @type {any} The module's, once it has been instantiated. */
  exports;
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);

  #refresh() {
    if (this.#bytes.length > 0) return; // growing empties every view
    this.#bytes = new Uint8Array(this.exports.memory.buffer);
    this.#view = new DataView(this.#bytes.buffer);
  }

  get view() {
    this.#refresh();
    return this.#view;
  }

  bytes(address, size) {
    this.#refresh();
    return this.#bytes.subarray(address, address + size);
  }

  u32(address) {
    return this.view.getUint32(address, true);
  }

  setU32(address, value) {
    this.view.setUint32(address, value, true);
  }

  /** Without a size, up to the next zero. */
  text(address, size) {
    this.#refresh();
    return decoder.decode(this.bytes(address, size ?? this.#bytes.indexOf(0, address) - address));
  }

  allocate(size) {
    const address = size < 2 ** 31 ? this.exports.malloc(Math.max(size, 1)) : 0;
    if (!address) throw Error(`there is no memory left for ${size} bytes; a page has 2 GB`);
    return address;
  }

  allocateText(text) {
    const bytes = encoder.encode(`${text}\0`);
    const address = this.allocate(bytes.length);
    this.bytes(address, bytes.length).set(bytes);
    return address;
  }

  free(address) {
    this.exports.free(address);
  }

  /** Calls a C function pointer. */
  call(pointer, ...parameters) {
    this.exports.__indirect_function_table.get(pointer)(...parameters);
  }

  /** Makes a function return a BrowserFailure in place of throwing. */
  failable(body) {
    return (...parameters) => {
      try {
        body(...parameters);
        return 0;
      } catch (error) {
        return this.allocateText(error instanceof Error ? error.message : String(error));
      }
    };
  }
}
