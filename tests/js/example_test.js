import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { openPage } from "../browser/browser.js";
import { project } from "./installed.js";

const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

async function serveProject(context) {
  const server = http.createServer((request, reply) => {
    const file = path.join(project, new URL(request.url, "http://127.0.0.1").pathname);
    if (!fs.existsSync(file)) return reply.writeHead(404).end();
    reply.writeHead(200, { "Content-Type": types[path.extname(file)] }).end(fs.readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

test("the three.js example bakes, carves a crate, and walks its crowd", async (context) => {
  const origin = await serveProject(context);
  const { page, problems } = await openPage(context, `${origin}node_modules/navkiln/example/index.html`, {
    allowed: origin, args: ["--enable-unsafe-swiftshader"], viewport: { width: 960, height: 600 },
  });
  const status = page.locator("output");
  await status.filter({ hasText: "0 of 30" }).waitFor();
  const polygons = parseInt(await status.textContent());
  await page.locator("canvas").click({ position: { x: 470, y: 300 }, modifiers: ["Shift"] });
  await status.filter({ hasNotText: `${polygons} polygons` }).waitFor();
  await status.filter({ hasText: /\b[1-9] of 30/ }).waitFor();
  if (process.env.NAVKILN_SCREENSHOT) await page.screenshot({ path: process.env.NAVKILN_SCREENSHOT });
  await status.filter({ hasText: "30 of 30" }).waitFor();
  assert.deepEqual(problems, []);
});
