import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Graph, init } from "hopgraph";
import { MILL } from "./mill.js";

test("loading says why it failed, and can be tried again", async () => {
  assert.throws(() => Graph.parse(MILL, "runner"), /`await init\(\)` first/);
  await assert.rejects(init("missing.wasm"), /cannot load hopgraph.wasm from missing.wasm: ENOENT/);
  await assert.rejects(init(new Uint8Array(8)), /from the given bytes: .*magic/);

  await init(readFileSync(new URL(import.meta.resolve("hopgraph/hopgraph.wasm"))));
  const graph = Graph.parse(MILL, "runner");
  await init();
  assert.equal(typeof graph.routeCost({ x: 60, y: 432 }, { x: 100, y: 432 }), "number");
});
