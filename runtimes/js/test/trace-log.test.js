import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, TraceLog } from "hopgraph";

const STANDING = { x: 1, y: -2.5, onGround: true };

test("a trace has a header, and a row for each tick", () => {
  const trace = new TraceLog(50);
  trace.log(0, STANDING);
  trace.log(Button.Right | Button.Jump, { x: 1234.56789, y: 1e-9, onGround: false }, 4_000_000_000);
  trace.log(Object.values(Button).reduce((all, bit) => all | bit), { x: 0, y: 0, onGround: false, climbing: true }, null);
  assert.deepEqual(trace.text().split("\n"), [
    "tick,buttons,x,y,on_ground,climbing,edge,time",
    "0,-,1.000,-2.500,1,0,,0.0000",
    "1,RJ,1234.568,0.000,0,0,4000000000,0.0200",
    "2,LRUDJX,0.000,0.000,0,1,,0.0400",
    "",
  ]);
});

test("without a tick rate, rows are timed by the clock", (context) => {
  let now = 7000;
  context.mock.method(performance, "now", () => now);
  const trace = new TraceLog();
  for (now of [7020, 7045]) {
    trace.log(0, STANDING);
  }
  assert.deepEqual(trace.text().match(/[\d.]+$/gm), ["0.0200", "0.0450"]);
  assert.throws(() => new TraceLog("fast"), /`tickRate` is fast/);
});

test("a new take skips a tick", () => {
  const trace = new TraceLog();
  trace.log(0, STANDING);
  trace.newTake();
  trace.log(0, STANDING);
  assert.deepEqual(trace.text().match(/^\d+/gm), ["0", "2"]);
});

test("a slip in the arguments is named, and adds no row", () => {
  const trace = new TraceLog();
  assert.throws(() => trace.log("RJ", STANDING), /`buttons` is RJ/);
  assert.throws(() => trace.log(0, { x: 1, onGround: true }), /the body is at 1, undefined/);
  assert.equal(trace.text(), new TraceLog().text());
});
