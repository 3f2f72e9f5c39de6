import { Button, Graph, init, TraceLog } from "hopgraph";
import Phaser from "phaser";
import { CAST } from "./cast.js";
import { Character } from "./character.js";
import { Fight } from "./fight.js";
import { Level, PHYSICS, TICK_RATE } from "./level.js";
import { Training } from "./training.js";
import { SCREEN, View } from "./view.js";

const TICK_MS = 1000 / TICK_RATE;
/** After a longer stall the game slows down, and does not catch up. */
const MOST_TICKS_A_FRAME = 5;
/** A drill runs at this many times the game's speed. */
const DRILL_SPEED = 20;
const KEYS = { left: Button.Left, right: Button.Right, up: Button.Up, down: Button.Down, space: Button.Jump };
/** One that has died comes back further from the player than this share of the level's places. */
const OFF_STAGE = 0.75;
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
  #view;
  #keys;
  #unspentMs = 0;
  #training;
  /** How many of the cast have come on. Each takes the count as the seed of its temperament. */
  #entrances = 0;
  /** The clock at which each door shuts, by its gate. */
  #shutsAt = new Map();

  constructor(exported, graph) {
    super();
    this.#exported = exported;
    this.graph = graph;
  }

  create() {
    this.level = new Level(this, this.#exported);
    this.#view = new View(this, this.level);
    this.#keys = this.input.keyboard.createCursorKeys();
    this.input.keyboard.on("keydown-T", () => save("trace.csv", this.trace.text()));
    this.input.keyboard.on("keydown-D", () => this.#startDrill());
    this.#begin();
  }

  update(_, deltaMs) {
    if (this.#training) {
      this.#drill();
      return;
    }
    this.#unspentMs = Math.min(this.#unspentMs + deltaMs, MOST_TICKS_A_FRAME * TICK_MS);
    while (this.#unspentMs >= TICK_MS) {
      this.#unspentMs -= TICK_MS;
      this.tick();
    }
    this.#view.draw(this.player, this.enemies, this.fight);
  }

  playerButtons() {
    return Object.entries(KEYS).reduce((bits, [key, button]) => (this.#keys[key].isDown ? bits | button : bits), 0);
  }

  #begin() {
    this.fight = new Fight();
    this.player = this.#newPlayer();
    this.enemies = CAST.map((_, index) => this.#newEnemy(index));
  }

  #startDrill() {
    if (!this.#training) {
      for (const character of [this.player, ...this.enemies.map((enemy) => enemy.character)]) {
        character.destroy();
      }
      this.#training = new Training(this, this.level, this.graph, CAST[0].home);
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
        this.#begin();
        this.trace.newTake();
        return;
      }
    }
    this.#view.drawDrill(training.character, training.drill.progress);
  }

  tick() {
    this.graph.setClock(this.level.clock);
    this.#workTheDoors();
    const buttons = this.playerButtons();
    this.player.control(buttons);
    for (const enemy of this.enemies) {
      enemy.tick(this);
      if (enemy.pilot.forced) {
        this.#shutsAt.set(enemy.pilot.forced, this.level.clock + DOOR_TICKS);
      }
    }

    this.level.advance();
    this.physics.world.singleStep();

    for (const character of [this.player, ...this.enemies.map((enemy) => enemy.character)]) {
      character.afterStep();
      this.#view.track(character);
    }
    this.fight.advance(this.level, this.player);
    this.trace.log(buttons, this.player.seen);
    this.#replaceTheDead();
  }

  #workTheDoors() {
    const { clock, doors } = this.level;
    for (const [gate, door] of doors) {
      const isNear = ({ body }) => body.center.distance(door.body.center) < DOOR_REACH;
      const isOpen = () => this.#shutsAt.get(gate) > clock;
      if (isNear(this.player) || (isOpen() && this.enemies.some(({ character }) => isNear(character)))) {
        this.#shutsAt.set(gate, clock + DOOR_TICKS);
      }
      this.level.setDoor(gate, isOpen());
      this.graph.setGate(gate, isOpen());
    }
  }

  #replaceTheDead() {
    if (this.player.dead) {
      this.player.destroy();
      this.player = this.#newPlayer();
      this.trace.newTake();
    }
    for (const [index, enemy] of this.enemies.entries()) {
      if (enemy.character.dead) {
        enemy.destroy();
        this.enemies[index] = this.#newEnemy(index, this.#placeOffStage());
      }
    }
  }

  /** Somewhere that the player can get to, but not soon. */
  #placeOffStage() {
    const places = this.graph.placesWithin(this.player.seen, Infinity);
    return places[Math.floor(OFF_STAGE * places.length)];
  }

  #newPlayer() {
    const [x, y] = this.#exported.start;
    return new Character(this, this.level, { x, y });
  }

  #newEnemy(index, feet = CAST[index].home) {
    this.#entrances += 1;
    return new CAST[index].Part(this, feet, this.#entrances);
  }
}

function save(name, text) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
