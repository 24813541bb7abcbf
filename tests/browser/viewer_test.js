// Uses the viewer's page in Chromium, with the mouse.
import assert from "node:assert/strict";
import { test } from "node:test";

import { clickAt, figure, lookAt, openViewer, pixelOf } from "./viewer_page.js";
import { sampleLevel, startViewer } from "./viewer_program.js";

/** On open ground in the sample level, in a straight line that is 12 long. */
const START = [22, 0, 38];
const MIDDLE = [28, 0, 38];
const GOAL = [34, 0, 38];
const ASIDE = [40, 0, 33];

test("a path, an obstacle and another regions plugin each take effect", async (t) => {
  const address = await startViewer(t, sampleLevel);
  const { page, problems } = await openViewer(t, address);
  const bare = await lookAt(page, MIDDLE);

  await clickAt(page, START);
  await clickAt(page, GOAL);
  const straight = await figure(page, "Length");
  assert.ok(Math.abs(straight - 12) < 0.3, `the straight path is ${straight} long`);
  assert.notDeepEqual(await lookAt(page, MIDDLE), bare);

  await page.getByLabel("Second planner").selectOption("dijkstra");
  assert.ok((await figure(page, "Nodes expanded", 1)) > (await figure(page, "Nodes expanded", 0)));

  await page.getByLabel("Crate").check();
  await clickAt(page, MIDDLE);
  assert.ok((await figure(page, "Length")) > straight + 0.2);

  const polygons = await figure(page, "Polygons");
  await page.getByLabel("regions.use").selectOption("monotone");
  await page.getByRole("button", { name: "Bake again" }).click();
  assert.notEqual(await figure(page, "Polygons"), polygons);
  assert.ok((await figure(page, "Length")) > straight + 0.2, "the obstacle outlives the bake");

  await page.mouse.move(...(await pixelOf(page, [28, 1, 38])));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, ASIDE)));
  await page.mouse.up();
  assert.ok(Math.abs((await figure(page, "Length")) - straight) < 0.1, "it was dragged away");
  await clickAt(page, ASIDE, "right");
  assert.equal(await page.locator("#obstacles li").count(), 0);

  for (const [stage, step] of [
    ["Voxels", "voxelizer/conservative"],
    ["Distance field", "distance-field"],
    ["Regions", "regions/monotone"],
  ]) {
    const before = await lookAt(page, MIDDLE);
    await page.getByRole("radio", { name: stage, exact: true }).check();
    assert.notDeepEqual(await lookAt(page, MIDDLE), before);
    assert.ok(await page.getByRole("radio", { name: step, exact: true }).isChecked());
  }
  assert.deepEqual(problems, []);
});

test("names stay text", async (t) => {
  const name = "<u>mud</u>";
  const address = await startViewer(t, sampleLevel, "--set", `areas."${name}"=["terrace", "${name}"]`);
  const { page, problems } = await openViewer(t, address);
  await page.getByRole("radio", { name: "Area" }).check();
  assert.ok((await page.locator("#legend").innerText()).includes(name));
  assert.ok((await page.locator("#warnings").innerText()).includes(name));
  assert.equal(await page.locator("u").count(), 0);
  assert.deepEqual(problems, []);
});
