import assert from "node:assert/strict";
import { test } from "node:test";
import { Drill, Graph, init } from "hopgraph";
import { MILL, START } from "./mill.js";

await init();

const STILL = { ...START, velocityX: 0, velocityY: 0, onGround: true };

function finish(drill, seen) {
  for (let order; order?.kind !== "done"; ) {
    order = drill.step(seen);
  }
}

test("a drill says why it cannot measure a body that ignores its orders", () => {
  const drill = new Drill(Graph.parse(MILL, "runner"), { width: 12, height: 24 });
  assert.equal(drill.step(STILL).kind, "place");
  assert.throws(() => drill.graph(), /not done yet/);
  finish(drill, STILL);
  assert.equal(drill.progress, 1);
  assert.throws(() => drill.graph(), /was then seen at/);
  assert.match(drill.trace(), /^tick,buttons,/);
});

test("a drill takes the profile of an earlier one", () => {
  const drill = new Drill(Graph.parse(MILL, "runner"), "(run_speed: 170)");
  finish(drill, { ...STILL, dead: true });
  assert.match(drill.profile(), /run_speed: 170/);
  assert.match(drill.report(), /left out/);
});

test("a slip in a drill's arguments is named", () => {
  const level = Graph.parse(MILL, "runner");
  assert.throws(() => new Drill(level, 12), /`width` is undefined/);
  assert.throws(() => new Drill(level, "(run_sped: 1)"), /run_speed/);
});
