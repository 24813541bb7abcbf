// Keeps the picture, the panels and the server in step.
import { bake, getLevel, getMesh, Instance } from "./api.js";
import { byId, chosenIn, inputById, make, numberText, showError, showFacts, showLegend } from "./dom.js";
import { LevelLayer } from "./level_layer.js";
import { MeshLayer } from "./mesh_layer.js";
import { Obstacles } from "./obstacles.js";
import { distinctColour } from "./palette.js";
import { Routes } from "./routes.js";
import { Settings } from "./settings.js";
import { Space } from "./space.js";
import { Stepper } from "./stages.js";
import { schedule } from "./tasks.js";

/** @import { State } from "./api.js" */
/** @import { Legend } from "./dom.js" */

/** @param {State} state All that decides where a point of the file ends up. */
function placementOf({ sections }) {
  const input = sections.find(({ name }) => name === "input")?.controls ?? [];
  const placing = input.filter(({ name }) => ["up", "scale", "mirror"].includes(name));
  return placing.map(({ value }) => value).join();
}

/** @param {State} state */
function showSummary({ file, kind, mesh, bake_ms: milliseconds, warnings }) {
  document.title = `${file} · navkiln`;
  byId("file").textContent = file;
  byId("download").setAttribute("download", `${file.replace(/\.[^.]*$/, "")}.toml`);
  /** @type {[string, string][]} */
  const facts = [];
  if (mesh) {
    facts.push(["Polygons", numberText(mesh.polygons)], ["Islands", numberText(mesh.islands)]);
    facts.push(["Area", numberText(mesh.area, 1)]);
    if (kind !== "mesh") facts.push(["Baked in", `${numberText(milliseconds)} ms`]);
  }
  showFacts(byId("summary"), facts);
  byId("warnings").hidden = warnings.length === 0;
  byId("warnings").replaceChildren(make("h2", {}, "Warnings"), ...warnings.map((text) => make("p", {}, text)));
}

export class App {
  settings = new Settings();
  #instance;
  /** The edits, as JSON, that the mesh on show has. */
  #editsShown = "[]";

  /** @param {State} state */
  constructor(state) {
    const finished = state.kind === "mesh";
    document.body.classList.toggle("finished", finished);
    byId("settings").hidden = byId("level-row").hidden = finished;

    this.state = state;
    this.#instance = new Instance(state.map);
    this.space = new Space(/** @type {HTMLCanvasElement} */ (byId("canvas")));
    this.level = new LevelLayer(this.space);
    this.mesh = new MeshLayer(this.space);
    this.routes = new Routes(this.space, () => schedule(this.#update));
    this.obstacles = new Obstacles(this.space, () => schedule(this.#update));
    this.stepper = new Stepper(this.space, () => this.showView());
    schedule(() => this.#adopt(state, true));
  }

  /** Paths and obstacles belong to the finished mesh, not to a step on the way. */
  get isEditable() {
    return this.state.mesh !== null && !this.stepper.shown;
  }

  /** @param {State["changes"]} changes If it fails, all stays as it was. */
  bake(changes) {
    schedule(async () => {
      const state = await bake(changes).catch((failure) => {
        throw new Error(failure.message.replace(/^--set .*?: /, ""));
      });
      const moved = placementOf(state) !== placementOf(this.state);
      if (moved) {
        this.obstacles.clear();
        this.routes.setEnds({});
      }
      await this.#adopt(state, moved || state.origin.join() !== this.state.origin.join());
    });
  }

  /** Applies the choices of the View panel, and of the stage. */
  showView() {
    const { shown } = this.stepper;
    this.level.setLook(shown?.look === "spans" ? "hidden" : chosenIn("level-look"));
    for (const { group } of [this.mesh, this.routes, this.obstacles]) group.visible = !shown;
    byId("tool").hidden = !this.isEditable;

    const byArea = chosenIn("colouring") === "area" ? (this.state.mesh?.area_names ?? []) : [];
    /** @type {Legend} */
    const areas = byArea.map((name, area) => [name, distinctColour(area)]);
    showLegend(shown?.legend ?? areas);
    this.showHint();
  }

  showHint() {
    const { start, goal } = this.routes.ends;
    let hint = "Drag either end, or click a new goal. Shift-click sets the start.";
    if (!goal) hint = `Click the mesh to set the ${start ? "goal" : "start"}.`;
    if (chosenIn("tool") !== "path") hint = "Click to drop one, drag to move it, and right-click to remove it.";
    byId("hint").textContent = this.isEditable ? hint : "";
  }

  showCut() {
    const { valueAsNumber: height, max } = inputById("cut");
    const isOff = height >= Number(max);
    this.space.cutAt(isOff ? 1e30 : height);
    byId("cut-value").textContent = isOff ? "off" : numberText(height + this.state.origin[1], 1);
  }

  /**
   * @param {State} state
   * @param {boolean} isNewPlace
   */
  async #adopt(state, isNewPlace) {
    const level = await getLevel();
    this.state = state;
    showSummary(state);
    showError(state.failure);
    this.space.adopt(state);
    this.level.show(level, state.kind === "map");
    if (isNewPlace) {
      const [low, high] = [state.low[1], state.high[1]];
      const max = String(Math.ceil(high + 0.01));
      Object.assign(inputById("cut"), { min: String(low), max, value: max, disabled: low === high });
      this.showCut();
      this.space.fit("oblique");
    }
    if (state.mesh) this.mesh.setUncut((this.mesh.data = await getMesh([])));
    this.#editsShown = "[]";
    this.mesh.draw(chosenIn("colouring"));
    for (const part of [this.settings, this.routes, this.obstacles, this.stepper]) part.adopt(state);
  }

  #update = async () => {
    this.showHint();
    if (!this.state.mesh) return;
    const { edits } = this.obstacles;
    await this.#instance.match(edits);
    await this.routes.search(this.#instance);
    if (JSON.stringify(edits) === this.#editsShown) return;
    this.mesh.data = await getMesh(edits);
    this.#editsShown = JSON.stringify(edits);
    this.mesh.draw(chosenIn("colouring"));
  };
}
