import { call, fetchList, fetchText, LITTLE_ENDIAN, memory, scratch, withText } from "./library.js";

/** @import { Switch } from "./index.js" */

/** Where the fields of `HgSwitch` are, in bytes, with its size. */
const SWITCH = { x: 0, y: 8, width: 16, height: 24, gate: 32, forTicks: 36, end: 40 };

/**
 * @param {"hg_graph" | "hg_encounter"} owner How the names of its functions start.
 * @param {number} address
 * @returns {Switch[]}
 */
export function switchesOf(owner, address) {
  const read = (/** @type {number} */ item) => ({
    x: memory().getFloat64(item + SWITCH.x, LITTLE_ENDIAN),
    y: memory().getFloat64(item + SWITCH.y, LITTLE_ENDIAN),
    width: memory().getFloat64(item + SWITCH.width, LITTLE_ENDIAN),
    height: memory().getFloat64(item + SWITCH.height, LITTLE_ENDIAN),
    gate: fetchText(`${owner}_gate_name`, address, memory().getUint32(item + SWITCH.gate, LITTLE_ENDIAN)),
    forTicks: memory().getUint32(item + SWITCH.forTicks, LITTLE_ENDIAN) || null,
  });
  return fetchList(`${owner}_switches`, [address], SWITCH.end, read) ?? [];
}

/**
 * @param {"hg_graph" | "hg_encounter"} owner
 * @param {number} address
 * @param {string} gate
 */
export function countdownOf(owner, address, gate) {
  withText("the gate's name", gate, (name) => call(`${owner}_shuts_in`, address, name, scratch()));
  return memory().getUint32(scratch(), LITTLE_ENDIAN) || null;
}
