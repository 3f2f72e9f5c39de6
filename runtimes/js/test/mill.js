import { readFileSync } from "node:fs";

/** The text of the mill level's export. */
export const MILL = readFileSync(new URL("../../../examples/mill.graph.json", import.meta.url), "utf8");

/** Places in it: two on the first floor, and one beyond the spikes. */
export const START = { x: 60, y: 432 };
export const NEAR = { x: 120, y: 432 };
export const FAR = { x: 600, y: 432 };

export function graphOf(exported, profile) {
  return exported.graphs.find((graph) => graph.profile.name === profile);
}
