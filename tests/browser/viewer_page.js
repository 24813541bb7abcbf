// Working the viewer's page as a user does, in a laptop's window.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { openPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const SOFTWARE_GL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** @param {Page} page Waits until the server has answered all that the page has asked. */
export const settled = (page) => page.waitForSelector('body[aria-busy="false"]');

/**
 * @param {import("node:test").TestContext} test
 * @param {string} address
 * @param {Page} [beside] A tab of the same browser.
 */
export async function openViewer(test, address, beside) {
  const opened = await openPage(test, address, { args: SOFTWARE_GL, viewport: { width: 1280, height: 720 }, beside });
  await settled(opened.page);
  return opened;
}

/** @type {(page: Page, point: number[]) => Promise<[number, number]>} */
export function pixelOf(page, point) {
  return page.evaluate(async (inLevel) => {
    const { app } = await import(new URL("main.js", location.href).href);
    const { x, y } = app.space.onScreen(inLevel);
    return /** @type {[number, number]} */ ([x, y]);
  }, point);
}

/** @type {(page: Page, point: number[], button?: "right") => Promise<void>} */
export async function clickAt(page, point, button) {
  await page.mouse.click(...(await pixelOf(page, point)), { button });
  await settled(page);
}

/** @type {(page: Page, from: number[], to: number[], steps?: number) => Promise<void>} */
export async function drag(page, from, to, steps = 1) {
  await page.mouse.move(...(await pixelOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, to)), { steps });
  await page.mouse.up();
  await settled(page);
}

/** @type {(page: Page, name: string) => Promise<void>} A tool, a colouring, a stage or a step. */
export async function choose(page, name) {
  await page.getByRole("radio", { name, exact: true }).check();
  await settled(page);
}

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
export const fact = (page, name) => page.locator(`dt:text-is("${name}") + dd`);

/** @type {(page: Page, name: string, nth?: number) => Promise<number>} */
export async function figure(page, name, nth = 0) {
  await settled(page);
  return Number((await fact(page, name).nth(nth).innerText()).replaceAll(",", ""));
}

/** @type {(page: Page, key: string) => import("playwright-core").Locator} */
export const field = (page, key) => page.locator(`[id="${key}"]`);

/** @type {(page: Page, settings?: Record<string, string>) => Promise<void>} */
export async function bakeWith(page, settings = {}) {
  for (const [key, text] of Object.entries(settings)) await field(page, key).fill(text);
  await page.getByRole("button", { name: "Bake again" }).click();
  await settled(page);
}

/** @param {Page} page */
export async function downloadedToml(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Get TOML").click()]);
  return readFileSync(await download.path(), "utf8");
}

/** @param {Page} page Empty if none is on show. */
export const errorOn = async (page) => ((await page.locator("#error").isVisible()) ? page.locator("#error-text").innerText() : "");

/** @type {(page: Page, point: number[]) => Promise<Buffer>} What is drawn round a point. */
export async function lookAt(page, point) {
  await settled(page);
  const [x, y] = await pixelOf(page, point);
  return page.screenshot({ clip: { x: x - 15, y: y - 15, width: 30, height: 30 } });
}

/** @type {(value: number, wanted: number, slack?: number) => void} */
export function assertNear(value, wanted, slack = 0.2) {
  assert.ok(Math.abs(value - wanted) <= slack, `${value} is not within ${slack} of ${wanted}`);
}
