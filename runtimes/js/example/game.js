import { Button, Graph, init, Pilot, TraceLog } from "hopgraph";
import Phaser from "phaser";
import { Character } from "./character.js";
import { Level, PHYSICS, TICK_RATE } from "./level.js";
import { Training } from "./training.js";
import { SCREEN, View } from "./view.js";

const TICK_MS = 1000 / TICK_RATE;
/** After a longer stall the game slows down, and does not catch up. */
const MOST_TICKS_A_FRAME = 5;
/** A drill runs at this many times the game's speed. */
const DRILL_SPEED = 20;
const KEYS = { left: Button.Left, right: Button.Right, up: Button.Up, down: Button.Down, space: Button.Jump };
const ENEMY_HOMES = [
  { x: 100, y: 524 },
  { x: 236, y: 164 },
  { x: 684, y: 132 },
];
/** Each enemy aims this many ticks further back along the player's path, so that they do not merge into one. */
const ENEMY_SPACING = 24;
/** A door opens for a player this near, in px, and shuts this many ticks after anyone has been. */
const DOOR_REACH = 32;
const DOOR_TICKS = 120;

/** Starts the game, and returns its scene once that is running. */
export async function startGame() {
  await init();
  const exported = await (await fetch("level.json")).json();
  const scene = new Chase(exported, Graph.parse(exported, "enemy"));
  const scale = { ...SCREEN, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH };
  const game = new Phaser.Game({ type: Phaser.CANVAS, scale, physics: PHYSICS, audio: { noAudio: true }, scene });
  await new Promise((resolve) => game.events.once("poststep", resolve));
  return scene;
}

class Chase extends Phaser.Scene {
  trace = new TraceLog(TICK_RATE);
  #exported;
  #level;
  #view;
  #keys;
  #unspentMs = 0;
  #training;
  /** Where the player has been, latest first. */
  #path = [];
  /** The clock at which each door shuts, by its gate. */
  #shutsAt = new Map();

  constructor(exported, graph) {
    super();
    this.#exported = exported;
    this.graph = graph;
  }

  create() {
    this.#level = new Level(this, this.#exported);
    this.#view = new View(this, this.#level);
    this.#keys = this.input.keyboard.createCursorKeys();
    this.input.keyboard.on("keydown-T", () => save("trace.csv", this.trace.text()));
    this.input.keyboard.on("keydown-D", () => this.#startDrill());
    this.player = this.#newPlayer();
    this.enemies = ENEMY_HOMES.map((home) => this.#newEnemy(home));
  }

  update(_, deltaMs) {
    if (this.#training) {
      this.#drill();
      return;
    }
    this.#unspentMs = Math.min(this.#unspentMs + deltaMs, MOST_TICKS_A_FRAME * TICK_MS);
    while (this.#unspentMs >= TICK_MS) {
      this.#unspentMs -= TICK_MS;
      this.#tick();
    }
    this.#view.draw(this.player, this.enemies);
  }

  playerButtons() {
    return Object.entries(KEYS).reduce((bits, [key, button]) => (this.#keys[key].isDown ? bits | button : bits), 0);
  }

  #startDrill() {
    if (!this.#training) {
      for (const character of [this.player, ...this.enemies.map((enemy) => enemy.character)]) {
        character.destroy();
      }
      this.#training = new Training(this, this.#level, this.graph, ENEMY_HOMES[0]);
    }
  }

  /** Plays a frame of the drill. At its end, the chase starts again on the graph that it has made. */
  #drill() {
    const training = this.#training;
    for (let tick = 0; tick < DRILL_SPEED; tick++) {
      if (!training.tick()) {
        console.log(training.drill.report());
        save("drill.csv", training.drill.trace());
        this.graph = training.drill.graph();
        this.#training = undefined;
        this.player = this.#newPlayer();
        this.enemies = ENEMY_HOMES.map((home) => this.#newEnemy(home));
        this.trace.newTake();
        return;
      }
    }
    this.#view.drawDrill(training.character, training.drill.progress);
  }

  #tick() {
    this.graph.setClock(this.#level.clock);
    this.#workTheDoors();
    const buttons = this.playerButtons();
    this.player.control(buttons);
    this.#path = [this.player.seen, ...this.#path.slice(0, this.enemies.length * ENEMY_SPACING)];
    for (const [index, { character, pilot }] of this.enemies.entries()) {
      pilot.setTarget(this.#path[index * ENEMY_SPACING] ?? this.#path.at(-1));
      character.control(pilot.step(character.seen));
      if (pilot.forced) {
        this.#shutsAt.set(pilot.forced, this.#level.clock + DOOR_TICKS);
      }
    }

    this.#level.advance();
    this.physics.world.singleStep();

    for (const character of [this.player, ...this.enemies.map((enemy) => enemy.character)]) {
      character.afterStep();
      this.#view.track(character);
    }
    this.trace.log(buttons, this.player.seen);
    this.#replaceTheDead();
  }

  #workTheDoors() {
    const { clock, doors } = this.#level;
    for (const [gate, door] of doors) {
      const isNear = ({ body }) => body.center.distance(door.body.center) < DOOR_REACH;
      const isOpen = () => this.#shutsAt.get(gate) > clock;
      if (isNear(this.player) || (isOpen() && this.enemies.some(({ character }) => isNear(character)))) {
        this.#shutsAt.set(gate, clock + DOOR_TICKS);
      }
      this.#level.setDoor(gate, isOpen());
      this.graph.setGate(gate, isOpen());
    }
  }

  #replaceTheDead() {
    if (this.player.dead) {
      this.player.destroy();
      this.player = this.#newPlayer();
      this.trace.newTake();
    }
    for (const [index, { character, pilot }] of this.enemies.entries()) {
      if (character.dead) {
        character.destroy();
        pilot.free();
        this.enemies[index] = this.#newEnemy(ENEMY_HOMES[index]);
      }
    }
  }

  #newPlayer() {
    const [x, y] = this.#exported.start;
    return new Character(this, this.#level, { x, y });
  }

  #newEnemy(home) {
    return { character: new Character(this, this.#level, home), pilot: new Pilot(this.graph) };
  }
}

function save(name, text) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
