// A tab stays true to the server when another tab bakes, and when the server is restarted.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  assertNear, bakeWith, choose, clickAt, downloadedToml, drag, errorOn, fact, field, figure, lookAt, openViewer, settled,
} from "./viewer_page.js";
import { objOf, runViewer, scratchFile, startViewer } from "./viewer_program.js";

const HALL = objOf([0, 0, 20, 12, 0]);
const [START, MIDDLE, GOAL] = [[4, 0, 6], [10, 0, 6], [16, 0, 6]];

/** @param {import("playwright-core").Page} page Gives the length of the way round it. */
async function dropCrateOnPath(page) {
  await clickAt(page, START);
  await clickAt(page, GOAL);
  await choose(page, "Crate");
  await clickAt(page, MIDDLE);
  const length = await figure(page, "Length");
  assert.ok(length > 12.3);
  return length;
}

test("a tab follows another's bake, and never mixes the two", async (t) => {
  const address = await startViewer(t, scratchFile(t, "hall.obj", HALL));
  const { page, problems } = await openViewer(t, address);
  const { page: other } = await openViewer(t, address, page);
  const length = await dropCrateOnPath(page);
  const area = await figure(page, "Area");
  await field(page, "agent.slope").fill("30");

  await bakeWith(other, { "agent.radius": "1.5" });
  await page.getByText("Another tab baked again").waitFor();
  assert.ok((await figure(page, "Area")) < area - 40);
  assert.ok((await figure(page, "Length")) > length + 0.3, "the crate is still there, and kept farther from");
  assert.equal(await field(page, "agent.radius").inputValue(), "1.5");
  assert.equal(await field(page, "agent.slope").inputValue(), "30");
  assert.match(await downloadedToml(page), /radius = 1\.5/);
  assert.equal(await other.locator("#notice").isVisible(), false);

  // A hidden tab does not keep asking, so this one learns of the next bake only from its own query.
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await bakeWith(other, { "agent.radius": "" });
  assert.match(await downloadedToml(page), /radius = 1\.5/, "the TOML is that of the mesh on show");
  await page.getByLabel("Show expanded nodes").uncheck();
  assert.equal(await figure(page, "Length"), length);
  assert.equal(await figure(page, "Area"), area);
  assert.match(await downloadedToml(page), /radius = 0\.5/);
  assert.deepEqual(problems, []);

  await choose(page, "Outlines");
  const simplified = await lookAt(page, MIDDLE);
  await choose(page, "Voxels");
  await choose(other, "Regions");
  await choose(page, "Outlines");
  assert.deepEqual(await lookAt(page, MIDDLE), simplified, "the steps come back after the other tab's");
  assert.equal(await errorOn(page), "");
});

test("a tab carries on after a restart, with its obstacles", async (t) => {
  const level = scratchFile(t, "hall.obj", HALL);
  const first = await runViewer(t, level);
  const port = ["--port", new URL(first.address).port];
  const { page } = await openViewer(t, first.address);
  const length = await dropCrateOnPath(page);

  // Unnoticed.
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
  await first.stop();
  const second = await runViewer(t, level, ...port);
  await drag(page, GOAL, [17, 0, 6]);
  assertNear(await figure(page, "Length"), length + 1);
  assert.equal(await errorOn(page), "");
  await page.evaluate(() => Reflect.deleteProperty(document, "hidden"));

  // Noticed, with a change meanwhile.
  await second.stop();
  await page.getByText("navkiln does not answer").waitFor();
  await drag(page, [17, 0, 6], GOAL);
  const third = await runViewer(t, level, ...port);
  await page.locator("#error").waitFor({ state: "hidden" });
  assertNear(await figure(page, "Length"), length);

  // With another level, to which the obstacles do not belong.
  await third.stop();
  await runViewer(t, scratchFile(t, "yard.obj", objOf([0, 0, 30, 30, 0])), ...port);
  await page.getByRole("heading", { name: "yard.obj" }).waitFor();
  await settled(page);
  assert.equal(await fact(page, "Length").count(), 0);
  await choose(page, "Path");
  assertNear(await dropCrateOnPath(page), length);
});
