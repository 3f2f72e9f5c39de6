import assert from "node:assert/strict";
import { test } from "node:test";
import { Baking, init } from "hopgraph";

await init();

const [NEAR, FAR] = [{ x: 40, y: 320 }, { x: 650, y: 320 }];
const SHORES = [0, 500].map((x) => ({ kind: "solid", rect: [x, 320, 200, 16] }));
const FERRY = { kind: "one_way", rect: [200, 320, 60, 8], motion: { keys: [[0, [0, 0]], [120, [240, 0]], [240, [0, 0]]] } };

function baked(level) {
  const baking = new Baking({ tick_rate: 60, ...level }, "runner");
  for (let slices = 1; ; slices++) {
    const graph = baking.advance(2000);
    if (graph) {
      assert.ok(slices > 1);
      return graph;
    }
  }
}

function hasRoute(graph) {
  let isDone = false;
  while (!isDone) {
    isDone = graph.rebake();
  }
  return graph.route(NEAR, FAR) !== null;
}

test("a generated level has movers and gates", () => {
  const door = { kind: "solid", rect: [560, 0, 16, 320], gate: "red" };
  const graph = baked({ gates: [{ name: "red" }], shapes: [...SHORES, FERRY, door] });
  assert.equal(hasRoute(graph), false);
  graph.setGate("red", true);
  assert.equal(hasRoute(graph), true);
});

test("a level is built on, dug through and linked in play", () => {
  const graph = baked({ shapes: SHORES });
  const bridge = graph.addShape({ kind: "solid", rect: [200, 320, 300, 16] });
  assert.equal(hasRoute(graph), true);
  graph.removeShape(bridge);
  assert.equal(hasRoute(graph), false);
  const link = graph.addLink(NEAR, FAR, 30);
  assert.deepEqual(graph.route(NEAR, FAR).edges, [link]);
  graph.removeLink(link);
  graph.addShape(FERRY);
  assert.equal(hasRoute(graph), true);
  graph.erase({ x: 500, y: 320, w: 140, h: 16 });
  assert.equal(hasRoute(graph), false);
});

test("a bad shape or level is refused by name", () => {
  assert.throws(() => baked({ shapes: SHORES }).addShape({ ...SHORES[0], moton: {} }), /no key `moton`/);
  assert.throws(() => new Baking({ shapes: SHORES }, "runner"), /tick_rate/);
});
