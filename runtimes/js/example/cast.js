// The four who play with the player. Each has a goal, which says where to be, and an act, which says what to do there.

import { Goal, Pilot } from "hopgraph";
import { Character, HEIGHT } from "./character.js";

/** They come to rest this far apart, in px. */
const SPACING = 24;
// How far each wants to be from the player, in px.
const ARMS_LENGTH = { min: 18, max: 30 };
const BOWSHOT = { min: 140, max: 260 };
const SAFE_DISTANCE = 280;
const AT_HEEL = { min: 20, max: 64 };
/** A blow reaches this far, in px. It is more than arm's length, so a shuffle is no dodge. */
export const SWORD_REACH = 38;
/** The player takes the coin from this near, in px. */
const GRASP = 20;
// How long each act takes to wind up, and how long the rest after it is, in ticks.
const SWING = { windUp: 24, rest: 50 };
const SHOT = { windUp: 40, rest: 70 };
const CURE = { windUp: 90, rest: 60 };

/** A character that a pilot moves. */
class Actor {
  /** How far its act has wound up, from 0 to 1. */
  windUp = 0;
  /** The ticks since it last acted. */
  sinceAct = Infinity;

  /** `game` has the `graph`, the `level`, the `player` and the `fight`. */
  constructor(game, feet, temperament) {
    this.character = new Character(game, game.level, feet);
    this.pilot = new Pilot(game.graph);
    this.pilot.setSpacing(SPACING);
    this.pilot.setTemperament(temperament);
  }

  /** Call it before each step of the physics. */
  tick(game) {
    const player = game.player.seen;
    this.pilot.setGoal(this.goal(player));
    this.character.control(this.pilot.step(this.character.seen));
    this.sinceAct += 1;
    this.act(game, player);
  }

  destroy() {
    this.character.destroy();
    this.pilot.free();
  }

  distanceTo({ x, y }) {
    const { seen } = this.character;
    return Math.hypot(x - seen.x, y - seen.y);
  }

  /** Winds up for as long as it is `able` and on its feet, and returns whether the act is due in this tick. */
  windsUp(able, { windUp, rest }) {
    const isReady = able && this.character.seen.onGround && this.sinceAct > rest;
    this.windUp = isReady ? this.windUp + 1 / windUp : 0;
    if (this.windUp < 1) {
      return false;
    }
    [this.windUp, this.sinceAct] = [0, 0];
    return true;
  }
}

/** It stops at arm's length, and swings its sword. */
class Chaser extends Actor {
  name = "chaser";

  goal(player) {
    return Goal.reach(player, { ...ARMS_LENGTH, inSight: true });
  }

  act({ fight }, player) {
    const isInReach = this.distanceTo(player) <= SWORD_REACH;
    // A swing that has begun goes through, so the player can step out of it.
    if (this.windsUp(isInReach || this.windUp > 0, SWING) && isInReach) {
      fight.hurt(this.name);
    }
  }
}

/** It keeps its range, finds a line of fire, and shoots. */
class Archer extends Actor {
  name = "archer";

  goal(player) {
    return Goal.reach(player, { ...BOWSHOT, inSight: true });
  }

  act({ fight, graph }, player) {
    const [bow, mark] = [this.character.seen, player].map(({ x, y }) => ({ x, y: y - HEIGHT / 2 }));
    if (this.windsUp(this.pilot.state === "arrived" && graph.isInSight(bow, mark), SHOT)) {
      fight.shoot(bow, mark);
    }
  }
}

/** It runs off with the coin. */
class Coward extends Actor {
  name = "coward";

  goal(player) {
    return Goal.flee(player, SAFE_DISTANCE);
  }

  act({ fight }, player) {
    if (this.distanceTo(player) < GRASP) {
      fight.coins += 1;
      this.character.dead = true;
    }
  }
}

/** It stays at the player's side, and mends hearts there. */
class Companion extends Actor {
  name = "companion";

  goal(player) {
    return Goal.reach(player, { ...AT_HEEL, inSight: true });
  }

  act({ fight }) {
    if (this.windsUp(this.pilot.state === "arrived" && fight.isHurt, CURE)) {
      fight.heal();
    }
  }
}

/** Each part, and where it comes on. */
export const CAST = [
  { Part: Chaser, home: { x: 100, y: 524 } },
  { Part: Archer, home: { x: 684, y: 132 } },
  { Part: Coward, home: { x: 70, y: 420 } },
  { Part: Companion, home: { x: 236, y: 316 } },
];
