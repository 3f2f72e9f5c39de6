import Phaser from "phaser";

export const TICK_RATE = 60;

/** The game steps the physics itself, so that buttons, physics and the trace all keep to the same ticks. */
export const PHYSICS = { default: "arcade", arcade: { gravity: { y: 1100 }, fps: TICK_RATE, customUpdate: true } };

/** Of the body under a one-way line, in px. Arcade misses a platform that a fall can pass in one tick. */
const ONE_WAY_DEPTH = 8;

/** The shapes of an export, as Arcade bodies. */
export class Level {
  /** The kind and the rectangle of each shape. */
  boxes;
  /** A body below this has fallen out. */
  bottom;
  #ladders;

  constructor(scene, exported) {
    this.boxes = exported.shapes.map((shape) => ({ kind: shape.kind, box: boxOf(shape) }));
    this.bottom = Math.max(...this.boxes.map(({ box }) => box.bottom));
    const boxesOf = (wanted) => this.boxes.filter(({ kind }) => kind === wanted).map(({ box }) => box);
    this.#ladders = boxesOf("ladder");
    const ladderTops = this.#ladders.map(({ x, y, width }) => ({ x, y, width, height: ONE_WAY_DEPTH }));

    this.solids = staticGroup(scene, boxesOf("solid"));
    this.hazards = staticGroup(scene, boxesOf("hazard"));
    this.oneWays = staticGroup(scene, [...boxesOf("one_way"), ...ladderTops]);
    for (const { body } of this.oneWays.getChildren()) {
      Object.assign(body.checkCollision, { left: false, right: false, down: false });
    }
  }

  /** The rectangle of the ladder that a body is on or in front of, if any. */
  ladderAt({ left, right, top, bottom }) {
    return this.#ladders.find((box) => box.left < right && left < box.right && box.top <= bottom && top < box.bottom);
  }
}

function boxOf(shape) {
  if (shape.rect) {
    return new Phaser.Geom.Rectangle(...shape.rect);
  }
  if (shape.kind === "one_way" && shape.line?.every(([, y]) => y === shape.line[0][1])) {
    const xs = shape.line.map(([x]) => x);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    return new Phaser.Geom.Rectangle(left, shape.line[0][1], right - left, ONE_WAY_DEPTH);
  }
  throw new Error(`Arcade physics takes rectangles and level one-way lines, but not ${JSON.stringify(shape)}`);
}

function staticGroup(scene, boxes) {
  const zones = boxes.map(({ x, y, width, height }) => scene.add.zone(x, y, width, height).setOrigin(0));
  return scene.physics.add.staticGroup(zones);
}
