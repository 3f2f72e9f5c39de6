import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Button, Graph, init, Pilot } from "hopgraph";
import { MILL, FAR, NEAR, START } from "./mill.js";

await init();

function standingAt(feet) {
  return { ...feet, velocityX: 0, velocityY: 0, onGround: true };
}

function pilotTo(target, graph = Graph.parse(MILL, "runner")) {
  const pilot = new Pilot(graph);
  pilot.setTarget(target);
  return pilot;
}

test("a pilot presses toward its target, until that is cleared", () => {
  const pilot = pilotTo(NEAR);
  assert.equal(pilot.step(standingAt(START)), Button.Right);
  assert.deepEqual([pilot.state, pilot.edge], ["walking", null]);
  pilot.clearTarget();
  assert.equal(pilot.step(standingAt(START)), 0);
  assert.equal(pilot.state, "idle");
});

test("a pilot that rests at its target has arrived", () => {
  const pilot = pilotTo(START);
  assert.equal(pilot.step(standingAt(START)), 0);
  assert.equal(pilot.state, "arrived");
});

test("pilots that share a graph keep their own targets", () => {
  const graph = Graph.parse(MILL, "runner");
  const [there, back] = [pilotTo(NEAR, graph), pilotTo(START, graph)];
  assert.deepEqual([there.step(standingAt(START)), back.step(standingAt(NEAR))], [Button.Right, Button.Left]);
});

test("a pilot names the edge that it lines up for", () => {
  const graph = Graph.parse(MILL, "runner");
  const pilot = pilotTo(FAR, graph);
  pilot.step(standingAt({ x: 330, y: 416 }));
  assert.equal(pilot.state, "lining up");
  assert.equal(graph.edge(pilot.edge).kind, "jump");
});

test("a pilot waits at a link until it is seen at the far end", () => {
  // The export of two floors, joined only by a link from 40, 100 to 540, 100.
  const graph = Graph.parse(readFileSync(new URL("portal.json", import.meta.url), "utf8"), "runner");
  const pilot = pilotTo({ x: 590, y: 100 }, graph);
  const watch = (feet) => Array.from({ length: 5 }, () => pilot.step(standingAt(feet))).at(-1);
  assert.equal(watch({ x: 40, y: 100 }), 0);
  assert.equal(pilot.state, "at a link");
  const link = graph.edge(pilot.edge);
  assert.deepEqual([link.name, link.kind, Math.round(link.to.x)], ["portal", "link", 540]);
  assert.equal(watch(link.to), Button.Right);
});

test("a pilot that starts in the air is recovering", () => {
  const pilot = pilotTo(FAR);
  pilot.step({ x: 120, y: 400, velocityX: 0, velocityY: 100, onGround: false });
  assert.equal(pilot.state, "recovering");
});

test("a pilot whose body never moves says why it is stuck, and sooner with a longer time step", () => {
  const stepsUntilStuck = (seconds) => {
    const pilot = pilotTo(NEAR);
    pilot.setTimeStep(seconds);
    let steps = 0;
    for (; steps < 5000 && pilot.trouble === null; steps++) {
      pilot.step(standingAt(START));
    }
    assert.equal(pilot.state, "stuck");
    assert.match(pilot.trouble, /in the way/);
    return steps;
  };
  assert.ok(stepsUntilStuck(1 / 60) < 0.6 * stepsUntilStuck(1 / 240));
});

test("a slip in the arguments is named", () => {
  assert.throws(() => new Pilot(JSON.parse(MILL)), /`graph` must come from `Graph.parse`/);
  const pilot = pilotTo(FAR);
  assert.throws(() => pilot.setTarget({ x: "1", y: 2 }), /`x` is "1"/);
  assert.throws(() => pilot.step({ ...standingAt(START), velocityY: NaN }), /`velocityY` is NaN/);
  assert.throws(() => pilot.step({ ...standingAt(START), onGround: undefined }), /`onGround` is undefined/);
});

test("a pilot does not step once it or its graph is freed", () => {
  const graph = Graph.parse(MILL, "runner");
  const pilot = pilotTo(FAR, graph);
  graph.free();
  assert.throws(() => pilot.step(standingAt(START)), /the graph has been freed/);
  pilot.free();
  assert.throws(() => pilot.step(standingAt(START)), /the pilot has been freed/);
});
