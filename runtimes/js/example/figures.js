// How each character looks. A figure is drawn about its feet, facing right, so y is negative upward.

import { SWORD_REACH } from "./cast.js";
import { HEIGHT, WIDTH } from "./character.js";

export const COAT = { player: 0xffffff, chaser: 0xff6a4c, archer: 0xc58bff, coward: 0xffd84d, companion: 0x55c7ff };
const COLOUR = { eye: 0x10131f, white: 0xffffff, steel: 0xdfe6f5, wood: 0xd9a86c, hood: 0x7a4fc0, sack: 0x9a7b58 };
export const HEART = 0xff5d8c;
/** How long a blow or a cure stays to be seen, in ticks. */
const AFTERGLOW = 10;
const [HALF, CHEST] = [WIDTH / 2, -HEIGHT / 2];

/** Draws the figure called `name` on a character. `actor` is the one that plays it, and `mark` is the player's feet. */
export function drawFigure(pen, name, { seen, facing }, { actor, mark = seen, clock = 0 } = {}) {
  // One that is at its work looks at the player, whichever way it last stepped.
  const side = (actor?.pilot.state === "arrived" && Math.sign(mark.x - seen.x)) || facing;
  const aim = Math.atan2(mark.y - seen.y, Math.abs(mark.x - seen.x));
  pen.save().translateCanvas(seen.x, seen.y).scaleCanvas(side, 1);
  FIGURES[name](pen, actor, { aim, clock });
  pen.restore();
}

export function drawHeart(pen, x, y, colour, size = 4) {
  pen.fillStyle(colour).fillCircle(x - 0.9 * size, y, size).fillCircle(x + 0.9 * size, y, size);
  pen.fillTriangle(x - 1.8 * size, y + 0.4 * size, x + 1.8 * size, y + 0.4 * size, x, y + 2.3 * size);
}

export function drawCoin(pen, x, y) {
  pen.fillStyle(COAT.coward).fillCircle(x, y, 6).lineStyle(1.5, COLOUR.sack).strokeCircle(x, y, 3.5);
}

export function drawArrow(pen, { x, y, across, down }) {
  pen.save().translateCanvas(x, y).rotateCanvas(Math.atan2(down, across));
  pen.lineStyle(2, COLOUR.steel).lineBetween(-18, 0, 0, 0);
  pen.fillStyle(COAT.archer).fillTriangle(3, 0, -4, -4, -4, 4).fillRect(-20, -2.5, 4, 5);
  pen.restore();
}

function drawEyes(pen, top, colour = COLOUR.eye, height = 6) {
  pen.fillStyle(colour).fillRect(-2, top, 2, height).fillRect(4, top, 2, height);
}

function drawPlayer(pen, colour) {
  pen.fillStyle(colour).fillRoundedRect(-HALF, -HEIGHT, WIDTH, HEIGHT, 5);
  drawEyes(pen, 6 - HEIGHT);
}

const FIGURES = {
  player: (pen) => drawPlayer(pen, COAT.player),
  "hurt player": (pen) => drawPlayer(pen, HEART),

  /** Square and horned. It raises its sword as it winds up. */
  chaser(pen, { windUp, sinceAct }) {
    pen.fillStyle(COLOUR.steel).fillTriangle(-HALF, -HEIGHT, -2, -HEIGHT, -HALF - 3, -HEIGHT - 9);
    pen.fillTriangle(HALF, -HEIGHT, 2, -HEIGHT, HALF + 3, -HEIGHT - 9);
    pen.fillStyle(COAT.chaser).fillRect(-HALF, -HEIGHT, WIDTH, HEIGHT);
    pen.lineStyle(2, COLOUR.eye).lineBetween(-4, -23, 1, -19).lineBetween(8, -23, 3, -19);
    const hasStruck = sinceAct < AFTERGLOW;
    if (hasStruck) {
      pen.lineStyle(4, COLOUR.white, 1 - sinceAct / AFTERGLOW);
      pen.beginPath().arc(0, CHEST, SWORD_REACH - 6, -1.2, 0.4).strokePath();
    }
    pen.translateCanvas(HALF, CHEST + 3).rotateCanvas(hasStruck ? 0.3 : -0.9 - 1.2 * windUp);
    pen.fillStyle(COLOUR.steel).fillRect(3, -2, 16, 4).fillTriangle(19, -2, 19, 2, 24, 0);
    pen.fillStyle(COLOUR.wood).fillRect(2, -5, 3, 10);
  },

  /** Hooded. It draws its bow as it winds up. */
  archer(pen, { windUp }, { aim }) {
    pen.fillStyle(COAT.archer).fillTriangle(-HALF - 1, 0, HALF + 1, 0, 0, -HEIGHT - 4);
    pen.fillStyle(COLOUR.hood).fillCircle(0, -21, HALF).fillTriangle(-7, -24, 5, -27, -9, -HEIGHT - 10);
    pen.fillStyle(COLOUR.eye).fillCircle(2, -21, 5.5);
    drawEyes(pen, -23, COLOUR.white, 3);
    pen.translateCanvas(0, CHEST).rotateCanvas(windUp > 0 ? aim : 0.3);
    pen.lineStyle(2.5, COLOUR.wood).beginPath().arc(3, 0, 14, -1.1, 1.1).strokePath();
    const nock = 9 - 10 * windUp;
    pen.lineStyle(1, COLOUR.steel).lineBetween(9, -12, nock, 0).lineBetween(9, 12, nock, 0);
    if (windUp > 0) {
      drawArrow(pen, { x: nock + 20, y: 0, across: 1, down: 0 });
    }
  },

  /** Wide-eyed, with a sack. It trembles at rest, and sweats as it runs. */
  coward(pen, { pilot }, { clock }) {
    if (pilot.state === "arrived") {
      pen.translateCanvas(0.7 * Math.sin(1.5 * clock), 0);
    } else {
      pen.fillStyle(COAT.companion).fillCircle(-6 - (clock % 14), -HEIGHT - 6 + (clock % 14) / 2, 2);
    }
    pen.fillStyle(COLOUR.sack).fillCircle(-HALF - 4, CHEST - 3, 9);
    drawCoin(pen, -HALF - 5, CHEST - 12);
    pen.fillStyle(COAT.coward).fillEllipse(0, CHEST, WIDTH, HEIGHT);
    for (const x of [-1, 6]) {
      pen.fillStyle(COLOUR.white).fillCircle(x, -20, 4).fillStyle(COLOUR.eye).fillCircle(x, -20, 1.7);
    }
    pen.fillEllipse(3, -11, 4, 5);
  },

  /** Long-eared. A heart grows above it as it winds up. */
  companion(pen, { windUp, sinceAct }) {
    pen.fillStyle(COLOUR.white).fillCircle(-HALF - 1, -5, 3.5);
    pen.fillStyle(COAT.companion).fillEllipse(-4, -25, 5, 18).fillEllipse(3, -25, 5, 18);
    pen.fillRoundedRect(-HALF, -20, WIDTH, 20, 7);
    drawEyes(pen, -15, COLOUR.eye, 4);
    pen.fillStyle(HEART).fillRect(1, -10, 2, 2);
    if (windUp > 0 || sinceAct < AFTERGLOW) {
      drawHeart(pen, 0, -HEIGHT - 16 - (windUp > 0 ? 0 : 2 * sinceAct), HEART, windUp > 0 ? 1 + 3 * windUp : 4);
    }
  },
};
