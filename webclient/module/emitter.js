// An event emitter with typed events.

/** @template Events */
export class Emitter {
  /** @type {Set<{name: keyof Events, listener: (value: any) => void}>} */
  #entries = new Set();

  /**
   * Listen for `name`. Returns a function that stops listening.
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(value: Events[Name]) => void} listener
   */
  on(name, listener) {
    const entry = { name, listener };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }

  /**
   * @protected
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} value
   */
  emit(name, value) {
    for (const entry of [...this.#entries]) if (entry.name === name) entry.listener(value);
  }
}
