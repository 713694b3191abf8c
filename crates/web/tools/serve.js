// Serves the built page on this computer: `npm start`, or `npm start -- PORT`. Any static server does as well.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @type {string} */
export const BUILT = fileURLToPath(new URL("../../../target/web/", import.meta.url));

/**
 * @param {string} folder
 * @param {number} port 0 takes any that is free
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export function serve(folder, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing the address resolves every `..` in it.
      const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
      const content = await readFile(join(folder, path));
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(content);
    } catch {
      response.writeHead(404).end("There is no such file. Has crates/web/build been run?");
    }
  });
  const close = () => server.close().closeAllConnections();
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => resolve({ url: `http://127.0.0.1:${server.address().port}/`, close }));
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { url } = await serve(join(BUILT, "site"), Number(process.argv[2] ?? 8000));
  console.log(`The page is at ${url}`);
}
