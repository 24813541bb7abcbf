// The finished mesh, as the obstacles leave it.
import * as THREE from "three";
import { colours, distinctColour, polygonColour } from "./palette.js";
import { flatten, geometryOf, lines, refill, stretchesOf, surface } from "./shapes.js";

/** @import { MeshData } from "./api.js" */
/** @import { Space } from "./space.js" */

/** @param {Float32Array} ends */
function linkArcs(ends) {
  const arcs = [];
  for (let at = 0; at < ends.length; at += 6) {
    const [from, to] = [at, at + 3].map((i) => new THREE.Vector3().fromArray(ends, i));
    const top = from.clone().lerp(to, 0.5);
    top.y = Math.max(from.y, to.y) + from.distanceTo(to) / 4;
    arcs.push(...stretchesOf(new THREE.QuadraticBezierCurve3(from, top, to).getPoints(10)));
  }
  return flatten(arcs);
}

/**
 * @param {MeshData} mesh
 * @param {string} colouring
 */
function polygonColours({ triangles, polygonOfTriangle, islands, areas }, colouring) {
  if (colouring !== "polygon") {
    return Array.from(colouring === "island" ? islands : areas, distinctColour);
  }
  // By place, since an obstacle gives polygons new numbers.
  /** @type {THREE.Color[]} */
  const found = [];
  polygonOfTriangle.forEach((polygon, triangle) => {
    found[polygon] ??= polygonColour(
      triangles.subarray(9 * triangle, 9 * triangle + 9).reduce((sum, x) => sum * 1.7 + x),
    );
  });
  return found;
}

export class MeshLayer {
  group = new THREE.Group();
  /** The mesh before any obstacle, never drawn. What is dragged slides on it, with no holes to fall in. */
  uncut = new THREE.Group();
  /** @type {MeshData | undefined} */
  data;
  #space;

  /** @param {Space} space */
  constructor(space) {
    this.#space = space;
    space.overlay.add(this.group);
  }

  /** What a click can land on. */
  get surfaces() {
    return this.group.children.slice(0, 1);
  }

  /** @param {MeshData} data */
  setUncut({ triangles }) {
    refill(this.uncut, new THREE.Mesh(geometryOf(triangles)));
  }

  /** @param {string} colouring "polygon", "island" or "area" */
  draw(colouring) {
    if (!this.data) return;
    const { triangles, polygonOfTriangle, walls, portals, links } = this.data;
    const clippingPlanes = this.#space.overlayCut;
    const palette = polygonColours(this.data, colouring);
    refill(
      this.group,
      surface(triangles, (i) => palette[polygonOfTriangle[i]], { clippingPlanes, opacity: 0.76 }),
      lines(portals, { color: colours.portal, opacity: 0.55, clippingPlanes }),
      lines(walls, { color: colours.wall, width: 1.7, clippingPlanes }),
      lines(linkArcs(links), { color: colours.link, width: 2, clippingPlanes }),
    );
    this.#space.redraw();
  }
}
