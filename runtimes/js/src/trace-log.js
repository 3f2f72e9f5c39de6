/** @import { Seen } from "./index.js" */

const HEADER = "tick,buttons,x,y,on_ground,climbing,edge\n";
/** In the order of the buttons' bits. */
const LETTERS = [..."LRUDJX"];
const DECIMALS = 3;

/** Keeps what a character did, for `hopgraph fit`, `record` and `check`. It works without `init`. */
export class TraceLog {
  #rows = [HEADER];
  #tick = 0;

  /**
   * Adds a row. Call it once a tick, after the body has moved.
   * @param {number} buttons The `Button` bits that were held during the tick.
   * @param {Pick<Seen, "x" | "y" | "onGround" | "climbing">} seen The body after the tick.
   * @param {number | null} [edge] The pilot's `edge`, if a pilot chose the buttons.
   */
  log(buttons, { x, y, onGround, climbing }, edge = null) {
    if (!Number.isInteger(buttons) || buttons < 0) {
      throw new TypeError(`\`buttons\` is ${buttons}, but must be a sum of \`Button\` bits`);
    }
    if (!Number.isFinite(x) || !Number.isFinite(y)) {
      throw new TypeError(`the body is at ${x}, ${y}, but \`x\` and \`y\` must be finite numbers`);
    }
    const held = LETTERS.filter((_, bit) => buttons & (1 << bit)).join("") || "-";
    const feet = `${x.toFixed(DECIMALS)},${y.toFixed(DECIMALS)}`;
    this.#rows.push(`${this.#tick},${held},${feet},${onGround ? 1 : 0},${climbing ? 1 : 0},${edge ?? ""}\n`);
    this.#tick += 1;
  }

  /** Marks a break. Call it after a respawn, a teleport or a knock. */
  newTake() {
    this.#tick += 1;
  }

  /** The trace so far, as CSV. */
  text() {
    return this.#rows.join("");
  }
}
