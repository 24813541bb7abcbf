// The viewer's settings, and baking again.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { navkiln, scratchFolder } from "./browser.js";
import {
  assertNear, bakeWith, choose, downloadedToml, errorOn, fact, field, figure, openViewer, pixelOf, settled,
} from "./viewer_page.js";
import { objOf, runViewer, scratchFile, startViewer } from "./viewer_program.js";

const HALL = objOf([0, 0, 20, 12, 0]);

/** @type {(t: import("node:test").TestContext, library: string) => string[]} */
function withPlugin(t, library) {
  const dir = scratchFolder(t);
  copyFileSync(join(navkiln, "../../tests", library), join(dir, library.split("/")[1]));
  return ["--plugin-dir", dir];
}

test("what is no number is refused, and nothing is baked", async (t) => {
  const { page, problems } = await openViewer(t, await startViewer(t, scratchFile(t, "hall.obj", HALL)));
  const area = await figure(page, "Area");
  await bakeWith(page, { "agent.radius": "1" });
  const smaller = await figure(page, "Area");
  assert.ok(smaller < area);

  for (const [key, text] of [
    ["agent.radius", "0.7-"],
    ["agent.radius", "0,7"],
    ["agent.radius", "1e999"],
    ["grid.tile", "64.5"],
    ["passes.islands.keep", "4,0,"],
  ]) {
    await field(page, key).clear();
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
    assert.equal(await figure(page, "Area"), smaller);
    assert.ok((await errorOn(page)).startsWith(`${key}: "${text}" is not`), await errorOn(page));
    assert.equal(await field(page, key).getAttribute("aria-invalid"), "true");
    await field(page, key).clear();
  }
  await bakeWith(page);
  assert.equal(await errorOn(page), "");
  assert.equal(await figure(page, "Area"), area, "an empty field goes back to the command line");
  assert.equal(await field(page, "agent.radius").inputValue(), "0.5");
  assert.deepEqual(problems, []);
});

test("during a bake one can type, find paths and cancel", async (t) => {
  // The pass writes to this pipe, and so waits until the test reads it.
  const gate = join(scratchFolder(t), "gate");
  execFileSync("mkfifo", [gate]);
  const words = [...withPlugin(t, "troublemakers/trouble.so"), "--set", `passes.trouble.pid_file=${gate}`];
  const { address, stop } = await runViewer(t, scratchFile(t, "hall.obj", HALL), "--threads", "1", ...words);
  const { page, problems } = await openViewer(t, address);
  const area = await figure(page, "Area");
  const radius = field(page, "agent.radius");
  const cancel = page.getByRole("button", { name: "Cancel" });
  /** @param {(job: {done: number, total: number}) => boolean} isFarEnough */
  const untilJob = (isFarEnough) =>
    page.waitForResponse(async (reply) => {
      const { job } = reply.url().endsWith("/status") ? await reply.json() : { job: null };
      return job !== null && job.total > 0 && isFarEnough(job);
    });

  await page.getByLabel("trouble", { exact: true }).check();
  await radius.fill("1");
  await radius.press("Enter");
  await field(page, "agent.climb").fill("0.3");
  await radius.fill("1.");
  await radius.press("Home");
  await readFile(gate);
  const smaller = await figure(page, "Area");
  assert.ok(smaller < area);
  await page.keyboard.type("+");
  assert.equal(await radius.inputValue(), "+1.", "the text, the focus and the caret stay");
  assert.equal(await field(page, "agent.climb").inputValue(), "0.3");
  assert.match(await page.locator("#bake").getAttribute("class") ?? "", /pending/);

  // In a pass, which does not look for a cancellation.
  await radius.fill("2");
  await radius.press("Enter");
  await untilJob(({ done, total }) => done === total);
  await cancel.click();
  assert.equal(await figure(page, "Area"), smaller);
  assert.equal(await radius.inputValue(), "2");
  await page.getByLabel("trouble", { exact: true }).uncheck();
  await bakeWith(page, { "agent.radius": "" });
  assert.equal(await figure(page, "Area"), area, "the next bake does not wait for it");
  await readFile(gate);

  // Among tiles, of which there are too many for one thread to get through.
  await field(page, "grid.cell").fill("0.0005");
  await field(page, "agent.radius").fill("0.001");
  await page.keyboard.press("Enter");
  await untilJob(({ done, total }) => done < total);
  for (const x of [4, 16]) await page.mouse.click(...(await pixelOf(page, [x, 0, 6])));
  assertNear(Number(await fact(page, "Length").innerText()), 12);
  await cancel.click();
  await settled(page);
  assert.equal(await errorOn(page), "");
  assert.equal(await cancel.isVisible(), false);
  assert.match(await downloadedToml(page), /cell = 0\.25/);
  assert.deepEqual(problems, []);
  assert.deepEqual(await stop(), [0, null], "it ends once no bake is running");
});

test("baking again keeps the step on show", async (t) => {
  const { page, problems } = await openViewer(t, await startViewer(t, scratchFile(t, "hall.obj", HALL)));
  const step = () => page.locator("#steps label:has(:checked)").innerText();
  await choose(page, "Voxels");
  await choose(page, "filters/ledges");
  await page.getByLabel("steps", { exact: true }).uncheck();
  await bakeWith(page);
  assert.equal(await step(), "filters/ledges", "though it is now an earlier one");

  await choose(page, "Polygons");
  await choose(page, "partition/ear-clipping");
  await page.getByLabel("partition.use").selectOption("ratio-split");
  await bakeWith(page);
  assert.equal(await step(), "partition/ratio-split");
  assert.deepEqual(problems, []);
});

test("an error goes with the plugin that caused it", async (t) => {
  const level = scratchFile(t, "hall.obj", HALL);
  const { page } = await openViewer(t, await startViewer(t, level, ...withPlugin(t, "fixtures/fixture.so")));
  await bakeWith(page, { "regions.watershed.merge_area": "-5" });
  assert.match(await errorOn(page), /merge_area/);
  await page.getByLabel("regions.use").selectOption("monotone");
  assert.equal(await errorOn(page), "");

  await page.getByLabel("fixture", { exact: true }).check();
  await field(page, "filters.fixture.fault").selectOption("throw");
  await bakeWith(page);
  assert.match(await errorOn(page), /as it was told/);
  await page.getByLabel("fixture", { exact: true }).uncheck();
  await bakeWith(page);
  assert.equal(await errorOn(page), "");
  assert.match(await downloadedToml(page), /use = "monotone"/);

  await page.getByLabel("regions.use").selectOption("watershed");
  assert.equal(await field(page, "regions.watershed.merge_area").inputValue(), "-5");
});
