// Walls in IndexedDB. A wall is a decal file with all the files that it needs, so it opens with no network.
import { BinderyError } from "../error.js";

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

export class WallStore {
  #database;

  async #transaction(mode) {
    if (!this.#database) {
      const request = indexedDB.open("bindery-graffiti", 1);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("walls", { keyPath: "id" });
        request.result.createObjectStore("files", { keyPath: ["wall", "name"] });
      };
      this.#database = resultOf(request);
    }
    const transaction = (await this.#database).transaction(["walls", "files"], mode);
    return { transaction, walls: transaction.objectStore("walls"), files: transaction.objectStore("files") };
  }

  /** All of it happens, or none. */
  async #change(edit) {
    const { transaction, ...stores } = await this.#transaction("readwrite");
    edit(stores);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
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

  put(wall, changedFiles) {
    return this.#change(({ walls, files }) => {
      walls.put(wall);
      for (const file of changedFiles) files.put({ wall: wall.id, ...file });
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
