// Walls in IndexedDB. A wall is a decal file with all the files that it needs, so it opens with no network.
import { BinderyError } from "../error.js";

const CLEARING_MS = 1000;

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

export class WallStore {
  /** Called when the browser has deleted all that was stored, as it does when the user clears the site's data. */
  onCleared = () => {};
  #database;

  async #connect() {
    const request = indexedDB.open("bindery-graffiti", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("walls", { keyPath: "id" });
      request.result.createObjectStore("files", { keyPath: ["wall", "name"] });
    };
    const database = await resultOf(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#database = undefined;
      this.onCleared();
    };
    return database;
  }

  async #transaction(mode) {
    // It cannot be opened while it is being cleared.
    const later = () => new Promise((resolve) => setTimeout(resolve, CLEARING_MS)).then(() => this.#connect());
    const database = await (this.#database ??= this.#connect().catch(later)).catch(() => {
      this.#database = undefined;
      throw new BinderyError("Io", "This browser lets the page store nothing.");
    });
    const transaction = database.transaction(["walls", "files"], mode);
    return { transaction, walls: transaction.objectStore("walls"), files: transaction.objectStore("files") };
  }

  /** All of it happens, or none. */
  async #change(edit) {
    const { transaction, ...stores } = await this.#transaction("readwrite");
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    await Promise.all([ended, edit(stores)]);
  }

  /** Newest first. */
  async list() {
    const all = await resultOf((await this.#transaction("readonly")).walls.getAll());
    return all.sort((a, b) => b.time - a.time);
  }

  async get(id) {
    const { walls, files } = await this.#transaction("readonly");
    const [wall, its] = await Promise.all([resultOf(walls.get(id)), resultOf(files.getAll(filesOf(id)))]);
    if (!wall) throw new BinderyError("NotFound", "This browser has no such wall. To pass one on, use Share or Save.");
    return { wall, files: its };
  }

  /** What the record had besides, such as its name, stays. */
  put(wall, changedFiles) {
    return this.#change(async ({ walls, files }) => {
      for (const file of changedFiles) files.put({ wall: wall.id, ...file });
      walls.put({ ...(await resultOf(walls.get(wall.id))), ...wall });
    });
  }

  /** Adds to the record of a wall, unless that has gone. */
  amend(id, values) {
    return this.#change(async ({ walls }) => {
      const wall = await resultOf(walls.get(id));
      if (wall) walls.put({ ...wall, ...values });
    });
  }

  /** The files of an entry that is no wall. */
  async filesOf(id) {
    return resultOf((await this.#transaction("readonly")).files.getAll(filesOf(id)));
  }

  replaceFiles(id, all) {
    return this.#change(({ files }) => {
      files.delete(filesOf(id));
      for (const file of all) files.put({ wall: id, ...file });
    });
  }

  delete(id) {
    return this.#change(({ walls, files }) => {
      walls.delete(id);
      files.delete(filesOf(id));
    });
  }
}

/** Takes a wall for this page alone. Returns the function that lets go, or null if another page has it. */
export function lockWall(id) {
  return new Promise((resolve) => {
    // A page that is being reloaded takes a moment to let go.
    const options = { signal: AbortSignal.timeout(1500) };
    navigator.locks.request(`bindery-wall-${id}`, options, () => new Promise(resolve)).catch(() => resolve(null));
  });
}
