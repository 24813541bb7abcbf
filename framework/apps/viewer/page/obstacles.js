// Crates, barrels and walls that the user drops on the mesh.
import * as THREE from "three";
import { byId, inputById, make, numberText } from "./dom.js";
import { colours } from "./palette.js";
import { refill } from "./shapes.js";

/** @import { Point, State } from "./api.js" */
/** @import { Space } from "./space.js" */

/**
 * @typedef {object} Obstacle
 * @property {string} name
 * @property {string} kind "crate", "barrel" or "wall"
 * @property {Point} base
 * @property {number} size As the slider has it: each step of 1 doubles the width.
 * @property {number} turn In degrees.
 */

export class Obstacles {
  group = new THREE.Group();

  /** @type {Obstacle[]} */
  #all = [];
  /** @type {Obstacle | undefined} The one that the sliders change. */
  #chosen;
  #dropped = 0;
  #usual = { width: 1, height: 1 };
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
    byId("clear-obstacles").onclick = () => this.clear();
    byId("size").oninput = byId("turn").oninput = () => {
      if (this.#chosen) Object.assign(this.#chosen, this.#sliders());
      this.#changed();
    };
  }

  /** @param {State} state */
  adopt({ agent, cell, up, kind }) {
    const { x, z } = this.#space.bounds.getSize(new THREE.Vector3());
    const width = kind === "map" ? Math.max(2 * cell, Math.max(x, z) / 40) : agent.height;
    // The agent steps over what is no higher than its climb. The margin is for a floor's rounding.
    const low = kind === "map" ? width / 2 : agent.height;
    this.#usual = { width, height: Math.max(low, agent.climb + low / 2) };
    this.#zUp = up === "z";
    this.#changed();
  }

  /** As the server takes them. */
  get edits() {
    return this.#all.map((obstacle) => {
      const { name: add, kind, base, turn: yaw } = obstacle;
      const { width, depth, height, centre } = this.#measure(obstacle);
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

  /** @type {(kind: string, base: Point) => void} */
  drop(kind, base) {
    this.#chosen = { name: `${kind} ${++this.#dropped}`, kind, base, ...this.#sliders() };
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
    this.#changed();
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
  #solidOf(obstacle) {
    const { width, depth, height, centre } = this.#measure(obstacle);
    const geometry =
      obstacle.kind === "barrel"
        ? new THREE.CylinderGeometry(width / 2, width / 2, height)
        : new THREE.BoxGeometry(width, height, depth);
    const color = obstacle === this.#chosen ? colours.chosenObstacle : colours.obstacle;
    const look = { color, clippingPlanes: this.#space.solidsCut, side: THREE.DoubleSide };
    const solid = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial(look));
    solid.position.copy(centre);
    solid.rotation.y = THREE.MathUtils.degToRad(obstacle.turn);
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
