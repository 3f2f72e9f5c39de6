import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, Goal, Graph, init, Pilot } from "hopgraph";
import { MILL, START } from "./mill.js";

await init();

/** The mill's first floor is level from x = 24 to x = 136, and the bodies here stay on it. */
const FLOOR = START.y;
const PX_A_TICK = 1;

function at(x) {
  return { x, y: FLOOR };
}

/** Moves a body for each pilot along the floor, with no inertia. Returns where each was on each tick. */
function walk(pilots, starts, ticks) {
  const bodies = starts.map((x) => ({ ...at(x), velocityX: 0, velocityY: 0, onGround: true }));
  const paths = starts.map(() => []);
  for (let tick = 0; tick < ticks; tick++) {
    for (const [index, body] of bodies.entries()) {
      const buttons = pilots[index].step(body);
      const across = Math.sign(buttons & Button.Right) - Math.sign(buttons & Button.Left);
      Object.assign(body, { x: body.x + across * PX_A_TICK, velocityX: across * PX_A_TICK * 60 });
      paths[index].push(body.x);
    }
  }
  return paths;
}

function pilotWith(goal, graph = Graph.parse(MILL, "runner")) {
  const pilot = new Pilot(graph);
  pilot.setGoal(goal);
  return pilot;
}

function endOf(goal, start) {
  return walk([pilotWith(goal)], [start], 200)[0].at(-1);
}

test("a pilot comes into range from afar, and backs off from too near", () => {
  const goal = Goal.reach(at(60), { min: 20, max: 40 });
  for (const end of [endOf(goal, 130), endOf(goal, 70)]) {
    assert.ok(80 <= end && end <= 100, `${end}`);
  }
});

test("a pilot that needs a line of fire does not stay behind a wall", () => {
  const isContent = (inSight) => {
    const pilot = pilotWith(Goal.reach({ x: 620, y: 200 }, { max: 300, inSight }));
    walk([pilot], [620], 2);
    return pilot.state === "arrived";
  };
  assert.deepEqual([false, true].map(isContent), [true, false]);
});

test("a pilot goes to the nearest of many points", () => {
  const far = Array.from({ length: 40 }, (_, index) => at(520 + index));
  assert.ok(Math.abs(endOf(Goal.reach([...far, at(110)]), 60) - 110) < 4);
});

test("a pilot flees, and rests if there is no threat", () => {
  const [path] = walk([pilotWith(Goal.flee(at(40), 50))], [60], 20);
  assert.ok(path.at(-1) > 70);
  assert.equal(endOf(Goal.flee([], 50), 60), 60);
});

test("a patrol goes back and forth, and more often with a shorter pause", () => {
  const crossings = (pause) => {
    const pilot = pilotWith(Goal.patrol([at(50), at(110)]));
    pilot.setPause(pause);
    const [path] = walk([pilot], [60], 900);
    return path.filter((x, tick) => tick > 0 && x > 80 !== path[tick - 1] > 80).length;
  };
  assert.ok(crossings(2) >= 3 && crossings(0) >= 2 * crossings(2), `${crossings(2)} and ${crossings(0)}`);
});

test("a wanderer moves, and stays near home", () => {
  const [path] = walk([pilotWith(Goal.wander(at(80), 40))], [80], 900);
  assert.ok(Math.max(...path) - Math.min(...path) > 20);
  assert.ok(path.every((x) => Math.abs(x - 80) < 44));
});

test("pilots with a spacing come to rest apart", () => {
  const gap = (spacing) => {
    const graph = Graph.parse(MILL, "runner");
    const pilots = [0, 1].map(() => pilotWith(Goal.reach(at(120), { max: 40 }), graph));
    pilots.forEach((pilot) => pilot.setSpacing(spacing));
    const [first, second] = walk(pilots, [35, 35], 300);
    return Math.abs(first.at(-1) - second.at(-1));
  };
  assert.equal(gap(0), 0);
  assert.ok(gap(20) >= 20, `${gap(20)}`);
});

test("temperaments set off at different times, and without one a pilot sets off at once", () => {
  const delay = (...seeds) => {
    const pilot = new Pilot(Graph.parse(MILL, "runner"));
    seeds.forEach((seed) => pilot.setTemperament(seed));
    pilot.setGoal(Goal.reach(at(120)));
    return walk([pilot], [40], 60)[0].findIndex((x) => x !== 40);
  };
  assert.ok(new Set([0, 1, 2, 3, 4, 5].map((seed) => delay(seed))).size > 2);
  assert.equal(delay(1, null), 0);
});

test("a goal that makes no sense is refused with the cause", () => {
  const pilot = pilotWith(Goal.reach(START, { max: Infinity }));
  assert.throws(() => pilot.setGoal(Goal.reach(START, { min: 9, max: 8 })), /9, is more than its maximum, 8/);
  assert.throws(() => pilot.setGoal(Goal.patrol([START, { x: 1 }])), /`y` is undefined/);
  assert.throws(() => pilot.setGoal(Goal.flee(null, 9)), /`x` is undefined/);
  assert.throws(() => pilot.setGoal(START), /must come from `Goal.reach`/);
  assert.throws(() => Goal.wander(START), /`radius` is undefined/);
  assert.throws(() => pilot.setSpacing(-1), /`px` is -1/);
  assert.throws(() => pilot.setPause("1"), /`seconds` is "1"/);
  assert.throws(() => pilot.setTemperament(0.5), /`seed` is 0.5/);
});
