// Uses the viewer's page in Chromium, with the mouse.
import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage } from "./browser.js";
import { sampleLevel, startViewer } from "./viewer_program.js";

/** @typedef {import("playwright-core").Page} Page */

const SOFTWARE_GL = { args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] };

/** On open ground in the sample level, in a straight line that is 12 long. */
const START = [22, 0, 38];
const MIDDLE = [28, 0, 38];
const GOAL = [34, 0, 38];
const ASIDE = [40, 0, 33];

/** @param {Page} page Waits until the server has answered all that the page has asked. */
const settled = (page) => page.waitForSelector('body[aria-busy="false"]');

/** @type {(page: Page, point: number[]) => Promise<[number, number]>} */
function pixelOf(page, point) {
  return page.evaluate(async (inLevel) => {
    const { app } = await import(new URL("main.js", location.href).href);
    const { x, y } = app.space.onScreen(inLevel);
    return /** @type {[number, number]} */ ([x, y]);
  }, point);
}

/** @type {(page: Page, point: number[], button?: "right") => Promise<void>} */
async function clickAt(page, point, button) {
  await page.mouse.click(...(await pixelOf(page, point)), { button });
  await settled(page);
}

/** @type {(page: Page, name: string, nth?: number) => Promise<number>} */
async function figure(page, name, nth = 0) {
  await settled(page);
  const text = await page.locator(`dt:text-is("${name}") + dd`).nth(nth).innerText();
  return Number(text.replaceAll(",", ""));
}

/** @type {(page: Page, point: number[]) => Promise<Buffer>} What is drawn round a point. */
async function lookAt(page, point) {
  await settled(page);
  const [x, y] = await pixelOf(page, point);
  return page.screenshot({ clip: { x: x - 15, y: y - 15, width: 30, height: 30 } });
}

test("a path, an obstacle and another regions plugin each take effect", async (t) => {
  const address = await startViewer(t, sampleLevel);
  const { page, problems } = await openPage(t, address, SOFTWARE_GL);
  await settled(page);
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
  const { page, problems } = await openPage(t, address, SOFTWARE_GL);
  await settled(page);
  await page.getByRole("radio", { name: "Area" }).check();
  assert.ok((await page.locator("#legend").innerText()).includes(name));
  assert.ok((await page.locator("#warnings").innerText()).includes(name));
  assert.equal(await page.locator("u").count(), 0);
  assert.deepEqual(problems, []);
});
