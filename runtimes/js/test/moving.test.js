import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Graph, init, Pilot } from "hopgraph";

await init();

const EXPORT = readFileSync(new URL("../../../examples/ferry.graph.json", import.meta.url), "utf8");
const [FERRY, WALL, BRIDGE] = [1, 3, 4];

test("shapes follow the clock, the gates and what is trodden on", () => {
  const graph = Graph.parse(EXPORT, "runner");
  graph.tread({ x: 780, y: 320 });
  assert.deepEqual([graph.shapeOffset(WALL), graph.shapeOffset(BRIDGE)], [{ x: 0, y: 0 }, { x: 0, y: 0 }]);
  graph.setClock(90);
  graph.setGate("rubble", true);
  assert.deepEqual([FERRY, WALL, BRIDGE].map((shape) => graph.shapeOffset(shape)), [{ x: 120, y: 0 }, null, null]);
  assert.equal(graph.isOpen("rubble"), true);
  graph.setClock(300 * 2 ** 32 + 60);
  assert.deepEqual(graph.shapeOffset(FERRY), { x: 60, y: 0 });
});

test("a pilot at a wall says when it has forced it", () => {
  const graph = Graph.parse(EXPORT, "runner");
  const pilot = new Pilot(graph);
  pilot.setTarget({ x: 650, y: 320 });
  const forced = Array.from({ length: 40 }, () => {
    pilot.step({ x: 568, y: 320, velocityX: 0, velocityY: 0, onGround: true });
    assert.deepEqual([pilot.state, pilot.gate, pilot.edge], ["forcing a gate", "rubble", null]);
    return pilot.forced;
  });
  assert.deepEqual(forced, [...Array(39).fill(null), "rubble"]);
});

test("a clock that is no count and a gate that is not there are refused", () => {
  const graph = Graph.parse(EXPORT, "runner");
  assert.throws(() => graph.setClock(1.5), /`clock` is 1.5, but must be a whole number/);
  assert.throws(() => graph.setGate("red", true), /no gate `red`; it has `rubble`/);
});
