import { finite } from "./arguments.js";
import { addressOf, graphOf, readPoint } from "./graph.js";
import { Handle } from "./handle.js";
import { call, fetchText, LITTLE_ENDIAN, memory, scratch, withText } from "./library.js";
import { SEEN_BYTES, writeSeen } from "./seen.js";

/** @import { Graph, Order, Seen } from "./index.js" */

/** In the order of `HG_PRESS` and the rest. */
const KINDS = /** @type {const} */ (["press", "place", "done"]);
/** Where the fields of `HgOrder` are, in bytes. */
const ORDER = { kind: 16, buttons: 20 };

/** Plays the game's own controller for up to three minutes of game time, and makes the graph for its pilots. */
export class Drill {
  #level;
  #handle;

  /**
   * @param {Graph} level Any graph of the level. It gives the shapes, the tick rate and the clock.
   * @param {{ width: number, height: number } | string} body The size of its collision shape in px, or the `profile()`
   *   of an earlier drill, which skips the measuring.
   */
  constructor(level, body) {
    const graph = addressOf(level);
    this.#level = level;
    this.#handle = typeof body === "string"
      ? withText("the profile", body, (profile) => new Handle("drill", "hg_drill_new_measured", graph, profile))
      : new Handle("drill", "hg_drill_new", graph, finite("width", body?.width), finite("height", body?.height));
  }

  /**
   * Call it once a tick, before the body moves, and do as it says.
   * @param {Seen} seen
   * @returns {Order}
   */
  step(seen) {
    const [seenAddress, order] = [scratch(), scratch() + SEEN_BYTES];
    writeSeen(seenAddress, seen);
    call("hg_drill_step", this.#handle.address, addressOf(this.#level), seenAddress, order);
    return readOrder(order);
  }

  /** How much of it is done, from 0 to 1. */
  get progress() {
    call("hg_drill_progress", this.#handle.address, scratch());
    return memory().getFloat64(scratch(), LITTLE_ENDIAN);
  }

  /** The graph for pilots, once it is done. It throws the cause if the controller could not be measured. */
  graph() {
    return graphOf(new Handle("graph", "hg_drill_graph", this.#handle.address));
  }

  /** The text of that graph's profile. */
  profile() {
    return fetchText("hg_drill_profile", this.#handle.address);
  }

  /** What it has found, and what it doubts, in a few lines. */
  report() {
    return fetchText("hg_drill_report", this.#handle.address);
  }

  /** All that it has played so far, as CSV for `hopgraph fit` and `hopgraph check --trace`. */
  trace() {
    return fetchText("hg_drill_trace", this.#handle.address);
  }

  /** Gives its memory back now, without waiting for the garbage collector. */
  free() {
    this.#handle.free();
  }
}

/**
 * @param {number} address
 * @returns {Order}
 */
export function readOrder(address) {
  return {
    kind: KINDS[memory().getUint32(address + ORDER.kind, LITTLE_ENDIAN)],
    buttons: memory().getUint32(address + ORDER.buttons, LITTLE_ENDIAN),
    ...readPoint(address),
  };
}
