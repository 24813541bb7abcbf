// A start, a goal, and what up to two planners find between them.
import * as THREE from "three";
import { byId, inputById, make, numberText, pointText, showFacts } from "./dom.js";
import { colours } from "./palette.js";
import { flatten, lines, order, refill, spots, stretchesOf } from "./shapes.js";

/** @import { Instance, Path, Point, State } from "./api.js" */
/** @import { Space } from "./space.js" */

/** Choices of planner that no plugin can be called. */
const CONFIGURED = " configured";
const NONE = " none";

/** More expanded nodes than this would hide the mesh. */
const MOST_LARGE_SPOTS = 2000;

/** An end that moved less than this shows as 0.00, and is where it was put. */
const LEAST_MOVE = 0.005;

const ENDS = /** @type {const} */ ([["start", "Start"], ["goal", "Goal"]]);

/** @typedef {{start?: Point, goal?: Point}} Ends */
/** @typedef {{ends: Ends, paths: (Path | Error | undefined)[]}} Answers One for each planner's card. */

/** @type {Record<string, string>} */
const FAILURES = {
  unreachable: "the goal is cut off",
  off_mesh: "an end is off the mesh",
  over_budget: "the search gave up",
};

/** @type {(path: Path) => [string, string][]} */
function factsOf({ status, length, ground_length: ground, cost, expanded }) {
  if (status !== "ok") return [["No path", FAILURES[status] ?? status]];
  /** @type {[string, string][]} */
  const facts = [
    ["Length", numberText(length, 2)],
    ["Seen from above", numberText(ground, 2)],
    ["Nodes expanded", numberText(expanded)],
  ];
  if (Math.abs(cost - length) > 0.005) facts.splice(2, 0, ["Cost", numberText(cost, 2)]);
  return facts;
}

/** One planner's card, and its drawing. The first is wider, so both show where they agree. */
class Route {
  group = new THREE.Group();
  planner = make("select");
  facts = make("dl", { className: "facts" });

  /** @param {0 | 1} index */
  constructor(index) {
    this.index = index;
    this.planner.ariaLabel = ["First planner", "Second planner"][index];
    const card = make("div", { className: "route" }, this.planner, this.facts);
    card.style.color = colours.routes[index].getStyle();
    byId("routes").append(card);
  }

  /**
   * @param {Path | Error | undefined} path
   * @param {Space} space
   */
  show(path, space) {
    if (!path || path instanceof Error) {
      showFacts(this.facts, path ? [["Failed", path.message]] : []);
      return refill(this.group);
    }
    showFacts(this.facts, factsOf(path));
    const color = colours.routes[this.index];
    const clippingPlanes = space.overlayCut;
    const ends = flatten(stretchesOf(path.points.map((point) => space.fromLevel(point))));
    const trace = (path.trace ?? []).map((point) => space.fromLevel(point));
    const width = [6.5, 3][this.index];
    const spot =
      trace.length > MOST_LARGE_SPOTS
        ? { width: 2, rim: color.getStyle(), opacity: 0.8 }
        : { width: [8, 5.5][this.index], rim: "#10141a" };
    const inFront = { clippingPlanes, polygonOffset: true, polygonOffsetUnits: -64 };
    refill(
      this.group,
      spots(trace, { ...spot, color, order: order.trace + this.index, clippingPlanes }),
      lines(ends, { color, width: 2, order: order.trace, depthTest: false, opacity: 0.55 }),
      lines(ends, { color: colours.wall, width: width + 2, order: order.route, ...inFront }),
      lines(ends, { color, width, order: order.route + 1 + this.index, ...inFront }),
    );
  }
}

export class Routes {
  group = new THREE.Group();
  /** @type {Ends} */
  ends = {};

  #space;
  #onChange;
  #routes = [new Route(0), new Route(1)];
  #markers = new THREE.Group();
  #moves = new THREE.Group();

  /**
   * @param {Space} space
   * @param {() => void} onChange
   */
  constructor(space, onChange) {
    this.#space = space;
    this.#onChange = onChange;
    this.group.add(this.#markers, this.#moves, ...this.#routes.map((route) => route.group));
    space.overlay.add(this.group);
    byId("routes").onchange = byId("show-trace").onchange = onChange;
    byId("clear-path").onclick = () => this.setEnds({});
  }

  /** @param {State} state */
  adopt({ sections, kind }) {
    const stage = sections.find(({ name }) => name === "planner");
    const inConfig = kind === "mesh" ? "The mesh's own planner" : `${stage?.controls[0].value} (as baked)`;
    const firstChoices = [new Option(inConfig, CONFIGURED), new Option("Compare with…", NONE)];
    for (const { planner, index } of this.#routes) {
      const before = planner.value;
      const options = (stage?.plugins ?? []).map(({ name, summary }) =>
        make("option", { value: name, title: summary }, name),
      );
      planner.replaceChildren(firstChoices[index], ...options);
      planner.value = before;
      if (planner.selectedIndex < 0) planner.selectedIndex = 0;
    }
    this.show({ ends: {}, paths: [] }); // they were found on the old mesh
    this.setEnds(this.ends);
  }

  /** @param {Ends} ends */
  setEnds(ends) {
    this.ends = ends;
    const look = { width: 24, rim: "#ffffff", order: order.marker, depthTest: false };
    /** @type {[string, string][]} */
    const facts = [];
    const markers = [];
    for (const [end, name] of ENDS) {
      const point = ends[end];
      if (!point) continue;
      facts.push([name, pointText(point)]);
      markers.push(spots([this.#space.fromLevel(point)], { ...look, color: colours[end], letter: name[0] }));
    }
    refill(this.#markers, ...markers);
    showFacts(byId("ends"), facts);
    this.#space.redraw();
    this.#onChange();
  }

  /** @param {MouseEvent} event The end whose marker is under the pointer, if any. */
  endAt({ clientX, clientY }) {
    return /** @type {const} */ (["goal", "start"]).find((end) => {
      const point = this.ends[end];
      if (!point || !this.group.visible) return false;
      const { x, y } = this.#space.onScreen(point);
      return Math.hypot(x - clientX, y - clientY) < 13;
    });
  }

  /** @type {(instance: Instance) => Promise<Answers>} */
  async search(instance) {
    const { ends } = this;
    const { start: from, goal: to } = ends;
    const trace = inputById("show-trace").checked;
    const searches = this.#routes.map(({ planner: { value: choice } }) => {
      if (!from || !to || choice === NONE) return undefined;
      const planner = choice === CONFIGURED ? undefined : choice;
      return instance.findPath({ from, to, planner, trace }).catch((/** @type {Error} */ failure) => failure);
    });
    return { ends, paths: await Promise.all(searches) };
  }

  /** @param {Answers} answers */
  show({ ends, paths }) {
    for (const route of this.#routes) route.show(paths[route.index], this.#space);
    const found = /** @type {Path[]} */ (paths.filter((path) => path && !(path instanceof Error)));
    this.#showMoves(ends, found.at(0));
    this.#space.redraw();
  }

  /**
   * Says how far each end had to move to the mesh, and joins it to where the path really ends.
   * @param {Ends} ends
   * @param {Path | undefined} path
   */
  #showMoves(ends, path) {
    /** @type {[string, string][]} */
    const facts = [];
    /** @type {THREE.Object3D[]} */
    const drawn = [];
    ENDS.forEach(([end, name], i) => {
      const [put, distance, reached] = [ends[end], path?.snapped[i], path?.points.at(-i)];
      if (distance === null) facts.push([`${name} is`, "off the mesh"]);
      if (!put || !distance || distance < LEAST_MOVE) return;
      facts.push([`${name} moved`, numberText(distance, 2)]);
      if (!reached) return;
      const [from, to] = [put, reached].map((point) => this.#space.fromLevel(point));
      const look = { color: colours[end], depthTest: false };
      drawn.push(
        lines(flatten([from, to]), { ...look, color: colours.outline, width: 5, order: order.marker - 3 }),
        lines(flatten([from, to]), { ...look, width: 2.5, order: order.marker - 2 }),
        spots([to], { ...look, width: 13, rim: "#ffffff", order: order.marker - 1 }),
      );
    });
    showFacts(byId("moves"), facts);
    refill(this.#moves, ...drawn);
  }
}
