import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { Button } from "hopgraph";
import { withPage } from "../example/tools/browser.js";

const EXAMPLE = resolve(import.meta.dirname, "../example");
const [START, CELLAR_LID, BY_THE_SPIKES, LADDER_FOOT] = [[176, 472], [100, 472], [440, 472], [906, 472]];

function hold(buttons, ticks) {
  return Array(ticks).fill(buttons);
}

/** Returns the state and the rows of each run. */
function runJob(runs) {
  const folder = mkdtempSync(join(tmpdir(), "hopgraph-"));
  try {
    const [job, trace, states] = ["job.json", "trace.csv", "states.json"].map((name) => join(folder, name));
    writeFileSync(job, JSON.stringify({ export: join(EXAMPLE, "level.json"), profile: "enemy", trace, states, runs }));
    const run = spawnSync(process.execPath, [join(EXAMPLE, "tools/run-job.js"), job], { encoding: "utf8" });
    assert.equal(run.status, 0, run.stderr);
    const takes = takesOf(readFileSync(trace, "utf8"));
    return JSON.parse(readFileSync(states, "utf8")).map((state, index) => ({ state, rows: takes[index] }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function takesOf(trace) {
  const takes = [];
  let next;
  for (const line of trace.trim().split("\n").slice(1)) {
    const [tick, letters, x, y] = line.split(",");
    if (Number(tick) !== next) {
      takes.push([]);
    }
    const buttons = [..."LRUDJX"].reduce((bits, letter, bit) => bits | (letters.includes(letter) << bit), 0);
    takes.at(-1).push({ buttons, x: Number(x), y: Number(y) });
    next = Number(tick) + 1;
  }
  return takes;
}

test("the controller has each of its abilities", () => {
  const [tap, held, twice, drop, climb, spikes, pit, nothing] = runJob([
    { from: BY_THE_SPIKES, buttons: [Button.Jump, ...hold(0, 60)] },
    { from: BY_THE_SPIKES, buttons: hold(Button.Jump, 60) },
    { from: BY_THE_SPIKES, buttons: [...hold(Button.Jump, 22), 0, ...hold(Button.Jump, 40)] },
    { from: CELLAR_LID, buttons: [Button.Down | Button.Jump, ...hold(0, 40)] },
    { from: LADDER_FOOT, buttons: hold(Button.Up, 120) },
    { from: BY_THE_SPIKES, buttons: hold(Button.Right, 60) },
    { from: START, buttons: hold(Button.Right, 120) },
    { from: START, buttons: [] },
  ]);
  const rise = ({ rows }) => Math.round(BY_THE_SPIKES[1] - Math.min(...rows.map((row) => row.y)));
  assert.deepEqual([tap, held, twice].map(rise), [48, 77, 126]);
  assert.ok(held.rows.at(-1).y < BY_THE_SPIKES[1], "a held button jumps again");
  assert.deepEqual([drop, climb].map(({ rows }) => rows.at(-1).y), [524, 300]);
  assert.deepEqual([climb, spikes, pit].map(({ state }) => state), ["played", "dead", "dead"]);
  assert.equal(nothing.rows.length, 1);
});

test("a pilot reaches the far corners on buttons alone", () => {
  const corners = [[100, 524], [594, 148], [236, 164], [860, 472]];
  const trips = corners.flatMap((from) => corners.map((to) => ({ from, to, ticks: 3000 })));
  const piloted = runJob(trips);
  assert.deepEqual(piloted.map(({ state }) => state), trips.map(() => "arrived"));

  // With no pilot to force it, the door is open.
  const replay = ({ rows }, index) => ({ from: trips[index].from, buttons: rows.map((row) => row.buttons), open: ["door"] });
  const replays = piloted.map(replay);
  const replayed = runJob(replays.toReversed()).toReversed();
  assert.deepEqual(replayed.map(({ rows }) => rows), piloted.map(({ rows }) => rows));
});

test("a job that makes no sense is refused with the cause", () => {
  assert.throws(() => runJob([{ from: START, to: START }]), /run 0 needs/);
});

test("D drills the controller, saves the drill's trace, and starts the chase again", () =>
  withPage(async (page) => {
    const scene = await page.evaluateHandle(async () => (await import("./game.js")).startGame());
    const before = await scene.getProperty("graph");
    const [download] = await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), page.keyboard.press("d")]);
    assert.match(readFileSync(await download.path(), "utf8"), /^tick,.*,drill\n/);
    await page.waitForFunction(([{ graph, enemies }, old]) => graph !== old && enemies[0].pilot.edge, [scene, before]);
  }));

test("keys move the player, an enemy comes after it, and T saves the trace", () =>
  withPage(async (page) => {
    const scene = await page.evaluateHandle(async () => (await import("./game.js")).startGame());
    await page.keyboard.down("ArrowLeft");
    await page.waitForFunction(({ player }) => player.seen.x < 40, scene);
    await page.keyboard.up("ArrowLeft");
    const isCaught = ({ player, enemies: [chaser], fight }) => fight.hits.chaser > 0 && chaser.distanceTo(player.seen) <= 30;
    await page.waitForFunction(isCaught, scene);

    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("t")]);
    assert.match(readFileSync(await download.path(), "utf8"), /^tick,buttons,[^]*^\d+,L,/m);
  }));
