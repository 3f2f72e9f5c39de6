import { amount, count, edgeId, finite, seedOf, wholeNumber } from "./arguments.js";
import { Handle } from "./handle.js";
import { ask, call, fetchList, fetchText, LITTLE_ENDIAN, memory, scratch, withText } from "./library.js";
import { countdownOf, switchesOf } from "./switches.js";

/** @import { Edge, Point, Reached, Route, Shape } from "./index.js" */

/** In the order of `HG_EDGE_`. */
const KINDS = /** @type {const} */ (["walk", "fall", "drop", "jump", "wall_jump", "dash", "climb", "link"]);
/** Where the fields of `HgEdge` are, in bytes. */
const EDGE = { from: 0, to: 16, kind: 32, ticks: 36 };
/** The same for `HgOffset`. */
const OFFSET = { present: 16 };
/** The same for `HgReached`, with its size. */
const REACHED = { seconds: 16, end: 24 };

/** The work of one slice of a bake, in ticks of physics. */
export const SLICE_TICKS = 10000;

/** @type {WeakMap<Graph, Handle>} */
const handles = new WeakMap();

/** One profile's nodes and edges. Any number of pilots may share it. */
export class Graph {
  /**
   * @internal
   * @param {Handle} handle
   */
  constructor(handle) {
    if (!(handle instanceof Handle)) {
      throw new TypeError("a graph is made by `Graph.parse`");
    }
    handles.set(this, handle);
  }

  /**
   * Reads what `hopgraph export` wrote.
   * @param {string | object} exported Its text, in JSON or RON, or the parsed JSON.
   * @param {string} profile The name of one of its profiles.
   */
  static parse(exported, profile) {
    const text = typeof exported === "object" ? JSON.stringify(exported) : exported;
    return withText("the export", text, (textAddress) =>
      withText("the profile's name", profile, (profileAddress) =>
        new Graph(new Handle("graph", "hg_graph_parse", textAddress, profileAddress)),
      ),
    );
  }

  /**
   * What an edge is, and where it leads.
   * @param {number} id
   * @returns {Edge}
   */
  edge(id) {
    const name = fetchText("hg_graph_edge_name", addressOf(this), edgeId(id));
    const info = scratch();
    call("hg_graph_edge", addressOf(this), id, info);
    return {
      name,
      kind: KINDS[memory().getUint32(info + EDGE.kind, LITTLE_ENDIAN)],
      from: readPoint(info + EDGE.from),
      to: readPoint(info + EDGE.to),
      ticks: memory().getUint32(info + EDGE.ticks, LITTLE_ENDIAN),
    };
  }

  /**
   * Lets routes take an edge, or stops them.
   * @param {number} id
   * @param {boolean} enabled
   */
  setEnabled(id, enabled) {
    call("hg_graph_set_enabled", addressOf(this), edgeId(id), enabled ? 1 : 0);
  }

  /**
   * Makes routes count an edge as that much slower.
   * @param {number} id
   * @param {number} ticks
   */
  setExtraCost(id, ticks) {
    call("hg_graph_set_extra_cost", addressOf(this), edgeId(id), finite("ticks", ticks));
  }

  /**
   * The cost in ticks of the quickest route, or `null` if there is none.
   * @param {Point} from
   * @param {Point} to
   */
  routeCost(from, to) {
    const isFound = ask("hg_graph_route_cost", addressOf(this), ...endsOf(from, to), scratch());
    return isFound ? memory().getFloat64(scratch(), LITTLE_ENDIAN) : null;
  }

  /**
   * The quickest route as the level is now, or `null` if there is none.
   * @param {Point} from
   * @param {Point} to
   * @returns {Route | null}
   */
  route(from, to) {
    const seconds = scratch() + Float64Array.BYTES_PER_ELEMENT;
    const args = [addressOf(this), ...endsOf(from, to), seconds];
    const read = (/** @type {number} */ address) => memory().getUint32(address, LITTLE_ENDIAN);
    const edges = fetchList("hg_graph_route", args, Uint32Array.BYTES_PER_ELEMENT, read);
    return edges && { edges, seconds: memory().getFloat64(seconds, LITTLE_ENDIAN) };
  }

  /**
   * The places that a body can get to within that time. They are about its width apart, and the soonest comes first.
   * @param {Point} from
   * @param {number} seconds It may be `Infinity`.
   * @returns {Reached[]}
   */
  placesWithin({ x, y }, seconds) {
    const args = [addressOf(this), finite("x", x), finite("y", y), amount("seconds", seconds)];
    return fetchList("hg_graph_places_within", args, REACHED.end, readReached) ?? [];
  }

  /**
   * One of those, drawn by the seed, or `null` if there is none.
   * @param {Point} from
   * @param {number} seed A whole number, 0 or more.
   * @returns {Reached | null}
   */
  randomPlace({ x, y }, seed, seconds = Infinity) {
    const args = [addressOf(this), finite("x", x), finite("y", y), amount("seconds", seconds), seedOf(seed)];
    return ask("hg_graph_random_place", ...args, scratch()) ? readReached(scratch()) : null;
  }

  /**
   * The nearest place where the body could stand, or a flyer fit, or `null` if the level has none.
   * @param {Point} point
   * @returns {Point | null}
   */
  nearestPlace({ x, y }) {
    const isFound = ask("hg_graph_nearest_place", addressOf(this), finite("x", x), finite("y", y), scratch());
    return isFound ? readPoint(scratch()) : null;
  }

  /**
   * Whether no solid is between two points. One-way platforms, ladders and hazards hide nothing.
   * @param {Point} from
   * @param {Point} to
   */
  isInSight(from, to) {
    call("hg_graph_is_in_sight", addressOf(this), ...endsOf(from, to), scratch());
    return memory().getInt32(scratch(), LITTLE_ENDIAN) !== 0;
  }

  /**
   * In a level that moves, call it before each tick. Setting it back restores what has crumbled.
   * @param {number} clock How many ticks the level has run.
   */
  setClock(clock) {
    call("hg_graph_set_clock", addressOf(this), BigInt(wholeNumber("clock", clock)));
  }

  /**
   * Tells it that the game has opened or shut a gate.
   * @param {string} gate
   * @param {boolean} open
   */
  setGate(gate, open) {
    withText("the gate's name", gate, (name) => call("hg_graph_set_gate", addressOf(this), name, open ? 1 : 0));
  }

  /** @param {string} gate */
  isOpen(gate) {
    withText("the gate's name", gate, (name) => call("hg_graph_is_open", addressOf(this), name, scratch()));
    return memory().getInt32(scratch(), LITTLE_ENDIAN) !== 0;
  }

  /**
   * In how many ticks a gate shuts by itself, or `null` if it is shut or open for good.
   * @param {string} gate
   */
  shutsIn(gate) {
    return countdownOf("hg_graph", addressOf(this), gate);
  }

  /** The level's switches. One may open its gate in any step, and in `tread`. */
  switches() {
    return switchesOf("hg_graph", addressOf(this));
  }

  /**
   * For a body with no pilot: throws the switches that it touches, and starts the lift or the crumbling of what it stands on.
   * @param {Point} feet
   */
  tread({ x, y }) {
    call("hg_graph_tread", addressOf(this), finite("x", x), finite("y", y));
  }

  /**
   * How far a shape is from where it was drawn, or `null` while it is gone.
   * @param {number} shape Its index in the export. Any other is of a shape that never changes.
   * @returns {Point | null}
   */
  shapeOffset(shape) {
    call("hg_graph_shape_offset", addressOf(this), wholeNumber("shape", shape), scratch());
    return readOffset(scratch());
  }

  /**
   * Adds a shape in play. Edges that a change may break close at once, and `rebake` does the rest.
   * @param {Shape} shape
   * @returns {number} Its index.
   */
  addShape(shape) {
    withText("the shape", JSON.stringify(shape), (json) => call("hg_graph_add_json_shape", addressOf(this), json, scratch()));
    return memory().getUint32(scratch(), LITTLE_ENDIAN);
  }

  /** @param {number} shape Its index, which a later shape may get. */
  removeShape(shape) {
    call("hg_graph_remove_shape", addressOf(this), count("shape", shape));
  }

  /**
   * Cuts a box out of the shapes that are always there and never move.
   * @param {{ x: number, y: number, w: number, h: number }} box
   */
  erase({ x, y, w, h }) {
    call("hg_graph_erase", addressOf(this), finite("x", x), finite("y", y), finite("w", w), finite("h", h));
  }

  /**
   * Adds a link that the game carries a body along.
   * @param {Point} from
   * @param {Point} to
   * @param {number} ticks How long that takes.
   * @returns {number} Its id.
   */
  addLink(from, to, ticks) {
    call("hg_graph_add_link", addressOf(this), ...endsOf(from, to), count("ticks", ticks), scratch());
    return memory().getUint32(scratch(), LITTLE_ENDIAN);
  }

  /** @param {number} id */
  removeLink(id) {
    call("hg_graph_remove_link", addressOf(this), edgeId(id));
  }

  /**
   * In a level that changes, call it once a frame. It does about as much work as that many ticks of physics.
   * @returns {boolean} Whether the graph has caught up with every change.
   */
  rebake(ticks = SLICE_TICKS) {
    call("hg_graph_rebake", addressOf(this), count("ticks", ticks), scratch());
    return memory().getInt32(scratch(), LITTLE_ENDIAN) !== 0;
  }

  /** Gives its memory back now, without waiting for the garbage collector. Its pilots can step no more. */
  free() {
    handles.get(this)?.free();
  }
}

/** @param {Handle} handle */
export function graphOf(handle) {
  return new Graph(handle);
}

/** @param {Graph} graph */
export function addressOf(graph) {
  const handle = handles.get(graph);
  if (!handle) {
    throw new TypeError("`graph` must come from `Graph.parse`");
  }
  return handle.address;
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function endsOf(from, to) {
  return [finite("from.x", from.x), finite("from.y", from.y), finite("to.x", to.x), finite("to.y", to.y)];
}

/** @param {number} address */
function readReached(address) {
  return { ...readPoint(address), seconds: memory().getFloat64(address + REACHED.seconds, LITTLE_ENDIAN) };
}

/** @param {number} address */
export function readOffset(address) {
  return memory().getUint32(address + OFFSET.present, LITTLE_ENDIAN) === 0 ? null : readPoint(address);
}

/** @param {number} address */
export function readPoint(address) {
  const x = memory().getFloat64(address, LITTLE_ENDIAN);
  const y = memory().getFloat64(address + Float64Array.BYTES_PER_ELEMENT, LITTLE_ENDIAN);
  return { x, y };
}
