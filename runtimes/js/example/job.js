// Plays the runs of a job with no picture, as fast as it can. A run may give the `tick` at which its character
// appears, and the gates that are `open`. A job with a `drill` begins with one, whose graph its trips then use.

import { Graph, init, Pilot, TraceLog } from "hopgraph";
import Phaser from "phaser";
import { Character } from "./character.js";
import { Level, PHYSICS, TICK_RATE } from "./level.js";
import { Training } from "./training.js";

const SETTLING_TICKS = 10;
const LAST_STATES = ["arrived", "no route", "stuck"];

/** Takes the texts of a job and of its export. Returns the trace, how each run ended, and any drill's trace. */
export async function runJob(jobText, exportText) {
  const { runs, profile, drill } = JSON.parse(jobText);
  let graph;
  if (drill || runs.some((run) => run.to)) {
    await init();
    graph = Graph.parse(exportText, profile);
  }
  const scene = await emptyScene();
  const level = new Level(scene, JSON.parse(exportText));
  const trace = new TraceLog(TICK_RATE);

  let drillTrace;
  if (drill) {
    const training = new Training(scene, level, graph, point(runs[0].from));
    for (let goesOn = true; goesOn; ) {
      goesOn = training.tick();
    }
    [graph, drillTrace] = [training.drill.graph(), training.drill.trace()];
  }

  const setGate = (gate, open) => {
    level.setDoor(gate, open);
    graph?.setGate(gate, open);
  };

  const states = runs.map((run) => {
    level.reset(run.tick ?? 0);
    for (const gate of level.doors.keys()) {
      setGate(gate, run.open?.includes(gate) ?? false);
    }
    const character = new Character(scene, level, point(run.from));
    const step = (buttons) => {
      character.control(buttons);
      level.advance();
      scene.physics.world.singleStep();
      graph?.setClock(level.clock);
      character.afterStep();
    };
    const play = (buttons, edge) => {
      step(buttons);
      trace.log(buttons, character.seen, edge);
    };
    for (let tick = 0; tick < SETTLING_TICKS; tick++) {
      step(0);
    }
    trace.newTake();
    const state = run.to ? followPilot(run, graph, character, play, setGate) : playButtons(run, character, play);
    character.destroy();
    return character.dead ? "dead" : state;
  });
  return { trace: trace.text(), states, drillTrace };
}

function playButtons({ buttons }, character, play) {
  let tick = 0;
  do {
    play(buttons[tick] ?? 0);
    tick += 1;
  } while (tick < buttons.length && !character.dead);
  return "played";
}

function followPilot({ to, ticks }, graph, character, play, setGate) {
  const pilot = new Pilot(graph);
  pilot.setTarget(point(to));
  let tick = 0;
  do {
    const buttons = pilot.step(character.seen);
    if (pilot.forced) {
      setGate(pilot.forced, true);
    }
    play(buttons, pilot.edge);
    tick += 1;
  } while (tick < ticks && !character.dead && !LAST_STATES.includes(pilot.state));
  pilot.free();
  return pilot.state;
}

function point([x, y]) {
  return { x, y };
}

function emptyScene() {
  return new Promise((resolve) => {
    const scene = {
      create() {
        resolve(this);
      },
    };
    new Phaser.Game({ type: Phaser.HEADLESS, physics: PHYSICS, audio: { noAudio: true }, banner: false, scene });
  });
}
