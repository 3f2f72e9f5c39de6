// Serves the package's folder to this machine alone, since browsers load no modules from files.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const ROOT = new URL("../../", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".wasm": "application/wasm" };

/** Listens on a free port. Returns the server, and the address of the game. */
export async function serve() {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves every `..`, so the path stays inside the root.
      const { pathname } = new URL(request.url, "http://localhost");
      const content = await readFile(new URL(`.${pathname}`, ROOT));
      response.writeHead(200, { "content-type": TYPES[extname(pathname)] ?? "text/plain" }).end(content);
    } catch {
      response.writeHead(404).end("no such file");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, address: `http://127.0.0.1:${server.address().port}/example/index.html` };
}
