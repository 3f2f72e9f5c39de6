import { attempt, call, LITTLE_ENDIAN, memory, scratch } from "./library.js";

/** @type {FinalizationRegistry<{ kind: string, address: number }>} */
const forgotten = new FinalizationRegistry(({ kind, address }) => attempt(`hg_${kind}_free`, address));

/** Owns something in the library's memory, until it is freed or collected as garbage. */
export class Handle {
  #kind;
  #address;

  /**
   * @param {"graph" | "baking" | "pilot" | "drill" | "encounter"} kind
   * @param {string} maker The function that makes it, whose last argument is the handle to fill.
   * @param {(number | bigint)[]} args The arguments before that one.
   */
  constructor(kind, maker, ...args) {
    call(maker, ...args, scratch());
    this.#kind = kind;
    this.#address = memory().getUint32(scratch(), LITTLE_ENDIAN);
    forgotten.register(this, { kind, address: this.#address }, this);
  }

  /** Whether it has been freed, or was given nothing. */
  get isEmpty() {
    return this.#address === 0;
  }

  get address() {
    if (this.#address === 0) {
      throw new Error(`the ${this.#kind} has been freed`);
    }
    return this.#address;
  }

  free() {
    forgotten.unregister(this);
    attempt(`hg_${this.#kind}_free`, this.#address);
    this.#address = 0;
  }
}
