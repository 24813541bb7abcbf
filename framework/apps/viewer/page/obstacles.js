// Crates, barrels, walls and planks that the user drops on the mesh.
import * as THREE from "three";
import { byId, chosenIn, inputById, make, numberText } from "./dom.js";
import { colours } from "./palette.js";
import { plankBetween, trianglesOf } from "./planks.js";
import { order, refill, spots } from "./shapes.js";

/** @import { Point, State } from "./api.js" */
/** @import { Space } from "./space.js" */

/**
 * @typedef {object} Obstacle
 * @property {string} name
 * @property {string} kind "crate", "barrel", "wall" or "plank"
 * @property {Point} base
 * @property {THREE.Vector3} [reach] From a plank's base to its other end.
 * @property {number} size As the slider has it: each step of 1 doubles the width.
 * @property {number} turn In degrees.
 */

export class Obstacles {
  group = new THREE.Group();

  /** @type {Obstacle[]} */
  #all = [];
  /** @type {Obstacle | undefined} The one that the sliders change. */
  #chosen;
  /** @type {Point | undefined} Of a plank that has no end yet. */
  #start;
  #startMarker = new THREE.Group();
  #dropped = 0;
  #usual = { width: 1, height: 1 };
  #radius = 0;
  #zUp = false;
  #space;
  #onChange;

  /**
   * @param {Space} space
   * @param {() => void} onChange
   */
  constructor(space, onChange) {
    this.#space = space;
    this.#onChange = onChange;
    space.solids.add(this.group);
    space.overlay.add(this.#startMarker);
    byId("clear-obstacles").onclick = () => this.clear();
    byId("size").oninput = byId("turn").oninput = () => {
      if (this.#chosen) Object.assign(this.#chosen, this.#sliders());
      this.#changed();
    };
  }

  /** @param {State} state */
  adopt({ agent, cell, up, kind, takes_geometry: takesPlanks }) {
    const { x, z } = this.#space.bounds.getSize(new THREE.Vector3());
    const width = kind === "map" ? Math.max(2 * cell, Math.max(x, z) / 40) : agent.height;
    // The agent steps over what is no higher than its climb. The margin is for a floor's rounding.
    const low = kind === "map" ? width / 2 : agent.height;
    this.#usual = { width, height: Math.max(low, agent.climb + low / 2) };
    this.#zUp = up === "z";
    this.#radius = agent.radius;
    byId("plank-tool").hidden = !takesPlanks;
    if (!takesPlanks && chosenIn("tool") === "plank") byId("tool").querySelector("input")?.click();
    this.#changed();
  }

  /** As the server takes them. */
  get edits() {
    return this.#all.map((obstacle) => {
      const { name: add, kind, base, turn: yaw } = obstacle;
      const { width, depth, height, centre } = this.#measure(obstacle);
      if (kind === "plank") return { add, geometry: trianglesOf(this.#shapeOf(obstacle), this.#space) };
      if (kind === "barrel") return { add, cylinder: { base, radius: width / 2, height } };
      const size = this.#zUp ? [width, depth, height] : [width, height, depth];
      return { add, box: { centre: this.#space.toLevel(centre), size, yaw } };
    });
  }

  /** @type {(event: MouseEvent) => Obstacle | undefined} */
  at(event) {
    if (!this.group.visible) return undefined;
    return this.#space.pick(event, this.group.children)?.object.userData.obstacle;
  }

  get isLaying() {
    return this.#start !== undefined;
  }

  /** @param {Point} point The start of a plank, or its end. */
  layTo(point) {
    const start = this.#start;
    this.#start = start ? undefined : point;
    const reach = this.#space.fromLevel(point).sub(this.#space.fromLevel(start ?? point));
    if (start && Math.hypot(reach.x, reach.z) > 0) this.drop("plank", start, reach);
    else this.#changed();
  }

  stopLaying() {
    this.#start = undefined;
    this.#changed();
  }

  /** @type {(kind: string, base: Point, reach?: THREE.Vector3) => void} */
  drop(kind, base, reach) {
    this.#chosen = { name: `${kind} ${++this.#dropped}`, kind, base, reach, ...this.#sliders() };
    this.#all.push(this.#chosen);
    this.#changed();
  }

  /** @type {(obstacle: Obstacle, base: Point) => void} */
  move(obstacle, base) {
    obstacle.base = base;
    this.#changed();
  }

  /** @param {Obstacle} obstacle */
  choose(obstacle) {
    this.#chosen = obstacle;
    inputById("size").valueAsNumber = obstacle.size;
    inputById("turn").valueAsNumber = obstacle.turn;
    this.#draw();
  }

  remove(obstacle = this.#chosen) {
    this.#all = this.#all.filter((other) => other !== obstacle);
    this.#changed();
  }

  clear() {
    this.#all = [];
    this.stopLaying();
  }

  #sliders() {
    return { size: inputById("size").valueAsNumber, turn: inputById("turn").valueAsNumber };
  }

  /** @param {Obstacle} obstacle */
  #measure({ kind, base, size }) {
    const { height } = this.#usual;
    const side = this.#usual.width * 2 ** size;
    const [width, depth] = kind === "wall" ? [4 * side, side / 4] : [side, side];
    const centre = this.#space.fromLevel(base);
    centre.y += height / 2;
    return { width, depth, height, centre };
  }

  /** @param {Obstacle} obstacle */
  #shapeOf(obstacle) {
    const { width, depth, height, centre } = this.#measure(obstacle);
    if (obstacle.reach) {
      const from = this.#space.fromLevel(obstacle.base);
      const size = { width: width / 2 + 2 * this.#radius, thickness: height / 20 };
      return plankBetween(from, from.clone().add(obstacle.reach), size);
    }
    const shape =
      obstacle.kind === "barrel"
        ? new THREE.CylinderGeometry(width / 2, width / 2, height)
        : new THREE.BoxGeometry(width, height, depth);
    return shape.rotateY(THREE.MathUtils.degToRad(obstacle.turn)).translate(centre.x, centre.y, centre.z);
  }

  /** @param {Obstacle} obstacle */
  #solidOf(obstacle) {
    const [usual, chosen] = obstacle.reach ? [colours.plank, colours.chosenPlank] : [colours.obstacle, colours.chosenObstacle];
    const color = obstacle === this.#chosen ? chosen : usual;
    const look = { color, clippingPlanes: this.#space.solidsCut, side: THREE.DoubleSide };
    const solid = new THREE.Mesh(this.#shapeOf(obstacle), new THREE.MeshLambertMaterial(look));
    solid.userData = { obstacle };
    return solid;
  }

  /** @param {Obstacle} obstacle */
  #itemOf(obstacle) {
    const { name } = obstacle;
    const remove = { ariaLabel: `Remove ${name}`, onclick: () => this.remove(obstacle) };
    return make(
      "li",
      { className: obstacle === this.#chosen ? "chosen" : "" },
      make("button", { className: "quiet", onclick: () => this.choose(obstacle) }, name),
      make("button", { className: "quiet", ...remove }, "×"),
    );
  }

  #draw() {
    refill(this.group, ...this.#all.map((obstacle) => this.#solidOf(obstacle)));
    const pen = { color: colours.plank, width: 16, rim: "#ffffff", order: order.marker, depthTest: false };
    refill(this.#startMarker, ...(this.#start ? [spots([this.#space.fromLevel(this.#start)], pen)] : []));
    byId("obstacles").replaceChildren(...this.#all.map((obstacle) => this.#itemOf(obstacle)));
    const { size, turn } = this.#sliders();
    byId("size-value").textContent = numberText(this.#usual.width * 2 ** size, 1);
    byId("turn-value").textContent = `${turn}°`;
    this.#space.redraw();
  }

  #changed() {
    this.#draw();
    this.#onChange();
  }
}
