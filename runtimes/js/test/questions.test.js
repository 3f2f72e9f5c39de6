import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph, init } from "hopgraph";
import { FAR, graphOf, MILL, NEAR, START } from "./mill.js";

await init();

test("a route's edges join up in the export, and its time is its cost", () => {
  const [graph, { edges }] = [Graph.parse(MILL, "runner"), graphOf(JSON.parse(MILL), "runner")];
  const route = graph.route(START, FAR);
  const taken = route.edges.map((id) => edges.find((edge) => edge.id === id));
  assert.ok(taken.length > 0);
  assert.deepEqual(taken.slice(1).map(({ from }) => from.node), taken.slice(0, -1).map(({ to }) => to.node));
  assert.equal(route.seconds, graph.routeCost(START, FAR) / 60);
  assert.deepEqual(graph.route(START, NEAR).edges, []);
  edges.forEach(({ id }) => graph.setEnabled(id, false));
  assert.equal(graph.route(START, FAR), null);
});

test("the places within a time are those whose routes take no longer", () => {
  const graph = Graph.parse(MILL, "runner");
  const [near, all] = [2, Infinity].map((seconds) => graph.placesWithin(START, seconds));
  assert.ok(near.length > 10 && all.length > near.length);
  assert.deepEqual(near, all.filter(({ seconds }) => seconds <= 2));
  for (const place of near) {
    assert.ok(Math.abs(graph.route(START, place).seconds - place.seconds) < 0.02, JSON.stringify(place));
  }
});

test("a random place is one of those, and its seed repeats it", () => {
  const graph = Graph.parse(MILL, "runner");
  const near = graph.placesWithin(START, 2).map((place) => JSON.stringify(place));
  const draw = () => [0, 1, 2, 3, 4, 5].map((seed) => JSON.stringify(graph.randomPlace(START, seed, 2)));
  assert.ok(draw().every((place) => near.includes(place)) && new Set(draw()).size > 3);
  assert.deepEqual(draw(), draw());
});

test("the nearest place is on the floor, and planks hide nothing but the tower does", () => {
  const graph = Graph.parse(MILL, "runner");
  const floor = graph.nearestPlace({ x: 100, y: 425 });
  assert.deepEqual([floor.x, Math.round(floor.y)], [100, 432]);
  assert.equal(graph.isInSight({ x: 60, y: 420 }, { x: 60, y: 120 }), true);
  assert.equal(graph.isInSight({ x: 540, y: 280 }, { x: 720, y: 280 }), false);
  assert.throws(() => graph.placesWithin(START, -1), /`seconds` is -1/);
  assert.throws(() => graph.randomPlace(START), /`seed` is undefined/);
});
