// Films the game in Chromium: node make-gif.js OUT.gif

import { writeFile } from "node:fs/promises";
import { withPage } from "./browser.js";

const [path, ...others] = process.argv.slice(2);
if (!path || others.length > 0) {
  console.error("usage: node make-gif.js OUT.gif");
  process.exit(2);
}

const bytes = await withPage((page) => page.evaluate(async () => (await import("./film.js")).film()));
await writeFile(path, bytes);
console.log(`wrote ${path}: ${bytes.length} bytes`);
