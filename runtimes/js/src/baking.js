import { count } from "./arguments.js";
import { graphOf, SLICE_TICKS } from "./graph.js";
import { Handle } from "./handle.js";
import { withText } from "./library.js";

/** @import { Level } from "./index.js" */

/** The bake of a level that the game has made, a slice at a time. */
export class Baking {
  #handle;

  /**
   * @param {Level} level
   * @param {string} profile The name of a built-in profile, or the text of a profile file.
   */
  constructor(level, profile) {
    this.#handle = withText("the level", JSON.stringify(level), (levelAddress) =>
      withText("the profile", profile, (address) => new Handle("baking", "hg_baking_parse", levelAddress, address)),
    );
  }

  /**
   * Does about as much work as that many ticks of physics. It returns the graph once that is done, and until then `null`.
   */
  advance(ticks = SLICE_TICKS) {
    const graph = new Handle("graph", "hg_baking_advance", this.#handle.address, count("ticks", ticks));
    return graph.isEmpty ? null : graphOf(graph);
  }

  /** Gives its memory back now, without waiting for the garbage collector. */
  free() {
    this.#handle.free();
  }
}
