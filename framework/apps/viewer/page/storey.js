// Keeps what is dragged on its own storey, though the pointer is over other floors too.
import * as THREE from "three";

/** @import { MeshLayer } from "./mesh_layer.js" */
/** @import { Pixel, Space } from "./space.js" */

export class Storey {
  #space;
  #floors;
  /** The agent's height, which is the least distance between floors that lie above each other. */
  #headroom;
  /** Of where it last stood on a floor. */
  #height;
  /** @type {number | undefined} Unset until it has stood on a floor. */
  #island;

  /**
   * @param {Space} space
   * @param {MeshLayer} mesh
   * @param {number} headroom
   * @param {THREE.Vector3} start
   */
  constructor(space, mesh, headroom, start) {
    this.#space = space;
    this.#floors = mesh.uncut;
    this.#headroom = headroom;
    this.#height = start.y;
    const near = this.#floorsNear(start);
    near.sort((a, b) => a.point.distanceTo(start) - b.point.distanceTo(start));
    this.#island = near.at(0)?.island;
  }

  /**
   * Where the pointer takes it. Between floors, as across a wall, it keeps its height.
   * @param {Pixel} pixel
   */
  follow(pixel) {
    const floors = this.#space
      .pickAll(pixel, this.#floors.group.children)
      .map(({ point, faceIndex }) => ({ point, island: this.#floors.islands[faceIndex ?? 0] }));
    const level = this.#space.pickAtHeight(pixel, this.#height);
    const floor =
      floors.find(({ point }) => this.#isLevelWith(point)) ??
      floors.slice(0, 1).find(({ point, island }) => this.#mayChangeTo(point, island, level));
    if (!floor) return level;
    this.#height = floor.point.y;
    this.#island = floor.island;
    return floor.point;
  }

  /** @param {THREE.Vector3} point */
  #isLevelWith({ y }) {
    return Math.abs(y - this.#height) < this.#headroom / 2;
  }

  /**
   * A quick drag up a hill changes the height too. Another storey is one to which no walk leads, or
   * one that has the present floor above or below it, or in the pointer's line.
   * @param {THREE.Vector3} point
   * @param {number} island
   * @param {THREE.Vector3 | undefined} level Under the pointer, at the present height.
   */
  #mayChangeTo(point, island, level) {
    if (this.#island === undefined || Math.abs(point.y - this.#height) < this.#headroom) return true;
    if (island !== this.#island) return false;
    const probes = [point.clone().setY(this.#height), ...(level ? [level] : [])];
    return !probes
      .flatMap((probe) => this.#floorsNear(probe))
      .some((floor) => Math.abs(floor.point.y - point.y) >= this.#headroom);
  }

  /** @param {THREE.Vector3} probe Gives each triangle's nearest point, if that is near and level. */
  #floorsNear(probe) {
    const { triangles, islands } = this.#floors;
    const triangle = new THREE.Triangle();
    const nearest = new THREE.Vector3();
    const found = [];
    for (let at = 0; at < triangles.length; at += 9) {
      triangle.a.fromArray(triangles, at);
      triangle.b.fromArray(triangles, at + 3);
      triangle.c.fromArray(triangles, at + 6);
      triangle.closestPointToPoint(probe, nearest);
      if (nearest.distanceTo(probe) > this.#headroom || !this.#isLevelWith(nearest)) continue;
      found.push({ point: nearest.clone(), island: islands[at / 9] });
    }
    return found;
  }
}
