import Phaser from "phaser";

export const TICK_RATE = 60;

/** The game steps the physics itself, so that buttons, physics and the trace all keep to the same ticks. */
export const PHYSICS = { default: "arcade", arcade: { gravity: { y: 1100 }, fps: TICK_RATE, customUpdate: true } };

/** Of the body under a one-way line, in px. Arcade misses a platform that a fall can pass in one tick. */
const ONE_WAY_DEPTH = 8;

/** The shapes of an export, as Arcade bodies. */
export class Level {
  /** The kind and the rectangle of each shape that stands still. */
  boxes;
  /** A body below this has fallen out. */
  bottom;
  /** The zone of each platform that moves, with its keys. */
  ferries;
  /** The zone of each door, by the name of its gate. */
  doors;
  /** The tick at which the ferries are. */
  clock = 0;
  #ladders;
  #springs;

  constructor(scene, exported) {
    const withKey = (key) => exported.shapes.filter((shape) => shape[key]);
    const still = exported.shapes.filter((shape) => !shape.motion && !shape.gate);
    this.boxes = still.map((shape) => ({ kind: shape.spring ? "spring" : shape.kind, box: boxOf(shape) }));
    this.#springs = withKey("spring").map((shape) => ({ box: boxOf(shape), velocity: shape.spring }));
    this.ferries = withKey("motion").map((shape) => newFerry(scene, shape));
    this.doors = new Map(withKey("gate").map((shape) => [shape.gate, zoneOf(scene, boxOf(shape))]));
    this.bottom = Math.max(...this.boxes.map(({ box }) => box.bottom));
    const boxesOf = (wanted) => this.boxes.filter(({ kind }) => kind === wanted).map(({ box }) => box);
    this.#ladders = boxesOf("ladder");
    const ladderTops = this.#ladders.map(({ x, y, width }) => ({ x, y, width, height: ONE_WAY_DEPTH }));

    this.solids = staticGroup(scene, [...boxesOf("solid"), ...boxesOf("spring")]);
    this.solids.addMultiple([...this.doors.values()]);
    this.hazards = staticGroup(scene, boxesOf("hazard"));
    this.oneWays = staticGroup(scene, [...boxesOf("one_way"), ...ladderTops]);
    for (const { body } of this.oneWays.getChildren()) {
      Object.assign(body.checkCollision, { left: false, right: false, down: false });
    }
  }

  /** Puts the ferries where they are at `clock`. */
  reset(clock) {
    this.clock = clock;
    for (const ferry of this.ferries) {
      ferry.zone.body.reset(...placeAt(ferry, clock));
    }
  }

  /** Call it before each step of the physics, which then moves the ferries and what stands on them. */
  advance() {
    this.clock += 1;
    for (const ferry of this.ferries) {
      const [[x, y], { body }] = [placeAt(ferry, this.clock), ferry.zone];
      body.setVelocity((x - body.x) * TICK_RATE, (y - body.y) * TICK_RATE);
    }
  }

  setDoor(gate, open) {
    this.doors.get(gate).body.enable = !open;
  }

  isSolidAt({ x, y }) {
    return this.solids.getChildren().some(({ body }) => body.enable && body.hitTest(x, y));
  }

  /** The velocity that the spring under a body gives, if there is one. */
  springUnder({ left, right, bottom, blocked }) {
    const isUnder = ({ box }) => box.left < right && left < box.right && Math.abs(box.top - bottom) < 1;
    return blocked.down ? this.#springs.find(isUnder)?.velocity : undefined;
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

function newFerry(scene, shape) {
  const box = boxOf(shape);
  const zone = scene.physics.add.existing(zoneOf(scene, box));
  zone.body.setAllowGravity(false).setImmovable(true);
  Object.assign(zone.body.checkCollision, { left: false, right: false, down: false });
  return { zone, box, keys: shape.motion.keys };
}

/** The top left corner of a ferry, whose first key is at tick 0. */
function placeAt({ box, keys }, clock) {
  const tick = clock % keys.at(-1)[0];
  const next = keys.findIndex(([at]) => at > tick);
  const [[start, from], [end, to]] = [keys[next - 1], keys[next]];
  const share = (tick - start) / (end - start);
  return [box.x + Phaser.Math.Linear(from[0], to[0], share), box.y + Phaser.Math.Linear(from[1], to[1], share)];
}

function zoneOf(scene, { x, y, width, height }) {
  return scene.add.zone(x, y, width, height).setOrigin(0);
}

function staticGroup(scene, boxes) {
  const zones = boxes.map((box) => zoneOf(scene, box));
  return scene.physics.add.staticGroup(zones);
}
