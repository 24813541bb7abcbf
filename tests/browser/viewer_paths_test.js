// What the viewer shows of obstacles, ends, area types and warnings.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNear, bakeWith, choose, clickAt, drag, fact, figure, lookAt, openViewer, pixelOf } from "./viewer_page.js";
import { objOf, rosMap, scratchFile, startViewer } from "./viewer_program.js";

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, end: string) => Promise<number[]>} */
const pointOf = async (page, end) => (await fact(page, end).innerText()).split(",").map(Number);

test("every kind of obstacle blocks on a small 2D map, whatever the climb", async (t) => {
  const { page, problems } = await openViewer(t, await startViewer(t, rosMap(t, 0.1)));
  await clickAt(page, [2, 1.5, 0]);
  await clickAt(page, [8, 1.5, 0]);
  assertNear(await figure(page, "Length"), 6);
  await bakeWith(page, { "agent.radius": "0.7", "agent.climb": "1.9" });
  const area = await figure(page, "Area");
  for (const kind of ["Crate", "Barrel", "Wall"]) {
    await choose(page, kind);
    await clickAt(page, [3.5, 1.5, 0]);
    assert.ok((await figure(page, "Area")) < area - 1, kind);
    assert.ok((await figure(page, "Length")) > 6.2, kind);
    await page.keyboard.press("Delete");
    assert.equal(await figure(page, "Area"), area);
  }
  assert.deepEqual(problems, []);
});

test("on a large 2D map, what is put on a wall stands on the floor", async (t) => {
  const { page } = await openViewer(t, await startViewer(t, rosMap(t, 10)));
  const area = await figure(page, "Area");
  await page.getByLabel("Size").fill("2");
  await choose(page, "Crate");
  await clickAt(page, [500, 300, 10]);
  assert.ok((await figure(page, "Area")) < area - 1000);
});

test("the header counts the mesh as the obstacles leave it", async (t) => {
  const { page, problems } = await openViewer(t, await startViewer(t, scratchFile(t, "lane.obj", objOf([0, 0, 6, 20, 0]))));
  const counts = async () => [await figure(page, "Polygons"), await figure(page, "Islands"), await figure(page, "Area")];
  const bare = await counts();
  await choose(page, "Wall");
  await clickAt(page, [3, 0, 10]);
  const [polygons, islands, area] = await counts();
  assert.ok(polygons > bare[0]);
  assert.equal(islands, 2);
  assertNear(area, bare[2] - 1.5 * 4.75, 0.5);
  await bakeWith(page);
  assert.deepEqual(await counts(), [polygons, islands, area]);
  await page.getByLabel("Remove wall 1").click();
  assert.deepEqual(await counts(), bare);
  assert.deepEqual(problems, []);
});

test("what is dragged keeps to its storey, and follows a ramp", async (t) => {
  // Both storeys have a gap, and a ramp joins them at the back.
  const ground = [[0, 4, 24, 20, 0], [26, 4, 36, 20, 0], [0, 0, 4, 4, 0]];
  const upstairs = [[12, 0, 36, 8, 3], [12, 8, 18, 16, 3], [20, 8, 36, 16, 3]];
  const level = scratchFile(t, "storeys.obj", objOf(...ground, ...upstairs, [4, 0, 12, 4, 0, 3]));
  const { page, problems } = await openViewer(t, await startViewer(t, level));
  await clickAt(page, [2, 0, 18]);
  await clickAt(page, [6, 0, 10]);
  /** @type {(to: number[], steps: number) => Promise<void>} */
  const dragGoal = async (to, steps) => {
    await drag(page, await pointOf(page, "Goal"), to, steps);
    (await pointOf(page, "Goal")).forEach((value, axis) => assertNear(value, to[axis], 0.5));
  };
  await dragGoal([22, 0, 7], 1); // under the upper floor
  await dragGoal([25, 0, 7], 1); // where only the upper floor is under the pointer
  await dragGoal([30, 0, 7], 2);
  await dragGoal([2, 0, 2], 1);
  await dragGoal([14, 3, 2], 5); // up the ramp
  await dragGoal([19, 3, 12], 1); // where only the lower floor is
  await dragGoal([22, 3, 12], 1);

  await choose(page, "Crate");
  await clickAt(page, [6, 0, 10]);
  await drag(page, [6, 0, 10], [16, 0, 7]);
  const edits = await page.evaluate(async () => (await import(new URL("main.js", location.href).href)).app.obstacles.edits);
  assertNear(edits[0].box.centre[0], 16, 0.5);
  assertNear(edits[0].box.centre[1], 1);
  assert.deepEqual(problems, []);
});

test("an end that moves to the mesh shows how far, and where to", async (t) => {
  const level = scratchFile(t, "hall.obj", objOf([0, 0, 20, 16, 0]));
  const { page, problems } = await openViewer(t, await startViewer(t, level, "--set", "agent.radius=2", "--set", "grid.cell=0.25"));
  await clickAt(page, [10, 0, 8]);
  const onTheWay = [10, 0, 14.6];
  const bare = await lookAt(page, onTheWay);
  await clickAt(page, [14, 0, 8]);
  assert.equal(await page.locator("#moves").innerText(), "");

  await clickAt(page, [10, 0, 15.6]);
  assertNear(await figure(page, "Goal moved"), 1.7, 0.3);
  assert.equal(await fact(page, "Start moved").count(), 0);
  assert.notDeepEqual(await lookAt(page, onTheWay), bare);

  await drag(page, [10, 0, 8], [0.1, 0, 0.1]);
  assert.equal(await fact(page, "Start is").innerText(), "off the mesh");
  await page.keyboard.press("Escape");
  await figure(page, "Area");
  assert.equal(await page.locator("#moves").innerText(), "");
  assert.deepEqual(problems, []);
});

test("warnings are in sight, and an area type with tags has one colour", async (t) => {
  const mark = (/** @type {number} */ x, /** @type {string} */ rest) =>
    `[[volumes]]\nbox = {centre = [${x}, 0, 6], size = [6, 2, 8]}\n${rest}\n`;
  const idle = Array.from({ length: 12 }, (_, i) => `idle${i} = 2`).join("\n");
  const config = `[costs]\n${idle}\n${mark(4, 'area = "mud"')}${mark(12, 'area = "mud"\ntags = ["locked"]')}${mark(20, 'tags = ["locked"]')}`;
  const words = [scratchFile(t, "hall.obj", objOf([0, 0, 32, 12, 0])), "-c", scratchFile(t, "hall.toml", config)];
  const { page, problems } = await openViewer(t, await startViewer(t, ...words));
  await clickAt(page, [2, 0, 11]);
  await clickAt(page, [30, 0, 11]);
  for (const shown of [page.getByText("12 warnings"), page.locator("#warnings p").first(), fact(page, "Length")]) {
    const isUncovered = await shown.evaluate((element) => {
      const { left, right, bottom } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint((left + right) / 2, bottom - 2));
    });
    assert.ok(isUncovered, await shown.innerText());
  }

  await choose(page, "Area");
  assert.deepEqual(await page.locator("#legend span").allInnerTexts(), ["ground", "mud"]);
  const colours = await page.evaluate(async () => {
    const { app } = await import(new URL("main.js", location.href).href);
    const { array } = app.mesh.surfaces[0].geometry.attributes.color;
    return new Set(Array.from({ length: array.length / 3 }, (_, i) => array.subarray(3 * i, 3 * i + 3).join())).size;
  });
  assert.equal(colours, 2);
  await page.mouse.move(...(await pixelOf(page, [12, 0, 6])));
  assert.equal(await fact(page, "Area type").innerText(), "mud (locked)");
  assert.deepEqual(problems, []);
});
