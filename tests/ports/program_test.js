// The program of another platform, as a user runs it: `node program_test.js EMULATOR... PROGRAM`.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

const [emulator, ...command] = process.argv.slice(2);
const isWindows = command.at(-1).endsWith(".exe");
const root = new URL("../../", import.meta.url).pathname;
const plugins = path.join(command.at(-1), "../../tests/plugins");
const crasher = `crasher.${isWindows ? "dll" : "so"}`;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "navkiln-тест 町-"));
after(() => fs.rmSync(folder, { recursive: true, force: true }));
const at = (name) => path.join(folder, name);
fs.copyFileSync(path.join(root, "configs/sample.obj"), at("château 🏰.obj"));
fs.cpSync(plugins, at("плагины"), { recursive: true });

function navkiln(...words) {
  return spawnSync(emulator, [...command, ...words], { cwd: folder, encoding: "utf8", timeout: 120_000 });
}

function json(...words) {
  const { status, stdout, stderr } = navkiln(...words, "--json");
  assert.equal(status, 0, stderr);
  assert.ok(!stdout.includes("\r"));
  return JSON.parse(stdout);
}

test("it bakes, finds a path and draws it, in files whose names are not ASCII", () => {
  json("bake", "château 🏰.obj", "-o", "城.navkiln");
  assert.equal(json("path", "城.navkiln", "--from", "38,0,36", "--to", "41,13.4,15", "-o", "путь.png").status, "ok");
  assert.equal(fs.readFileSync(at("путь.png"), "latin1").slice(1, 4), "PNG");
  assert.match(navkiln("info", "нет.navkiln").stderr, /нет.navkiln: cannot read .*: there is no such file/);
  assert.equal(navkiln("export", "城.navkiln", "-o", "château 🏰.obj").status, 2);
  assert.deepEqual(fs.readdirSync(folder).filter((name) => name.endsWith(".tmp")), []);
});

test("a bake takes the tiles of the file that it replaces", () => {
  const { tiles } = json("bake", "château 🏰.obj", "-o", "reused.navkiln");
  assert.deepEqual(json("bake", "château 🏰.obj", "-o", "reused.navkiln", "--reuse", "reused.navkiln").tiles, { baked: 0, reused: tiles.baked });
});

test("it loads a plugin that was built apart, and tells its failures from the input's", () => {
  const bake = (act) => navkiln("bake", "château 🏰.obj", "-o", "a.navkiln", "--plugin-dir", "плагины",
    "--set", "passes.use=crasher", "--set", `passes.crasher.act=${act}`);
  for (const [act, status, message] of [
    ["warn", 0, /the crasher was here/], ["refuse", 2, /not to my taste/], ["throw", 3, /passes\/crasher failed: no luck/], ["crash", 3, /crashed/],
  ]) {
    const result = bake(act);
    assert.match(result.stderr, message);
    assert.equal(result.status, status);
  }
  fs.writeFileSync(at(crasher), "no library");
  assert.match(navkiln("bake", "château 🏰.obj", "-o", "a.navkiln", "--set", `passes.use=${crasher}`).stderr, /cannot be loaded as a plugin/);
});

// QEMU cannot start a child process for another processor.
test("a study runs in child processes, and outlives one that crashes", { skip: !isWindows }, () => {
  fs.writeFileSync(at("étude.toml"), `levels = ["ch*.obj"]
    repeats = 1
    queries = { count = 20, seed = 1 }
    base = { passes.use = ["crasher"] }
    matrix = { "passes.crasher.act" = ["warn", "crash"] }`);
  const { stderr } = navkiln("compare", "étude.toml", "-o", "résultats", "--plugin-dir", "плагины");
  assert.ok(fs.existsSync(at("résultats/report.html")), stderr);
  const rows = fs.readFileSync(at("résultats/results.csv"), "utf8");
  assert.match(rows, /château 🏰.*warn.*,ok,/);
  assert.match(rows, /château 🏰.*crash.*,crashed,/);
});

test("it serves paths, on a port that no second server can take", { timeout: 60_000 }, async (context) => {
  fs.copyFileSync(path.join(root, "tests/ports/sample.navkiln"), at("town.navkiln"));
  const server = spawn(emulator, [...command, "serve", "town.navkiln", "--port", "0", "--json"], { cwd: folder });
  context.after(() => server.kill("SIGKILL"));
  const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
  const reply = await fetch(new URL("/v1/maps/town/path", url), { method: "POST", body: '{"from": [38, 0, 36], "to": [41, 13.4, 15]}' });
  assert.equal((await reply.json()).status, "ok");
  assert.equal(navkiln("serve", "town.navkiln", "--port", new URL(url).port).status, 2);
});
