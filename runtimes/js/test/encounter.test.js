import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Button, Encounter, Graph, init } from "hopgraph";

await init();

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
/** It has a player, two guards, an objective, a crowd of four, and two teams of one with a ball. */
const PLAYTEST = read("tests/v1/export.json");
/** The ferry level's wall is in the middle of this island. The guard appears on its right, and the player on its left. */
const SIEGE = {
  spawners: [{ at: [500, 320], cap: 1, timer: 1 }],
  islands: [{ at: [460, 260], width: 240, height: 70 }],
  patrol_points: [[660, 320], [680, 320]],
};

function siege() {
  const graph = Graph.parse(read("examples/ferry.graph.json"), "runner");
  const encounter = Encounter.create(SIEGE, [graph], { seed: 1, start: { x: 480, y: 320 } });
  encounter.takeOver(encounter.player);
  return encounter;
}

/** Feet rest a hair above the ground. */
function rounded(place) {
  return { ...place, y: Math.round(place.y) };
}

function play(encounter, ticks) {
  return Array.from({ length: ticks }, () => encounter.step()).flat();
}

test("an encounter has the export's cast, and its scores count what has happened", () => {
  const encounter = Encounter.parse(PLAYTEST, 7);
  const agents = Array.from({ length: encounter.agentCount }, (_, index) => encounter.agent(index));
  const cast = ["player 0", ...Array(2).fill("guard 0"), ...Array(4).fill("crowd 0"), "squad 0", "squad 1"];
  assert.deepEqual(agents.map(({ role, group }) => `${role} ${group}`), cast);
  assert.deepEqual([agents[0].width, agents[0].height, agents[0].health, agents[0].windUp], [12, 24, 3, null]);
  assert.deepEqual(encounter.objectives.map(rounded), [{ x: 270, y: 320, charge: 0 }]);

  const happenings = play(encounter, 1);
  assert.deepEqual(rounded(encounter.ball), { x: 260, y: 320 });
  happenings.push(...play(encounter, 1800));
  const scorers = happenings.filter(({ kind }) => kind === "scored").map(({ agent }) => agents[agent].group);
  assert.ok(scorers.length > 0);
  assert.deepEqual(encounter.scores, [0, 1].map((team) => scorers.filter((scorer) => scorer === team).length));
  assert.ok(happenings.every(({ kind, other }) => ["hit", "voted"].includes(kind) === (other !== null)));
  assert.deepEqual(play(Encounter.parse(JSON.parse(PLAYTEST), 7), 1801), happenings);
});

test("a guard forces a gate on its way to the player", () => {
  const encounter = siege();
  const forced = play(encounter, 600).find(({ kind }) => kind === "forced");
  assert.deepEqual([forced.agent, encounter.gateName(forced.which), encounter.clock], [1, "rubble", 600]);
  assert.deepEqual([encounter.isOpen("rubble"), encounter.shapeOffset(3)], [true, null]);
  encounter.setGate("rubble", false);
  encounter.setClock(90);
  assert.deepEqual([3, 1].map((shape) => encounter.shapeOffset(shape).x), [0, 120]);
});

test("a guard that is steered is placed, and then presses toward the player", () => {
  const encounter = siege();
  const [body, orders] = [{ x: 0, y: 0, velocityX: 0, velocityY: 0, onGround: true }, []];
  while (orders.at(-1)?.buttons !== Button.Left && orders.length < 300) {
    const order = encounter.steer(1, body);
    Object.assign(body, order.kind === "place" && { x: order.x, y: order.y });
    orders.push(order);
    encounter.step();
  }
  assert.deepEqual([...new Set(orders.map(({ kind }) => kind))].slice(-2), ["place", "press"]);
  assert.ok(body.x > 596 && orders.at(-1).buttons === Button.Left);
  assert.deepEqual([encounter.agent(1).activity, encounter.profileName(1)], ["chasing", "runner"]);
});

test("the player takes the buttons, and slips are refused with the cause", () => {
  const encounter = siege();
  encounter.place(0, { x: 660, y: 200 });
  encounter.step(Button.Left);
  const { x, velocityY, onGround, facingLeft } = encounter.agent(0);
  assert.ok(x < 660 && velocityY > 0 && !onGround && facingLeft);
  assert.throws(() => encounter.takeOver(1), /agent 1 cannot be taken over/);
  assert.throws(() => encounter.agent(2), /no agent 2/);
  assert.throws(() => Encounter.create(SIEGE, [], { seed: 1 }), /there is no graph/);
  encounter.free();
  assert.throws(() => encounter.step(), /freed/);
});
