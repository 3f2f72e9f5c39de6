// WebAssembly turns anything into a number without a word, so a slip would pass for 0 or NaN.

/**
 * @param {string} name
 * @param {number} value
 */
export function finite(name, value) {
  if (!Number.isFinite(value)) {
    throw new TypeError(`\`${name}\` is ${describe(value)}, but must be a finite number`);
  }
  return value;
}

/**
 * @param {string} name
 * @param {number} value
 */
export function wholeNumber(name, value) {
  if (!Number.isSafeInteger(value) || value < 0) {
    throw new TypeError(`\`${name}\` is ${describe(value)}, but must be a whole number, 0 or more`);
  }
  return value;
}

/**
 * A whole number that is passed in 32 bits. A greater one counts as the greatest.
 * @param {string} name
 * @param {number} value
 */
export function count(name, value) {
  return Math.min(wholeNumber(name, value), 2 ** 32 - 1);
}

/**
 * A distance or a time, which may be infinite.
 * @param {string} name
 * @param {number} value
 */
export function amount(name, value) {
  if (typeof value !== "number" || !(value >= 0)) {
    throw new TypeError(`\`${name}\` is ${describe(value)}, but must be a number, 0 or more`);
  }
  return value;
}

/** @param {number} seed */
export function seedOf(seed) {
  return BigInt(wholeNumber("seed", seed));
}

/** @param {number} id */
export function edgeId(id) {
  if (id !== id >>> 0) {
    throw new TypeError(`an edge's id is a whole number of 32 bits, and ${describe(id)} is not`);
  }
  return id;
}

/** @param {unknown} value */
function describe(value) {
  return typeof value === "string" ? `"${value}"` : String(value);
}
