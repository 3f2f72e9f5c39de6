import { Button } from "hopgraph";
import { HEIGHT } from "./character.js";
import { HEARTS } from "./fight.js";
import { COAT, drawArrow, drawCoin, drawFigure, drawHeart, HEART } from "./figures.js";

export const SCREEN = { width: 960, height: 540 };

const COLOUR = {
  sky: 0x1b2140,
  moon: 0x2b3461,
  hills: 0x212949,
  rock: 0x3b4670,
  grass: 0x6fd3a0,
  plank: 0xd9a86c,
  ladder: 0x9a7b58,
  hazard: 0xff5d6c,
  door: 0xb58cff,
  spring: 0xffe066,
  unlit: 0x323b66,
};
const TEXT = { fontFamily: "sans-serif", fontSize: "14px", color: "#aab4dd" };
const HELP = "Catch the coward! Arrows move, Space jumps, Down + Space drops. D drills. T saves a trace.";
/** The centre and the radius of each, in px. */
const HILLS = [[120, 720, 330], [480, 800, 390], [850, 700, 300]];
/** How opaque it is. */
const OPEN_DOOR = 0.2;
const RUNG_GAP = 12;
const SPIKE_WIDTH = 9;
const TRAIL_TICKS = 36;
const TICKS_A_DOT = 3;
/** Where the first enemy's gamepad is shown, and how far apart they are, in px. */
const PAD = { x: 44, y: 32, gap: 168 };
/** The same for the hearts. The coins are below them. */
const SCORE = { x: 842, y: 24, gap: 20 };
/** A player who has been hit blinks at this period, in ticks. */
const BLINK_TICKS = 8;
/** Each lamp's button and its place on a gamepad, in px. */
const LAMPS = [[Button.Left, -9, 0], [Button.Right, 9, 0], [Button.Up, 0, -9], [Button.Down, 0, 9], [Button.Jump, 28, 0]];

/** Draws the level, the characters, and what each pilot presses. */
export class View {
  #scene;
  #level;
  #pen;
  #labels = [];
  #coins;
  #trails = new WeakMap();

  constructor(scene, level) {
    this.#scene = scene;
    this.#level = level;
    const pen = scene.add.graphics();
    drawSky(pen);
    for (const { kind, box } of level.boxes) {
      DRAW_SHAPE[kind](pen, box);
    }
    scene.add.text(32, 58, HELP, TEXT).setName("help");
    this.#pen = scene.add.graphics();
    this.#coins = scene.add.text(SCORE.x + 12, SCORE.y + 26, "", TEXT).setOrigin(0, 0.5);
  }

  /** Adds to a character's trail. Call it once a tick. */
  track(character) {
    const trail = this.#trails.get(character) ?? [];
    this.#trails.set(character, [character.seen, ...trail.slice(0, TRAIL_TICKS)]);
  }

  draw(player, enemies, fight) {
    this.#drawParts();
    for (const [index, actor] of enemies.entries()) {
      const { name, character, pilot } = actor;
      this.#drawTrail(character, COAT[name]);
      drawFigure(this.#pen, name, character, { actor, mark: player.seen, clock: this.#level.clock });
      this.#drawPad(index, character.buttons, `${name}\n${pilot.state}`, COAT[name]);
    }
    drawFigure(this.#pen, fight.mercy % BLINK_TICKS < BLINK_TICKS / 2 ? "player" : "hurt player", player);
    this.#drawFight(fight);
  }

  drawDrill(character, progress) {
    this.#drawParts();
    drawFigure(this.#pen, "player", character);
    this.#drawPad(0, character.buttons, `drill: ${Math.round(100 * progress)}%`, COAT.player);
  }

  #drawFight({ arrows, hearts, coins }) {
    for (const arrow of arrows) {
      drawArrow(this.#pen, arrow);
    }
    for (let heart = 0; heart < HEARTS; heart++) {
      drawHeart(this.#pen, SCORE.x + heart * SCORE.gap, SCORE.y, heart < hearts ? HEART : COLOUR.unlit);
    }
    drawCoin(this.#pen, SCORE.x, this.#coins.y);
    this.#coins.setText(String(coins));
  }

  #drawParts() {
    this.#pen.clear();
    for (const label of [...this.#labels, this.#coins]) {
      label.setText("");
    }
    for (const { zone } of this.#level.ferries) {
      DRAW_SHAPE.one_way(this.#pen, zone.body);
    }
    for (const { body } of this.#level.doors.values()) {
      this.#pen.fillStyle(COLOUR.door, body.enable ? 1 : OPEN_DOOR).fillRect(body.x, body.y, body.width, body.height);
    }
  }

  #drawTrail(character, colour) {
    for (const [age, { x, y }] of (this.#trails.get(character) ?? []).entries()) {
      if (age % TICKS_A_DOT === 0) {
        this.#pen.fillStyle(colour).fillCircle(x, y - HEIGHT / 2, 2.5 * (1 - age / TRAIL_TICKS));
      }
    }
  }

  #drawPad(index, buttons, state, colour) {
    const left = PAD.x + index * PAD.gap;
    for (const [button, x, y] of LAMPS) {
      this.#pen.fillStyle(buttons & button ? colour : COLOUR.unlit);
      this.#pen.fillCircle(left + x, PAD.y + y, button === Button.Jump ? 7 : 4.5);
    }
    this.#labels[index] ??= this.#scene.add.text(left + 44, PAD.y, "", TEXT).setOrigin(0, 0.5);
    this.#labels[index].setText(state).setColor(css(colour));
  }
}

function css(colour) {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

function drawSky(pen) {
  pen.fillStyle(COLOUR.sky).fillRect(0, 0, SCREEN.width, SCREEN.height);
  pen.fillStyle(COLOUR.moon).fillCircle(440, 160, 46);
  for (const hill of HILLS) {
    pen.fillStyle(COLOUR.hills).fillCircle(...hill);
  }
}

const DRAW_SHAPE = {
  solid(pen, { x, y, width, height }) {
    pen.fillStyle(COLOUR.rock).fillRect(x, y, width, height);
    pen.fillStyle(COLOUR.grass).fillRect(x, y, width, 3);
  },
  spring(pen, { x, y, width, height }) {
    pen.fillStyle(COLOUR.rock).fillRect(x, y, width, height);
    pen.fillStyle(COLOUR.spring).fillRect(x, y, width, 8);
  },
  one_way(pen, { x, y, width }) {
    pen.fillStyle(COLOUR.plank).fillRoundedRect(x, y, width, 5, 2);
  },
  ladder(pen, { x, y, width, height }) {
    pen.fillStyle(COLOUR.ladder).fillRect(x, y, 2, height).fillRect(x + width - 2, y, 2, height);
    for (let rung = y + RUNG_GAP; rung < y + height; rung += RUNG_GAP) {
      pen.fillRect(x, rung, width, 2);
    }
  },
  hazard(pen, { left, right, top, bottom }) {
    for (let x = left; x < right; x += SPIKE_WIDTH) {
      pen.fillStyle(COLOUR.hazard).fillTriangle(x, bottom, x + SPIKE_WIDTH / 2, top, x + SPIKE_WIDTH, bottom);
    }
  },
};
