// The level's own triangles.
import * as THREE from "three";
import { colours } from "./palette.js";
import { geometryOf, refill } from "./shapes.js";

/** @import { LevelData } from "./api.js" */
/** @import { Space } from "./space.js" */

/** Finding creases takes about a second for this many triangles. */
const MOST_WITH_CREASES = 100_000;

export class LevelLayer {
  #space;
  #solid = new THREE.Group();
  #ghost = new THREE.Group();

  /** @param {Space} space */
  constructor(space) {
    this.#space = space;
    space.solids.add(this.#solid, this.#ghost);
  }

  /** What a click can land on. */
  get surfaces() {
    return this.#solid.visible ? this.#solid.children.slice(0, 1) : [];
  }

  /**
   * @param {LevelData} level
   * @param {boolean} isMap Its walls are many boxes, whose creases mean nothing.
   */
  show({ points, corners }, isMap) {
    const geometry = geometryOf(points).setIndex(new THREE.BufferAttribute(corners, 1));
    const clippingPlanes = this.#space.solidsCut;
    const look = { color: isMap ? colours.map : colours.level, flatShading: true, clippingPlanes };
    const behindLines = { polygonOffset: true, polygonOffsetFactor: 1.5, polygonOffsetUnits: 2 };
    const fronts = new THREE.Mesh(
      geometry,
      new THREE.MeshLambertMaterial({ ...look, ...behindLines, clipShadows: true }),
    );
    fronts.castShadow = fronts.receiveShadow = true;

    // Seen from behind, a face is a veil, so one looks into a closed room through its ceiling.
    /** @type {(side: THREE.Side, opacity: number) => THREE.Mesh} */
    const veil = (side, opacity) => {
      const thin = { side, opacity, transparent: true, depthWrite: false, forceSinglePass: true };
      return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ ...look, ...thin }));
    };
    refill(this.#solid, fronts, veil(THREE.BackSide, 0.22));
    refill(this.#ghost, Object.assign(veil(THREE.DoubleSide, 0.12), { renderOrder: 2 }));

    if (!isMap && corners.length <= 3 * MOST_WITH_CREASES) {
      const pen = { color: colours.crease, opacity: 0.3, transparent: true, clippingPlanes };
      const creases = new THREE.EdgesGeometry(geometry, 35);
      this.#solid.add(new THREE.LineSegments(creases, new THREE.LineBasicMaterial(pen)));
    }
    this.#space.relight();
  }

  /** @param {string} look "solid", "ghost" or "hidden" */
  setLook(look) {
    this.#solid.visible = look === "solid";
    this.#ghost.visible = look === "ghost";
    this.#space.relight();
  }
}
