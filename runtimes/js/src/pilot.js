import { amount, finite, seedOf } from "./arguments.js";
import { Goal } from "./goal.js";
import { addressOf } from "./graph.js";
import { Handle } from "./handle.js";
import { call, fetchText, LITTLE_ENDIAN, memory, scratch } from "./library.js";
import { SEEN_BYTES, writeSeen } from "./seen.js";

/** @import { Graph, PilotState, Point, Seen } from "./index.js" */

/**
 * In the order of `HG_STATE_`.
 * @type {PilotState[]}
 */
export const STATES = [
  "idle",
  "planning",
  "walking",
  "lining up",
  "on an edge",
  "recovering",
  "arrived",
  "no route",
  "stuck",
  "dead",
  "at a link",
  "waiting",
  "forcing a gate",
  "climbing",
  "flying",
];
/** Where the fields of `HgTick` are, in bytes. */
const TICK = { state: 32, edge: 36, buttons: 40, events: 44 };
const HG_FORCED = 32;

/** A virtual gamepad: it sees a body, and chooses the buttons that take it to a target. */
export class Pilot {
  #graph;
  #handle;
  /** @type {PilotState} */
  #state = "idle";
  #edge = 0;
  #hasForced = false;

  /** @param {Graph} graph */
  constructor(graph) {
    this.#graph = graph;
    this.#handle = new Handle("pilot", "hg_pilot_new", addressOf(graph));
  }

  /**
   * Says where to go. For a chase, call it on every tick.
   * @param {Point} target
   */
  setTarget({ x, y }) {
    call("hg_pilot_set_target", this.#handle.address, finite("x", x), finite("y", y));
  }

  /**
   * Says what to do, in place of any target. Call it on every tick if the goal's points move: a goal of the kind that
   * it has carries on from where that had got to.
   * @param {Goal} goal
   */
  setGoal(goal) {
    Goal.give(goal, this.#handle.address);
  }

  /**
   * Keeps it this far from the other pilots of its graph that have a spacing, where there is room.
   * @param {number} px With 0, which is the default, it pays them no heed.
   */
  setSpacing(px) {
    call("hg_pilot_set_spacing", this.#handle.address, amount("px", px));
  }

  /**
   * Gives it a reaction time, and a taste among routes that are nearly as quick.
   * @param {number | null} seed A whole number, 0 or more. With `null`, which is the default, it has neither.
   */
  setTemperament(seed) {
    if (seed === null) {
      call("hg_pilot_clear_temperament", this.#handle.address);
    } else {
      call("hg_pilot_set_temperament", this.#handle.address, seedOf(seed));
    }
  }

  /**
   * Sets how long it stays at each point of a patrol, and on average at each place that it wanders to.
   * @param {number} seconds The default is 0.75.
   */
  setPause(seconds) {
    call("hg_pilot_set_pause", this.#handle.address, amount("seconds", seconds));
  }

  /** Gives up its target or its goal. */
  clearTarget() {
    call("hg_pilot_clear_target", this.#handle.address);
  }

  /**
   * For a variable frame rate or slow motion.
   * @param {number} seconds The game time that each step stands for from now on.
   */
  setTimeStep(seconds) {
    call("hg_pilot_set_time_step", this.#handle.address, finite("seconds", seconds));
  }

  /**
   * Call it once a tick, before the body moves.
   * @param {Seen} seen
   * @returns {number} The `Button` bits to hold during this tick.
   */
  step(seen) {
    const [seenAddress, tickAddress] = [scratch(), scratch() + SEEN_BYTES];
    writeSeen(seenAddress, seen);
    call("hg_pilot_step", this.#handle.address, addressOf(this.#graph), seenAddress, tickAddress);
    const view = memory();
    this.#state = STATES[view.getUint32(tickAddress + TICK.state, LITTLE_ENDIAN)];
    this.#edge = view.getUint32(tickAddress + TICK.edge, LITTLE_ENDIAN);
    this.#hasForced = (view.getUint32(tickAddress + TICK.events, LITTLE_ENDIAN) & HG_FORCED) !== 0;
    return view.getUint32(tickAddress + TICK.buttons, LITTLE_ENDIAN);
  }

  /** What it was doing at the last step, or why it had stopped. */
  get state() {
    return this.#state;
  }

  /** Why it is stuck, as a sentence for a log, or `null`. */
  get trouble() {
    return fetchText("hg_pilot_trouble", this.#handle.address) || null;
  }

  /** The id of the edge that it was lining up for, taking or waiting at in the last step, or `null`. */
  get edge() {
    return this.#edge === 0 ? null : this.#edge;
  }

  /** The name of the gate that it was forcing in the last step, or `null`. */
  get gate() {
    return fetchText("hg_pilot_gate", this.#handle.address, addressOf(this.#graph)) || null;
  }

  /** The same, if it has now worked for long enough. Open that gate, or it starts again. */
  get forced() {
    return this.#hasForced ? this.gate : null;
  }

  /** Gives its memory back now, without waiting for the garbage collector. */
  free() {
    this.#handle.free();
  }
}
