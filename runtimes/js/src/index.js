export { Button } from "./buttons.js";
export { Drill } from "./drill.js";
export { Graph } from "./graph.js";
export { init } from "./library.js";
export { Pilot } from "./pilot.js";
export { TraceLog } from "./trace-log.js";

/**
 * A place in the level, in px, with y down.
 * @typedef {{ x: number, y: number }} Point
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
 * What a drill wants of the game. To "press" is to hold `buttons` for a tick. To "place" is to put the feet at `x` and
 * `y`, alive and at rest, in place of a tick.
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
