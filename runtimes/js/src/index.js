export { Baking } from "./baking.js";
export { Button } from "./buttons.js";
export { Drill } from "./drill.js";
export { Encounter } from "./encounter.js";
export { Goal } from "./goal.js";
export { Graph } from "./graph.js";
export { init } from "./library.js";
export { Pilot } from "./pilot.js";
export { TraceLog } from "./trace-log.js";

/**
 * A place in the level, in px, with y down.
 * @typedef {{ x: number, y: number }} Point
 */

/**
 * A shape as an export has it, with one of `rect`, `polygon` and `line`.
 * @typedef {object} Shape
 * @property {"solid" | "one_way" | "ladder" | "hazard" | "area"} kind
 * @property {number[]} [rect] Left, top, width and height.
 * @property {number[][]} [polygon]
 * @property {number[][]} [line]
 * @property {string} [name] Profiles know an area by it.
 * @property {{ keys: [number, number[]][], phase?: number, starts?: "ridden" | { gate: string } }} [motion]
 * @property {string} [gate]
 * @property {{ on: number, off: number, phase?: number }} [cycle]
 * @property {{ after: number, back?: number }} [crumble]
 * @property {number[]} [spring]
 * @property {number} [grip]
 * @property {number} [belt]
 */

/**
 * A level that the game has made.
 * @typedef {object} Level
 * @property {number} tick_rate In ticks a second.
 * @property {Shape[]} shapes
 * @property {{ name: string, open?: boolean, force_ticks?: number }[]} [gates]
 * @property {{ at: number[], size?: number[], gate: string, for_ticks?: number }[]} [switches]
 * @property {{ x: number, y: number, w: number, h: number }[]} [bounds]
 */

/**
 * A box that opens a gate when any body overlaps it.
 * @typedef {object} Switch
 * @property {number} x Its centre, in px.
 * @property {number} y The same, with y down.
 * @property {number} width
 * @property {number} height
 * @property {string} gate
 * @property {number | null} forTicks For how long after the last touch the gate stays open, or `null` for good.
 */

/**
 * A body as the game has it.
 * @typedef {object} Seen
 * @property {number} x The centre of the feet, in px.
 * @property {number} y The same, with y down.
 * @property {number} velocityX In px/s.
 * @property {number} velocityY In px/s, with y down.
 * @property {boolean} onGround
 * @property {boolean} [climbing] Whether it is on a ladder, a wall, a ceiling or a ledge.
 * @property {boolean} [dead] Whether the game has killed it.
 */

/**
 * What a drill or an encounter wants of the game. To "press" is to hold `buttons` for a tick. To "place" is to put the
 * feet at `x` and `y`, alive and at rest, in place of a tick.
 * @typedef {{ kind: "press" | "place" | "done", buttons: number, x: number, y: number }} Order
 */

/**
 * @typedef {object} Edge
 * @property {string} name Empty if it has none.
 * @property {"walk" | "jump" | "fall" | "drop" | "climb" | "wall_jump" | "dash" | "link"} kind
 * @property {Point} from
 * @property {Point} to
 * @property {number} ticks How long it takes.
 */

/**
 * While "at a link", a pilot waits for the game to carry the body to `graph.edge(pilot.edge).to`.
 * Later versions may add states.
 * @typedef {"idle" | "planning" | "walking" | "lining up" | "on an edge" | "recovering" | "arrived"
 *   | "no route" | "stuck" | "dead" | "at a link" | "waiting" | "forcing a gate" | "climbing"
 *   | "flying"} PilotState
 */

/**
 * The quickest way between two places.
 * @typedef {object} Route
 * @property {number[]} edges Their ids, in order, with a walk before, between and after them. A flyer's has none.
 * @property {number} seconds
 */

/**
 * A place that a body can get to, and what the route there costs.
 * @typedef {{ x: number, y: number, seconds: number }} Reached
 */

/**
 * A guard, a member of a crowd or a squad, or the player.
 * @typedef {object} Agent
 * @property {number} x The centre of the feet, in px.
 * @property {number} y
 * @property {number} velocityX In px/s.
 * @property {number} velocityY
 * @property {boolean} onGround
 * @property {boolean} climbing
 * @property {boolean} facingLeft
 * @property {number} width
 * @property {number} height
 * @property {"player" | "guard" | "crowd" | "squad"} role
 * @property {number} group The index of its spawner, crowd or team.
 * @property {Activity} activity
 * @property {number} health The damage that it can still take.
 * @property {number | null} windUp How far an attack has wound up, from 0 to 1 on the tick that it lands.
 * @property {PilotState} state
 * @property {number | null} edge As a pilot's.
 */

/**
 * An agent that is "absent" is not to be drawn. Later versions may add activities.
 * @typedef {"absent" | "emerging" | "patrolling" | "chasing" | "attacking" | "leading" | "following" | "voting"
 *   | "battling" | "dying"} Activity
 */

/**
 * Something that happened in a tick of an encounter. Later versions may add kinds.
 * @typedef {object} Happening
 * @property {"took an edge" | "stuck" | "struck" | "hit" | "died" | "charged" | "drained" | "captured" | "voted"
 *   | "elected" | "took the ball" | "scored" | "forced"} kind
 * @property {number | null} agent Who did it, or to whom it happened.
 * @property {number | null} other Who was hit, or voted for.
 * @property {number} which The id of the edge that was taken, or the index of the objective that was charged or drained,
 *   of the island that was captured, or of the gate that was forced.
 */
