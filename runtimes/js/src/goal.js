import { amount, finite } from "./arguments.js";
import { call, LITTLE_ENDIAN, memory, scratch, withBytes } from "./library.js";

/** @import { Point } from "./index.js" */

/** As `HG_GOAL_` and `HG_IN_SIGHT`. */
const [REACH, FLEE, PATROL, WANDER] = [0, 1, 2, 3];
const IN_SIGHT = 1;
/** Where the fields of `HgGoal` are, in bytes, and its size. */
const GOAL = { kind: 0, flags: 4, points: 8, count: 12, min: 16, max: 24, end: 32 };
const POINT_BYTES = 16;
/** This many points fit in the scratch bytes after the goal, and so need no allocation. */
const FEW_POINTS = 6;

/**
 * What a pilot is to do. Distances are between feet, in px, and may be `Infinity`. A goal is cheap to make and to set
 * on every tick. Its points are read when it is set, and a goal with none means rest.
 */
export class Goal {
  #rule;
  #points;

  /**
   * @private
   * @param {{ kind: number, flags?: number, min?: number, max?: number }} rule
   * @param {Point | readonly Point[]} points
   */
  constructor(rule, points) {
    this.#rule = rule;
    this.#points = /** @type {readonly Point[]} */ (Array.isArray(points) ? points : [points]);
  }

  /**
   * Go to the quickest place that is from `min` to `max` px from any of the points, and face that point. Both are 0
   * unless they are given. With `inSight`, no solid may be in the line of fire.
   * @param {Point | readonly Point[]} points
   * @param {{ min?: number, max?: number, inSight?: boolean }} [range]
   */
  static reach(points, { min = 0, max = 0, inSight = false } = {}) {
    const flags = inSight ? IN_SIGHT : 0;
    return new Goal({ kind: REACH, flags, min: amount("min", min), max: amount("max", max) }, points);
  }

  /**
   * Get at least that far from all of the threats, or as far as can be, without passing them.
   * @param {Point | readonly Point[]} threats
   * @param {number} distance
   */
  static flee(threats, distance) {
    return new Goal({ kind: FLEE, min: amount("distance", distance) }, threats);
  }

  /**
   * Go to each of the points in turn, for ever, with a pause at each.
   * @param {readonly Point[]} points
   */
  static patrol(points) {
    return new Goal({ kind: PATROL }, points);
  }

  /**
   * Stroll between places within `radius` of `home`, with a pause at each, and never to one with no way back.
   * @param {Point} home
   * @param {number} radius
   */
  static wander(home, radius) {
    return new Goal({ kind: WANDER, max: amount("radius", radius) }, home);
  }

  /**
   * @internal
   * @param {Goal} goal
   * @param {number} pilot The address of the pilot that is to have it.
   */
  static give(goal, pilot) {
    if (!(goal instanceof Goal)) {
      throw new TypeError("`goal` must come from `Goal.reach`, `Goal.flee`, `Goal.patrol` or `Goal.wander`");
    }
    const count = goal.#points.length;
    if (count <= FEW_POINTS) {
      goal.#send(scratch(), pilot);
    } else {
      withBytes(GOAL.end + count * POINT_BYTES, (address) => goal.#send(address, pilot));
    }
  }

  /**
   * @param {number} address Of room for the goal and its points.
   * @param {number} pilot
   */
  #send(address, pilot) {
    const [view, { kind, flags = 0, min = 0, max = 0 }] = [memory(), this.#rule];
    view.setUint32(address + GOAL.kind, kind, LITTLE_ENDIAN);
    view.setUint32(address + GOAL.flags, flags, LITTLE_ENDIAN);
    view.setUint32(address + GOAL.points, address + GOAL.end, LITTLE_ENDIAN);
    view.setUint32(address + GOAL.count, this.#points.length, LITTLE_ENDIAN);
    view.setFloat64(address + GOAL.min, min, LITTLE_ENDIAN);
    view.setFloat64(address + GOAL.max, max, LITTLE_ENDIAN);
    let next = address + GOAL.end;
    for (const point of this.#points) {
      view.setFloat64(next, finite("x", point?.x), LITTLE_ENDIAN);
      view.setFloat64(next + POINT_BYTES / 2, finite("y", point.y), LITTLE_ENDIAN);
      next += POINT_BYTES;
    }
    call("hg_pilot_set_goal", pilot, address);
  }
}
