import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph, init } from "hopgraph";
import { memory } from "../src/library.js";
import { MILL, graphOf, FAR, NEAR, START } from "./mill.js";

await init();
const EDGES = graphOf(JSON.parse(MILL), "runner").edges;
const UNKNOWN_ID = 7777;

function isAmong(value, others) {
  return Math.min(...others) - 1 <= value && value <= Math.max(...others) + 1;
}

test("an export's text and its parsed JSON give the same graph", () => {
  const [fromText, fromObject] = [MILL, JSON.parse(MILL)].map((exported) => Graph.parse(exported, "runner"));
  assert.ok(fromText.routeCost(START, FAR) > fromText.routeCost(START, NEAR));
  assert.equal(fromObject.routeCost(START, FAR), fromText.routeCost(START, FAR));
});

test("every edge is as the export has it", () => {
  const graph = Graph.parse(MILL, "acrobat");
  const { nodes, edges } = graphOf(JSON.parse(MILL), "acrobat");
  for (const written of edges) {
    const edge = graph.edge(written.id);
    assert.deepEqual([edge.name, edge.kind, edge.ticks], [written.name ?? "", written.kind, written.ticks]);
    for (const end of ["from", "to"]) {
      const { points } = nodes[written[end].node];
      assert.ok(isAmong(edge[end].x, points.map(([x]) => x)) && isAmong(edge[end].y, points.map(([, y]) => y)));
    }
  }
});

test("an id may use all 32 bits, and a name any letters", () => {
  const exported = JSON.parse(MILL);
  const changed = Object.assign(graphOf(exported, "runner").edges.at(-1), { id: 2 ** 32 - 2, name: "Brücke 橋" });
  assert.equal(Graph.parse(exported, "runner").edge(changed.id).name, changed.name);
});

test("routes keep off disabled edges", () => {
  const graph = Graph.parse(MILL, "runner");
  const cost = graph.routeCost(START, FAR);
  for (const [enabled, expected] of [[false, null], [true, cost]]) {
    for (const { id } of EDGES) {
      graph.setEnabled(id, enabled);
    }
    assert.equal(graph.routeCost(START, FAR), expected);
  }
});

test("an extra cost counts in routes", () => {
  const graph = Graph.parse(MILL, "runner");
  const cost = graph.routeCost(START, FAR);
  for (const { id } of EDGES) {
    graph.setExtraCost(id, 1000);
  }
  assert.ok(graph.routeCost(START, FAR) > cost + 999);
});

test("hopgraph's failures are thrown with its message", () => {
  assert.throws(() => Graph.parse(MILL, "ogre"), /ogre/);
  assert.throws(() => Graph.parse({ ...JSON.parse(MILL), version: 99 }, "runner"), /version/);
  assert.throws(() => Graph.parse(MILL.slice(0, 500), "runner"), /ends too soon/);
  const graph = Graph.parse(MILL, "runner");
  assert.throws(() => graph.edge(UNKNOWN_ID), /edge.* 7777/);
  assert.throws(() => graph.setEnabled(UNKNOWN_ID, false), /edge.* 7777/);
  assert.throws(() => graph.setExtraCost(UNKNOWN_ID, 1), /edge.* 7777/);
});

test("a slip in the arguments is named", () => {
  assert.throws(() => Graph.parse(undefined, "runner"), /the export is undefined/);
  assert.throws(() => Graph.parse(MILL), /the profile's name is undefined/);
  assert.throws(() => Graph.parse("{\0}\0", "runner"), /NUL/);
  assert.throws(() => new Graph(MILL), /Graph.parse/);
  const graph = Graph.parse(MILL, "runner");
  for (const id of [null, -1, 1.5, 2 ** 32, "3"]) {
    assert.throws(() => graph.edge(id), /32 bits/);
  }
  assert.throws(() => graph.routeCost([60, 432], FAR), /`from.x` is undefined/);
});

test("a freed graph says so, and may be freed again", () => {
  const graph = Graph.parse(MILL, "runner");
  graph.free();
  graph.free();
  assert.throws(() => graph.routeCost(START, FAR), /the graph has been freed/);
});

test("a graph outlasts the growth of memory", () => {
  const graph = Graph.parse(MILL, "runner");
  const [cost, size] = [graph.routeCost(START, FAR), memory().byteLength];
  Graph.parse(MILL + " ".repeat(size), "runner");
  assert.ok(memory().byteLength > size);
  assert.equal(graph.routeCost(START, FAR), cost);
});

test("freed graphs and failed parses leave no memory behind", () => {
  const size = memory().byteLength;
  for (let round = 0; round < 200; round++) {
    Graph.parse(MILL, "runner").free();
    assert.throws(() => Graph.parse(MILL, "ogre"));
  }
  assert.equal(memory().byteLength, size);
});
