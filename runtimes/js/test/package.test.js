import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { MILL } from "./mill.js";

const PACKAGE = resolve(import.meta.dirname, "..");
const USER_PROGRAM = `
import { Button, Goal, Graph, init, Pilot, TraceLog, type PilotState, type Seen } from "hopgraph";
await init();
const graph = Graph.parse(${JSON.stringify(MILL)}, "runner");
const pilot = new Pilot(graph);
const seen: Seen = { x: 60, y: 432, velocityX: 0, velocityY: 0, onGround: true };
pilot.setTarget({ x: 120, y: 432 });
const buttons: number = pilot.step(seen);
const state: PilotState = pilot.state;
new TraceLog().log(buttons, seen, pilot.edge);
// @ts-expect-error There may be no route.
const cost: number = graph.routeCost(seen, seen);
pilot.setGoal(Goal.reach([seen], { min: 80, max: 160, inSight: true }));
// @ts-expect-error A range has no radius.
Goal.reach(seen, { radius: 80 });
console.log(state, buttons === Button.Right);
`;

test("the packed package installs, passes a strict type check and runs", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "hopgraph-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });

  const [packed] = JSON.parse(run("npm", "pack", "--json", "--ignore-scripts", PACKAGE));
  const paths = packed.files.map((file) => file.path);
  assert.deepEqual(paths.filter((path) => !/^(src|dist)\//.test(path)).sort(), ["README.md", "package.json"]);
  assert.ok(paths.includes("dist/LICENSE-MIT") && paths.includes("dist/LICENSE-APACHE"));

  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  writeFileSync(join(folder, "main.ts"), USER_PROGRAM);
  run("npm", "install", "--offline", "--no-audit", packed.filename);
  run(join(PACKAGE, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "main.ts");
  assert.equal(run(process.execPath, "main.js"), "walking true\n");
});
