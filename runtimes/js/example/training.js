import { Drill } from "hopgraph";
import { Character, HEIGHT, WIDTH } from "./character.js";

/** A drill, and the character that it plays. */
export class Training {
  #scene;
  #level;
  #graph;

  /** `graph` is any graph of the level. */
  constructor(scene, level, graph, feet) {
    this.#scene = scene;
    this.#level = level;
    this.#graph = graph;
    this.drill = new Drill(graph, { width: WIDTH, height: HEIGHT });
    this.character = new Character(scene, level, feet);
  }

  /** Plays a tick, and returns whether there are more. */
  tick() {
    this.#graph.setClock(this.#level.clock);
    const order = this.drill.step(this.character.seen);
    if (order.kind === "press") {
      this.character.control(order.buttons);
      this.#level.advance();
      this.#scene.physics.world.singleStep();
      this.character.afterStep();
    } else {
      this.character.destroy();
    }
    if (order.kind === "place") {
      this.character = new Character(this.#scene, this.#level, order);
    }
    return order.kind !== "done";
  }
}
