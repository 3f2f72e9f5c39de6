/** @import { Seen } from "./index.js" */

const HEADER = "tick,buttons,x,y,on_ground,climbing,edge,time\n";
/** In the order of the buttons' bits. */
const LETTERS = [..."LRUDJX"];
const DECIMALS = 3;

/** Keeps what a character did, for `hopgraph fit`, `record` and `check`. It works without `init`. */
export class TraceLog {
  #rows = [HEADER];
  #tick = 0;
  #start = performance.now();
  #tickRate;

  /**
   * @param {number} [tickRate] The game's ticks a second. Without it, rows are timed by the real clock, which is right
   *   only while the game runs at its usual speed.
   */
  constructor(tickRate) {
    if (tickRate !== undefined && !(Number.isFinite(tickRate) && tickRate > 0)) {
      throw new TypeError(`\`tickRate\` is ${tickRate}, but must be a number above 0`);
    }
    this.#tickRate = tickRate;
  }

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
    const stance = `${onGround ? 1 : 0},${climbing ? 1 : 0}`;
    const seconds = this.#tickRate ? this.#tick / this.#tickRate : (performance.now() - this.#start) / 1000;
    this.#rows.push(`${this.#tick},${held},${feet},${stance},${edge ?? ""},${seconds.toFixed(4)}\n`);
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
