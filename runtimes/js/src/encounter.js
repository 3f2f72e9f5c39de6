import { finite, seedOf, wholeNumber } from "./arguments.js";
import { readOrder } from "./drill.js";
import { addressOf, readOffset, readPoint } from "./graph.js";
import { Handle } from "./handle.js";
import { call, fetchList, fetchText, LITTLE_ENDIAN, memory, scratch, withBytes, withText } from "./library.js";
import { STATES } from "./pilot.js";
import { readFlags, SEEN_BYTES, writeSeen } from "./seen.js";
import { countdownOf, switchesOf } from "./switches.js";

/** @import { Activity, Agent, Graph, Happening, Point, Seen } from "./index.js" */

/** In the order of `HG_ROLE_`. */
const ROLES = /** @type {const} */ (["player", "guard", "crowd", "squad"]);
/**
 * In the order of `HG_ACTIVITY_`.
 * @type {Activity[]}
 */
const ACTIVITIES = [
  "absent", "emerging", "patrolling", "chasing", "attacking", "leading", "following", "voting", "battling", "dying",
];
/**
 * In the order of `HG_HAPPENING_`.
 * @type {Happening["kind"][]}
 */
const HAPPENINGS = [
  "took an edge", "stuck", "struck", "hit", "died", "charged", "drained", "captured", "voted", "elected",
  "took the ball", "scored", "forced",
];
/** Where the fields of `HgAgent` are, in bytes. */
const AGENT = {
  velocity: 16, size: 32, windUp: 48, role: 56, group: 60, activity: 64, health: 68, state: 72, edge: 76, flags: 80,
};
/** The same for `HgHappening` and `HgObjective`, with their sizes. */
const HAPPENING = { kind: 0, agent: 4, other: 8, which: 12, end: 16 };
const OBJECTIVE = { charge: 16, end: 24 };
const POINT_BYTES = 16;
const WORD_BYTES = 4;
const HG_NOBODY = -1;

/** A level's guards, crowds and squads in play. The same seed and the same calls give the same run. */
export class Encounter {
  #handle;

  /**
   * @private
   * @param {Handle} handle
   */
  constructor(handle) {
    if (!(handle instanceof Handle)) {
      throw new TypeError("an encounter is made by `Encounter.parse` or `Encounter.create`");
    }
    this.#handle = handle;
  }

  /**
   * Starts the encounter that a level's designer placed.
   * @param {string | object} exported An export's text, in JSON or RON, or the parsed JSON.
   * @param {number} seed
   */
  static parse(exported, seed) {
    const text = typeof exported === "object" ? JSON.stringify(exported) : exported;
    return withText("the export", text, (address) =>
      new Encounter(new Handle("encounter", "hg_encounter_parse", address, seedOf(seed))),
    );
  }

  /**
   * Starts one on copies of any graphs of one level, such as drilled ones.
   * @param {object} playtest It has the keys of a level's `playtest`, in which each `profile` names one of the graphs.
   * @param {readonly Graph[]} graphs The player has the first.
   * @param {{ seed: number, start?: Point }} options `start` is where the player begins.
   */
  static create(playtest, graphs, { seed, start }) {
    return withText("the playtest", JSON.stringify(playtest), (text) =>
      withBytes(POINT_BYTES + graphs.length * WORD_BYTES, (point) => {
        const list = point + POINT_BYTES;
        graphs.forEach((graph, index) => memory().setUint32(list + index * WORD_BYTES, addressOf(graph), LITTLE_ENDIAN));
        if (start) {
          new Float64Array(memory().buffer, point, 2).set([finite("start.x", start.x), finite("start.y", start.y)]);
        }
        const args = [text, list, graphs.length, start ? point : 0, seedOf(seed)];
        return new Encounter(new Handle("encounter", "hg_encounter_new", ...args));
      }),
    );
  }

  /**
   * Plays a tick, and returns what happened in it.
   * @param {number} [buttons] The `Button` bits of the agent that is taken over, unless it is steered.
   * @param {boolean} [attack] Whether that agent attacks.
   * @returns {Happening[]}
   */
  step(buttons = 0, attack = false) {
    call("hg_encounter_step", this.#handle.address, wholeNumber("buttons", buttons), attack ? 1 : 0);
    return this.#list("hg_encounter_happenings", HAPPENING.end, (address) => ({
      kind: HAPPENINGS[readWord(address + HAPPENING.kind)],
      agent: readAgent(address + HAPPENING.agent),
      other: readAgent(address + HAPPENING.other),
      which: readWord(address + HAPPENING.which),
    }));
  }

  /**
   * Lets the game move an agent with its own controller, from now on. Call it for that agent before each step, and do as
   * it says. "place" comes each time that the agent comes into play, and "done" while it is to be hidden. An agent that
   * is taken over is only watched: that is how a game says where its own player is.
   * @param {number} agent
   * @param {Seen} seen
   */
  steer(agent, seen) {
    const [seenAddress, order] = [scratch(), scratch() + SEEN_BYTES];
    writeSeen(seenAddress, seen);
    call("hg_encounter_steer", this.#handle.address, agentId(agent), seenAddress, order);
    return readOrder(order);
  }

  /**
   * Gives the buttons to the player, to a member of a squad, or with `null` to nobody.
   * @param {number | null} agent
   */
  takeOver(agent) {
    call("hg_encounter_take_over", this.#handle.address, agent === null ? HG_NOBODY : agentId(agent));
  }

  /**
   * Puts an agent that is not steered in the air there, at this velocity in px/s.
   * @param {number} agent
   * @param {Point} feet
   * @param {Point} [velocity]
   */
  place(agent, { x, y }, velocity = { x: 0, y: 0 }) {
    const motion = [finite("x", x), finite("y", y), finite("velocity.x", velocity.x), finite("velocity.y", velocity.y)];
    call("hg_encounter_place", this.#handle.address, agentId(agent), ...motion);
  }

  /** Agents are numbered from 0, whether or not they are in play. */
  get agentCount() {
    call("hg_encounter_agent_count", this.#handle.address, scratch());
    return readWord(scratch());
  }

  /** The player's number, or `null` in a match between squads alone. */
  get player() {
    call("hg_encounter_player", this.#handle.address, scratch());
    return readAgent(scratch());
  }

  /**
   * @param {number} agent
   * @returns {Agent}
   */
  agent(agent) {
    const info = scratch();
    call("hg_encounter_agent", this.#handle.address, agentId(agent), info);
    const [velocity, size] = [readPoint(info + AGENT.velocity), readPoint(info + AGENT.size)];
    const windUp = memory().getFloat64(info + AGENT.windUp, LITTLE_ENDIAN);
    return {
      ...readPoint(info),
      velocityX: velocity.x,
      velocityY: velocity.y,
      ...readFlags(readWord(info + AGENT.flags)),
      width: size.x,
      height: size.y,
      windUp: windUp < 0 ? null : windUp,
      role: ROLES[readWord(info + AGENT.role)],
      group: readWord(info + AGENT.group),
      activity: ACTIVITIES[readWord(info + AGENT.activity)],
      health: readWord(info + AGENT.health),
      state: STATES[readWord(info + AGENT.state)],
      edge: readWord(info + AGENT.edge) || null,
    };
  }

  /** @param {number} agent */
  profileName(agent) {
    return fetchText("hg_encounter_profile_name", this.#handle.address, agentId(agent));
  }

  /** Each objective's place, and its charge from 0 to 1. */
  get objectives() {
    return this.#list("hg_encounter_objectives", OBJECTIVE.end, (address) => ({
      ...readPoint(address),
      charge: memory().getFloat64(address + OBJECTIVE.charge, LITTLE_ENDIAN),
    }));
  }

  /** Each team's score. */
  get scores() {
    return this.#list("hg_encounter_scores", WORD_BYTES, readWord);
  }

  /** Where the squads' ball is, on the ground or at its carrier's feet, or `null` while there is none. */
  get ball() {
    call("hg_encounter_ball", this.#handle.address, scratch(), scratch() + POINT_BYTES);
    return readWord(scratch() + POINT_BYTES) === 0 ? null : readPoint(scratch());
  }

  /** How many ticks the level has run. Each step moves it on by one. */
  get clock() {
    call("hg_encounter_clock", this.#handle.address, scratch());
    return Number(memory().getBigUint64(scratch(), LITTLE_ENDIAN));
  }

  /** @param {number} clock */
  setClock(clock) {
    call("hg_encounter_set_clock", this.#handle.address, BigInt(wholeNumber("clock", clock)));
  }

  /**
   * Tells it that the game has opened or shut a gate.
   * @param {string} gate
   * @param {boolean} open
   */
  setGate(gate, open) {
    withText("the gate's name", gate, (name) => call("hg_encounter_set_gate", this.#handle.address, name, open ? 1 : 0));
  }

  /** @param {string} gate */
  isOpen(gate) {
    withText("the gate's name", gate, (name) => call("hg_encounter_is_open", this.#handle.address, name, scratch()));
    return readWord(scratch()) !== 0;
  }

  /**
   * In how many ticks a gate shuts by itself, or `null` if it is shut or open for good.
   * @param {string} gate
   */
  shutsIn(gate) {
    return countdownOf("hg_encounter", this.#handle.address, gate);
  }

  /** The level's switches. One may open its gate in any step. */
  switches() {
    return switchesOf("hg_encounter", this.#handle.address);
  }

  /** @param {number} gate The `which` of a happening whose kind is "forced". */
  gateName(gate) {
    return fetchText("hg_encounter_gate_name", this.#handle.address, wholeNumber("gate", gate));
  }

  /**
   * How far a shape is from where it was drawn, or `null` while it is gone.
   * @param {number} shape Its index in the export.
   */
  shapeOffset(shape) {
    call("hg_encounter_shape_offset", this.#handle.address, wholeNumber("shape", shape), scratch());
    return readOffset(scratch());
  }

  /** Gives its memory back now, without waiting for the garbage collector. */
  free() {
    this.#handle.free();
  }

  /**
   * @template T
   * @param {string} name
   * @param {number} itemBytes
   * @param {(address: number) => T} read
   */
  #list(name, itemBytes, read) {
    return fetchList(name, [this.#handle.address], itemBytes, read) ?? [];
  }
}

/** @param {number} agent */
function agentId(agent) {
  if (wholeNumber("agent", agent) !== (agent | 0)) {
    throw new TypeError(`there is no agent ${agent}`);
  }
  return agent;
}

/** @param {number} address */
function readWord(address) {
  return memory().getUint32(address, LITTLE_ENDIAN);
}

/** @param {number} address */
function readAgent(address) {
  const agent = memory().getInt32(address, LITTLE_ENDIAN);
  return agent === HG_NOBODY ? null : agent;
}
