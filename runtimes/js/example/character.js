import { Button } from "hopgraph";

export const WIDTH = 16;
export const HEIGHT = 28;

// In px/s.
const RUN_SPEED = 180;
const JUMP_SPEED = 420;
const AIR_JUMP_SPEED = 340;
const FALL_SPEED = 600;
const RISE_SPEED = 1000;
const CLIMB_SPEED = 130;
// In px/s².
const GROUND = { acceleration: 1400, drag: 1600 };
const AIR = { acceleration: 900, drag: 500 };
const EXTRA_GRAVITY = 700;
// How long one-way platforms are ignored after a drop, and ladders after letting go.
const DROP_TICKS = 8;
const REGRAB_TICKS = 12;
/** How far feet may be past the top of a platform or a ladder and still count as on it, in px. */
const FOOTING = 0.5;

/** An Arcade body that is worked by buttons. The player and the enemies are all of this class. */
export class Character {
  dead = false;
  climbing = false;
  facing = 1;
  /** Those of the last tick. */
  buttons = 0;
  #level;
  #zone;
  #colliders;
  #onSolid = false;
  #hasAirJump = true;
  #dropTicks = 0;
  #regrabTicks = 0;

  constructor(scene, level, feet) {
    this.#level = level;
    this.#zone = scene.add.zone(feet.x, feet.y, WIDTH, HEIGHT).setOrigin(0.5, 1);
    this.body = scene.physics.add.existing(this.#zone).body;
    this.body.setMaxVelocity(RUN_SPEED, FALL_SPEED);
    this.#colliders = [
      scene.physics.add.collider(this.#zone, level.solids, () => {
        this.#onSolid = this.body.blocked.down;
      }),
      ...[level.oneWays, level.ferries.map(({ zone }) => zone)].map((platforms) =>
        scene.physics.add.collider(this.#zone, platforms, null, (_, platform) => this.#landsOn(platform)),
      ),
      scene.physics.add.overlap(this.#zone, level.hazards, () => {
        this.dead = true;
      }),
    ];
  }

  /** The body as a pilot and a trace want it. */
  get seen() {
    const { center, bottom, velocity, blocked } = this.body;
    return {
      x: center.x,
      y: bottom,
      velocityX: velocity.x,
      velocityY: velocity.y,
      onGround: blocked.down,
      climbing: this.climbing,
      dead: this.dead,
    };
  }

  /** Call it before each step of the physics. */
  control(buttons) {
    const held = (button) => (buttons & button ? 1 : 0);
    const across = held(Button.Right) - held(Button.Left);
    const down = held(Button.Down) - held(Button.Up);
    const jump = Boolean(held(Button.Jump));

    this.facing = across || this.facing;
    this.#dropTicks = Math.max(this.#dropTicks - 1, 0);
    this.#regrabTicks = Math.max(this.#regrabTicks - 1, 0);
    this.#grabLadder(down);
    this.#hasAirJump ||= this.body.blocked.down || this.climbing;
    if (jump) {
      this.#jump(down);
    }
    if (this.climbing) {
      this.#climb(across, down);
    } else {
      this.#run(across, jump);
    }
    this.body.maxVelocity.y = this.body.velocity.y < 0 ? RISE_SPEED : FALL_SPEED;
    this.buttons = buttons;
    this.#onSolid = false;
  }

  /** Call it after each step of the physics. */
  afterStep() {
    this.dead ||= this.body.top > this.#level.bottom;
    const ladder = this.climbing && this.#level.ladderAt(this.body);
    this.climbing = Boolean(ladder) && this.body.bottom > ladder.top && !this.body.blocked.down;
    const spring = this.#level.springUnder(this.body);
    if (spring) {
      this.body.setVelocity(...spring);
      this.body.blocked.down = false;
      this.#hasAirJump = true;
    }
  }

  destroy() {
    for (const collider of this.#colliders) {
      collider.destroy();
    }
    this.#zone.destroy();
  }

  #grabLadder(down) {
    const ladder = down !== 0 && this.#regrabTicks === 0 && this.#level.ladderAt(this.body);
    if (ladder) {
      const feet = this.body.bottom;
      this.climbing ||= down < 0 ? feet > ladder.top + FOOTING : feet < ladder.bottom - FOOTING;
    }
  }

  #jump(down) {
    const isFresh = !(this.buttons & Button.Jump);
    if (this.climbing) {
      if (isFresh) {
        this.climbing = false;
        this.#regrabTicks = REGRAB_TICKS;
        this.body.setVelocityY(down > 0 ? 0 : -JUMP_SPEED);
      }
    } else if (this.body.blocked.down) {
      if (down > 0 && !this.#onSolid) {
        this.#dropTicks = DROP_TICKS;
      } else {
        this.body.setVelocityY(-JUMP_SPEED);
      }
    } else if (isFresh && this.#hasAirJump) {
      this.#hasAirJump = false;
      this.body.setVelocityY(-AIR_JUMP_SPEED);
    }
  }

  #climb(across, down) {
    this.body.setAllowGravity(false).setAccelerationX(0).setDragX(0);
    this.body.setVelocity(across * CLIMB_SPEED, down * CLIMB_SPEED);
  }

  #run(across, jump) {
    const { acceleration, drag } = this.body.blocked.down ? GROUND : AIR;
    const floats = jump && this.body.velocity.y < 0;
    this.body.setAccelerationX(across * acceleration).setDragX(drag);
    this.body.setAllowGravity(true).setGravityY(floats ? 0 : EXTRA_GRAVITY);
  }

  #landsOn(platform) {
    const wasAbove = this.body.prev.y + HEIGHT <= platform.body.top + FOOTING;
    const climbsThrough = this.climbing && this.body.bottom < (this.#level.ladderAt(this.body)?.bottom ?? -Infinity);
    return wasAbove && this.#dropTicks === 0 && !climbsThrough;
  }
}
