// Plays the game frame by frame with nobody at the keys, and encodes what it draws as a GIF.

import { Pilot } from "hopgraph";
import { GIFEncoder, nearestColorIndex, quantize } from "../node_modules/gifenc/dist/gifenc.esm.js";
import { startGame } from "./game.js";
import { SCREEN } from "./view.js";

/** Three ticks, and a whole number of the hundredths of a second that a GIF counts in. */
const FRAME_MS = 50;
const FRAMES = 300;
/** The palette's last entry, which leaves a pixel as the frame before had it. */
const UNCHANGED = 127;
const KEEP_LAST_FRAME = 1;
/** The player runs to each in turn. */
const WAYPOINTS = [
  { x: 450, y: 472 },
  { x: 600, y: 472 },
  { x: 880, y: 472 },
  { x: 880, y: 300 },
  { x: 820, y: 132 },
  { x: 594, y: 148 },
  { x: 236, y: 164 },
];
/** How near counts as reaching one, in px. */
const NEAR = 12;

/** Returns the bytes of the GIF. */
export async function film() {
  const scene = await startGame();
  scene.game.loop.stop();
  scene.children.getByName("help").setVisible(false);
  scene.playerButtons = flee(scene);
  const pen = scene.game.canvas.getContext("2d");
  const gif = GIFEncoder();
  let palette;
  let before;
  for (let frame = 0; frame < FRAMES; frame++) {
    scene.game.step(frame * FRAME_MS, FRAME_MS);
    const { data } = pen.getImageData(0, 0, SCREEN.width, SCREEN.height);
    palette ??= quantize(data, UNCHANGED);
    const pixels = indexColours(data, palette);
    const changes = pixels.map((colour, index) => (colour === before?.[index] ? UNCHANGED : colour));
    gif.writeFrame(changes, SCREEN.width, SCREEN.height, {
      palette: before ? undefined : Array.from({ length: UNCHANGED + 1 }, (_, index) => palette[index] ?? [0, 0, 0]),
      delay: FRAME_MS,
      transparent: Boolean(before),
      transparentIndex: UNCHANGED,
      dispose: KEEP_LAST_FRAME,
    });
    before = pixels;
  }
  gif.finish();
  return gif.bytes();
}

/** gifenc's `applyPalette` lumps near colours together anew in each frame, which makes flat areas flicker. */
function indexColours(rgba, palette) {
  const known = new Map();
  return Uint8Array.from(new Uint32Array(rgba.buffer), (colour, pixel) => {
    if (!known.has(colour)) {
      known.set(colour, nearestColorIndex(palette, rgba.subarray(4 * pixel, 4 * pixel + 3)));
    }
    return known.get(colour);
  });
}

/** A pilot stands in for the player's hands. */
function flee(scene) {
  const pilot = new Pilot(scene.graph);
  const ahead = [...WAYPOINTS];
  return () => {
    const { seen } = scene.player;
    if (ahead.length > 1 && seen.onGround && Math.hypot(seen.x - ahead[0].x, seen.y - ahead[0].y) < NEAR) {
      ahead.shift();
    }
    pilot.setTarget(ahead[0]);
    return pilot.step(seen);
  };
}
