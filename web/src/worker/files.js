// The files that C++ sees. Each model has a folder under /files, which may stand for a folder on a server.
import { BinderyError, messageOf } from "../error.js";
import { limiter } from "./tasks.js";

const MAX_BYTES = 2 ** 31;
const FOLDER = /\/files\/[0-9a-f]{12}(\/|(?="))/g;

/** Leaves out of a message the folders that mean nothing to the user. */
export const withoutFolders = (text) => text.replace(FOLDER, "");

export const extensionOf = (path) => /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? "";

function decodeName(segment) {
  try {
    return decodeURIComponent(segment).replaceAll("/", "_");
  } catch {
    return segment;
  }
}

function grown(bytes, least) {
  const larger = new Uint8Array(Math.max(least, Math.floor(1.5 * bytes.length)));
  larger.set(bytes);
  return larger;
}

export class Folder {
  path = `/files/${crypto.randomUUID().slice(-12)}`;
  /** The names of its files. */
  names = new Set();
  /** @type {{ url: string, assetRoot?: string } | undefined} Where its model came from, if from a server. */
  origin;
  /** @type {(loaded: number, total: number | null) => void} */
  onProgress = () => {};
  #fs;
  /** @type {URL | undefined} */
  #root;
  #abort = new AbortController();
  #reasons = new Map();
  #limit = limiter(16);
  #loaded = 0;
  #total = 0;

  constructor(fs) {
    this.#fs = fs;
    fs.mkdirTree(this.path);
  }

  pathOf(name) {
    return `${this.path}/${name}`;
  }

  write(name, bytes) {
    if (name.split("/").some((part) => ["", ".", ".."].includes(part))) {
      throw new BinderyError("InvalidArgument", `found the file name "${name}", expected a plain relative path`);
    }
    this.#fs.mkdirTree(this.pathOf(name).replace(/\/[^/]*$/, ""));
    this.#fs.writeFile(this.pathOf(name), bytes, { canOwn: true });
    this.names.add(name);
  }

  read(name) {
    return this.#fs.readFile(this.pathOf(name));
  }

  delete(name) {
    this.#fs.unlink(this.pathOf(name));
    this.names.delete(name);
  }

  async add(name, blob) {
    if (blob.size >= MAX_BYTES) throw new BinderyError("LimitExceeded", `${name}: a page can read at most 2 GB`);
    this.write(name, new Uint8Array(await blob.arrayBuffer()));
  }

  /** Downloads a model, and makes the folder stand for `assetRoot`, or else the model's own. Returns its name here. */
  async mount({ url, assetRoot }) {
    const address = new URL(url);
    let name = "model";
    if (address.protocol === "http:" || address.protocol === "https:") {
      const root = assetRoot ? new URL(assetRoot.replace(/\/?$/, "/")) : new URL(".", address);
      if (!address.href.startsWith(root.href)) {
        throw new BinderyError("InvalidArgument", `the model ${url} is not within the asset root ${root}`);
      }
      name = address.pathname.slice(root.pathname.length).split("/").map(decodeName).join("/") || name;
      this.#root = root;
      this.origin = { url, assetRoot };
    }
    try {
      this.write(name, await this.#download(address));
    } catch (error) {
      throw new BinderyError("Io", `${name}: cannot read the file: ${messageOf(error)}`);
    }
    return name;
  }

  /** Why a file is not here. If it may be on the server, this starts to fetch it. */
  explainAbsence(name, tasks) {
    if (!this.#root) return "it is not among the files that were opened; open them all together, or drop their folder";
    if (!this.#reasons.has(name)) {
      this.#reasons.set(name, "it has not arrived");
      const address = new URL(name.split("/").map(encodeURIComponent).join("/"), this.#root);
      const fetched = this.#limit(() => this.#download(address)).then((bytes) => this.write(name, bytes));
      tasks.start(fetched.catch((error) => this.#reasons.set(name, messageOf(error))));
    }
    return this.#reasons.get(name);
  }

  stopDownloads() {
    this.#abort.abort();
  }

  remove() {
    this.stopDownloads();
    for (const name of this.names) this.delete(name);
  }

  async #download(address) {
    const response = await fetch(address, { signal: this.#abort.signal }).catch(() => {
      throw Error(`${address.origin} cannot be reached, or does not allow this page to read from it`);
    });
    if (!response.ok || !response.body) throw Error(`the server answered ${response.status} for ${address}`);
    // The length of a compressed answer is not the file's.
    const length = response.headers.has("content-encoding") ? NaN : Number(response.headers.get("content-length"));
    this.#total += length || NaN;
    const reader = response.body.getReader();
    let bytes = new Uint8Array(length < MAX_BYTES ? length : 0);
    let size = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      this.#loaded += chunk.value.length;
      if (this.#loaded >= MAX_BYTES) this.stopDownloads();
      if (this.#loaded >= MAX_BYTES) throw Error("a page can read at most 2 GB");
      if (size + chunk.value.length > bytes.length) bytes = grown(bytes, size + chunk.value.length);
      bytes.set(chunk.value, size);
      size += chunk.value.length;
      this.onProgress(this.#loaded, this.#total >= this.#loaded ? this.#total : null);
    }
    return size === bytes.length ? bytes : bytes.slice(0, size);
  }
}

export class Files {
  /** @type {any} Emscripten's file system, once the module has started. */
  fs;
  /** @type {Set<Folder>} */
  folders = new Set();

  makeFolder() {
    const folder = new Folder(this.fs);
    this.folders.add(folder);
    return folder;
  }

  remove(folder) {
    folder.remove();
    this.folders.delete(folder);
  }

  /** @returns {[Folder, string]} */
  #locate(path) {
    const folder = [...this.folders].find((each) => path.startsWith(each.pathOf("")));
    if (!folder) throw Error("it lies outside the model's folder; the option assetRoot names another");
    return [folder, path.slice(folder.pathOf("").length)];
  }

  imports(memory, tasks) {
    return {
      bindery_is_waiting: () => tasks.isWaiting,
      bindery_read_file: memory.failable((pathAt, contentAt, sizeAt) => {
        const path = memory.text(pathAt);
        const { object } = this.fs.analyzePath(path);
        if (!object || !this.fs.isFile(object.mode)) {
          const [folder, name] = this.#locate(path);
          throw Error(folder.explainAbsence(name, tasks));
        }
        const { size } = this.fs.stat(path);
        const content = memory.allocate(size);
        const stream = this.fs.open(path, "r");
        this.fs.read(stream, memory.bytes(content, size), 0, size, 0);
        this.fs.close(stream);
        memory.setU32(contentAt, content);
        memory.setU32(sizeAt, size);
      }),
      bindery_write_file: memory.failable((pathAt, content, size) => {
        const [folder, name] = this.#locate(memory.text(pathAt));
        folder.write(name, memory.bytes(content, size).slice());
      }),
    };
  }
}
