// A plain web server, and Chromium.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

/** All that a browser insists on. Notably, WebAssembly's is not among them. */
const MEDIA_TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".svg", "image/svg+xml"],
]);

/**
 * Serves a folder on a loopback port. The download of a file called `broken.*` breaks off.
 * @param {string} root
 */
export async function serve(root) {
  const server = createServer(async (request, response) => {
    try {
      const name = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
      const file = path.join(
        root,
        path.posix.normalize(name),
        name.endsWith("/") ? "index.html" : "",
      );
      if (path.parse(file).name === "broken") {
        response.writeHead(200, { "Content-Length": 1000 }).write("HU", () => response.destroy());
        return;
      }
      const type = MEDIA_TYPES.get(path.extname(file)) ?? "application/octet-stream";
      const contents = await readFile(file);
      response.writeHead(200, { "Content-Type": type }).end(contents);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, close: () => server.close() };
}

/** The one that `CHROMIUM` names, or else the one on the path. */
export function launchChromium() {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  const executablePath =
    process.env.CHROMIUM ?? folders.map((it) => path.join(it, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the path; name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
