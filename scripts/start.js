// Builds the page and serves it on this computer only.
import "./build.js";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { root, stop } from "./run.js";

const server = createServer((request, response) => {
  if (request.url?.split("?")[0] !== "/") return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" });
  response.end(readFileSync(join(root, "dist/index.html")));
});

server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  // Port 0 asks the system for a free one.
  if (error.code === "EADDRINUSE") server.listen(0, "127.0.0.1");
  else stop(error.message);
});
server.on("listening", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Restrata is at http://localhost:${port}/ (Ctrl+C stops it).`);
});
server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1");
