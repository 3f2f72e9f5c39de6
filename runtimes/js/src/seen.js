import { finite } from "./arguments.js";
import { LITTLE_ENDIAN, memory } from "./library.js";

/** @import { Seen } from "./index.js" */

export const SEEN_BYTES = 40;
/** Where the fields of `HgSeen` are, in bytes. */
const SEEN = { x: 0, y: 8, velocityX: 16, velocityY: 24, flags: 32 };
const HG_DIED = 8;
const HG_CLIMBING = 256;
const HG_ON_GROUND = 512;
const HG_FACING_LEFT = 1024;

/**
 * @param {number} address
 * @param {Seen} seen
 */
export function writeSeen(address, { x, y, velocityX, velocityY, onGround, climbing, dead }) {
  if (onGround === undefined) {
    throw new TypeError("`onGround` is undefined, but must say whether the body stands");
  }
  const view = memory();
  view.setFloat64(address + SEEN.x, finite("x", x), LITTLE_ENDIAN);
  view.setFloat64(address + SEEN.y, finite("y", y), LITTLE_ENDIAN);
  view.setFloat64(address + SEEN.velocityX, finite("velocityX", velocityX), LITTLE_ENDIAN);
  view.setFloat64(address + SEEN.velocityY, finite("velocityY", velocityY), LITTLE_ENDIAN);
  const flags = (onGround ? HG_ON_GROUND : 0) | (climbing ? HG_CLIMBING : 0) | (dead ? HG_DIED : 0);
  view.setUint32(address + SEEN.flags, flags, LITTLE_ENDIAN);
}

/** @param {number} flags Those that say how a body is. */
export function readFlags(flags) {
  return {
    onGround: (flags & HG_ON_GROUND) !== 0,
    climbing: (flags & HG_CLIMBING) !== 0,
    facingLeft: (flags & HG_FACING_LEFT) !== 0,
  };
}
