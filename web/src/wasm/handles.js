/**
 * The objects that C names by number, with their counts of references. A garbage collector cannot see GPU memory, so
 * what is `owned` is destroyed when nothing refers to it any more.
 */
export class Handles {
  /** @type {any[]} */
  #entries = [undefined];
  #free = [];
  #recorders = 0;
  #doomed = [];

  /** The object `holds` references to other handles. One that `records` commands may name any resource. */
  add(object, { owned = false, records = false, holds = /** @type {number[]} */ ([]) } = {}) {
    const handle = this.#free.pop() ?? this.#entries.length;
    this.#entries[handle] = { object, owned, records, holds, references: 1 };
    this.#recorders += Number(records);
    for (const held of holds) this.retain(held);
    return handle;
  }

  get(handle) {
    return this.#entries[handle]?.object;
  }

  /** Puts another handle, or 0, at a place in the list of those that one holds. */
  hold(handle, place, held) {
    const { holds } = this.#entries[handle];
    if (held) this.retain(held);
    if (holds[place]) this.release(holds[place]);
    holds[place] = held;
  }

  /** The `owned` objects that are not yet destroyed. */
  owned() {
    return [...this.#entries.filter((entry) => entry?.owned).map((entry) => entry.object), ...this.#doomed];
  }

  retain(handle) {
    this.#entries[handle].references++;
  }

  release(handle) {
    const entry = this.#entries[handle];
    if (--entry.references > 0) return;
    this.#entries[handle] = undefined;
    this.#free.push(handle);
    entry.holds.forEach((held) => held && this.release(held));
    this.#recorders -= Number(entry.records);
    if (entry.owned) this.#doomed.push(entry.object);
    while (this.#recorders === 0 && this.#doomed.length > 0) this.#doomed.pop().destroy();
  }
}
