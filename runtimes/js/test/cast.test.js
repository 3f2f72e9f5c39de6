// The example's four characters, on Phaser's physics. The checks use only where the bodies were, and the level's boxes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { withPage } from "../example/tools/browser.js";

const LEVEL = JSON.parse(readFileSync(new URL("../example/level.json", import.meta.url), "utf8"));
const SOLIDS = LEVEL.shapes.filter(({ kind, gate }) => kind === "solid" && !gate).map(({ rect }) => rect);
/** The player goes to each, and has this many ticks there, those of the trip included. */
const STOPS = [{ x: 176, y: 472 }, { x: 600, y: 472 }, { x: 500, y: 316 }, { x: 220, y: 316 }];
const STOP_TICKS = 900;
/** By this many ticks before the player moves on, all should have settled. */
const SETTLED_TICKS = 180;
/** The height of a body's centre above its feet, in px. */
const CHEST = 14;

/** Runs in the page. Returns how everything was on each tick of each stop, and after a leap on to the coward. */
async function play([stops, ticks]) {
  const [{ startGame }, { Pilot }] = await Promise.all([import("./game.js"), import("hopgraph")]);
  const scene = await startGame();
  scene.game.loop.stop();
  const hands = new Pilot(scene.graph);
  scene.playerButtons = () => hands.step(scene.player.seen);
  const tick = () => {
    // The player never dies of its wounds, and always has one to mend.
    scene.fight.hearts = 3;
    const { chaser, archer } = scene.fight.hits;
    scene.tick();
    const { hearts, hits, coins } = scene.fight;
    const [cut, shot] = [hits.chaser - chaser, hits.archer - archer];
    const cast = Object.fromEntries(scene.enemies.map(({ name, character }) => [name, character.seen]));
    return { ...cast, player: scene.player.seen, coins, cut, shot, healed: hearts + cut + shot - 3 };
  };
  const stayAt = (stop) => {
    hands.setTarget(stop);
    return Array.from({ length: ticks }, tick);
  };
  const stays = stops.map(stayAt);
  const { x, y } = stays.at(-1).at(-1).coward;
  scene.player.body.reset(x, y);
  return JSON.stringify({ stays, caught: tick() });
}

const { stays, caught } = JSON.parse(await withPage((page) => page.evaluate(play, [STOPS, STOP_TICKS])));
const settled = stays.flatMap((ticks) => ticks.slice(-SETTLED_TICKS));

function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function assertKeeps(name, min, max) {
  for (const { player, [name]: feet } of settled) {
    const away = distance(player, feet);
    assert.ok(min <= away && away <= max, `the ${name} is ${away} px from a player at ${player.x}, ${player.y}`);
  }
}

function assertAtEachStop(deed) {
  assert.deepEqual(stays.map((ticks) => ticks.some((tick) => tick[deed] > 0)), STOPS.map(() => true));
}

function isHidden(a, b) {
  const line = Array.from({ length: 300 }, (_, step) => [a.x + ((b.x - a.x) * step) / 300, a.y + ((b.y - a.y) * step) / 300]);
  const isInside = ([x, feet], [left, top, width, height]) =>
    left < x && x < left + width && top < feet - CHEST && feet - CHEST < top + height;
  return line.some((point) => SOLIDS.some((solid) => isInside(point, solid)));
}

/** How far from `player` a coward could stand without passing it, on the floors that an edge leads to. */
function furthestOnItsSide(player, coward) {
  const [{ nodes, edges }] = LEVEL.graphs;
  const points = nodes.filter(({ id }) => edges.some(({ to }) => to.node === id)).flatMap((node) => node.points);
  const own = points.filter(([x]) => Math.sign(x - player.x) === Math.sign(coward.x - player.x));
  return Math.max(...own.map(([x, y]) => distance(player, { x, y })));
}

test("the player gets to each stop", () => {
  assert.ok(stays.every((ticks, index) => distance(ticks.at(-SETTLED_TICKS).player, STOPS[index]) < 8));
});

test("the chaser stops at arm's length, and strikes", () => {
  assertKeeps("chaser", 18, 30);
  assertAtEachStop("cut");
});

test("the archer keeps its range, has a line of fire, and hits", () => {
  assertKeeps("archer", 140, 260);
  assert.ok(!settled.some(({ archer, player }) => isHidden(archer, player)));
  assertAtEachStop("shot");
});

test("the coward gets far away, or as far as it can, from a player who comes after it too", () => {
  for (const { player, coward } of settled) {
    const [away, most] = [distance(player, coward), furthestOnItsSide(player, coward)];
    assert.ok(most >= 280 ? away >= 280 : away >= most - 1, `the coward is ${away} px away, and could be ${most}`);
  }
  assert.ok(distance(stays[0][0].coward, stays[0][0].player) < 140);
  assert.ok(stays.slice(1).some((ticks) => distance(ticks[0].coward, ticks.at(-1).player) < 280));
});

test("a coward that is caught gives up its coin, and another comes on far away", () => {
  assert.equal(caught.coins, settled.at(-1).coins + 1);
  assert.ok(distance(caught.coward, caught.player) > 140);
});

test("the companion stays at the player's side, and heals", () => {
  assertKeeps("companion", 20, 64);
  assertAtEachStop("healed");
});

test("they come to rest, and apart", () => {
  for (const { chaser, archer, coward, companion } of settled) {
    const all = [chaser, archer, coward, companion];
    assert.ok(all.every(({ velocityX, onGround }) => velocityX === 0 && onGround), JSON.stringify(all));
    assert.ok(all.every((a, index) => all.slice(0, index).every((b) => distance(a, b) >= 24)), JSON.stringify(all));
  }
});
