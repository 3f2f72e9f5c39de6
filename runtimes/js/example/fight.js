import { TICK_RATE } from "./level.js";

export const HEARTS = 5;
/** After a hit, the player cannot be hurt for this many ticks. */
const MERCY_TICKS = 40;
/** In px a tick. */
const ARROW_SPEED = 420 / TICK_RATE;
const ARROW_TICKS = 120;

/** The player's hearts and coins, and the arrows in the air. */
export class Fight {
  hearts = HEARTS;
  coins = 0;
  /** How often the player has been hit, by whom. */
  hits = { chaser: 0, archer: 0 };
  /** Each has its tip, its direction and its age in ticks. */
  arrows = [];
  /** The ticks for which the player is still safe. */
  mercy = 0;

  get isHurt() {
    return this.hearts < HEARTS;
  }

  hurt(by) {
    if (this.mercy === 0) {
      this.hits[by] += 1;
      this.hearts -= 1;
      this.mercy = MERCY_TICKS;
    }
  }

  heal() {
    this.hearts += 1;
  }

  shoot(from, to) {
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    this.arrows.push({ ...from, across: Math.cos(angle), down: Math.sin(angle), age: 0 });
  }

  /** Call it after each step of the physics. */
  advance(level, player) {
    this.mercy = Math.max(this.mercy - 1, 0);
    this.arrows = this.arrows.filter((arrow) => {
      arrow.x += arrow.across * ARROW_SPEED;
      arrow.y += arrow.down * ARROW_SPEED;
      arrow.age += 1;
      const hits = player.body.hitTest(arrow.x, arrow.y);
      if (hits) {
        this.hurt("archer");
      }
      return !hits && arrow.age < ARROW_TICKS && !level.isSolidAt(arrow);
    });
    player.dead ||= this.hearts === 0;
    if (player.dead) {
      this.hearts = HEARTS;
    }
  }
}
