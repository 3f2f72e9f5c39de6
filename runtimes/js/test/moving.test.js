import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Encounter, Graph, init, Pilot } from "hopgraph";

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

test("a switch is listed, and opens its gate for a while", () => {
  const switches = [{ at: [40, 316], size: [4, 8], gate: "rubble", for_ticks: 90 }, { at: [0, 0], gate: "rubble" }];
  const graph = Graph.parse(JSON.stringify({ ...JSON.parse(EXPORT), switches }), "runner");
  assert.deepEqual(graph.switches(), [
    { x: 40, y: 316, width: 4, height: 8, gate: "rubble", forTicks: 90 },
    { x: 0, y: 0, width: 8, height: 8, gate: "rubble", forTicks: null },
  ]);
  graph.tread({ x: 40, y: 320 });
  graph.setClock(30);
  assert.deepEqual([graph.isOpen("rubble"), graph.shutsIn("rubble")], [true, 60]);
  graph.setClock(90);
  assert.deepEqual([graph.isOpen("rubble"), graph.shutsIn("rubble")], [false, null]);
  assert.throws(() => graph.shutsIn("red"), /no gate `red`/);

  const encounter = Encounter.create({}, [graph], { seed: 1, start: { x: 40, y: 320 } });
  encounter.step();
  assert.deepEqual(encounter.switches(), graph.switches());
  assert.ok(encounter.shutsIn("rubble") >= 89);
});

test("a clock that is no count and a gate that is not there are refused", () => {
  const graph = Graph.parse(EXPORT, "runner");
  assert.throws(() => graph.setClock(1.5), /`clock` is 1.5, but must be a whole number/);
  assert.throws(() => graph.setGate("red", true), /no gate `red`; it has `rubble`/);
});
