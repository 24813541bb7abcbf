// The level changes under the viewer: it is saved in an editor, or gets a plank.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import {
  assertNear, bakeWith, choose, clickAt, errorOn, fact, field, figure, openViewer, pixelOf, settled,
} from "./viewer_page.js";
import { objOf, rosMap, scratchFile, startViewer } from "./viewer_program.js";

const BANKS = objOf([0, 0, 40, 12, 0], [46, 0, 58, 12, 0]);
const BRIDGE = objOf([39, 4, 47, 8, 0]);
const [START, GOAL] = [[30, 0, 6], [52, 0, 6]];

/** @param {import("playwright-core").Page} page */
async function findNoPathAcross(page) {
  await clickAt(page, START);
  await clickAt(page, GOAL);
  assert.equal(await fact(page, "No path").innerText(), "the goal is cut off");
}

test("a path takes a plank that is laid across a gap, until it is removed", async (t) => {
  const { page, problems } = await openViewer(t, await startViewer(t, scratchFile(t, "banks.obj", BANKS)));
  await findNoPathAcross(page);
  await choose(page, "Plank");
  await clickAt(page, [20, 0, 2]);
  await page.keyboard.press("Escape");
  await clickAt(page, [38, 0, 6]);
  assert.match(await page.locator("#hint").innerText(), /where the plank ends/);
  await clickAt(page, [48, 0, 6]);
  assertNear(await figure(page, "Length"), 22, 0.4);
  assert.equal(await figure(page, "Islands"), 1);

  await bakeWith(page, { "agent.radius": "0.4" });
  assertNear(await figure(page, "Length"), 22, 0.4);
  await choose(page, "Path");
  await clickAt(page, [43, 0, 6]);
  assertNear(await figure(page, "Length"), 13, 0.4);
  await clickAt(page, GOAL);
  await clickAt(page, [43, 0, 6], "right");
  assert.equal(await fact(page, "No path").innerText(), "the goal is cut off");
  assert.deepEqual(problems, []);
});

test("a 2D map takes no planks", async (t) => {
  const { page } = await openViewer(t, await startViewer(t, rosMap(t, 0.5)));
  assert.equal(await page.getByText("Plank").isVisible(), false);
});

test("a saved level is shown, with only its changed tiles baked again", async (t) => {
  const level = scratchFile(t, "banks.obj", BANKS);
  const { page } = await openViewer(t, await startViewer(t, level, "--set", "grid.tile=32"));
  await bakeWith(page, { "agent.radius": "0.4" });
  await findNoPathAcross(page);
  const pixel = await pixelOf(page, GOAL);

  writeFileSync(level, BANKS + BRIDGE + objOf([58, 0, 64, 12, 0]));
  const notice = await page.getByText("This is what was saved").innerText();
  const [baked, all] = (notice.match(/\d+/g) ?? []).map(Number);
  assert.ok(baked > 0 && baked < all, notice);
  assertNear(await figure(page, "Length"), 22, 0.4);
  assert.equal(await field(page, "agent.radius").inputValue(), "0.4");
  assert.deepEqual(await pixelOf(page, GOAL), pixel, "the camera has not moved");

  writeFileSync(level, `${BANKS}f 1 2 999\n`);
  await page.locator("#error").waitFor();
  assert.match(await errorOn(page), /banks\.obj/);
  assertNear(await figure(page, "Length"), 22, 0.4);

  writeFileSync(level, BANKS);
  await fact(page, "No path").waitFor();
  await settled(page);
  assert.equal(await errorOn(page), "");
});
