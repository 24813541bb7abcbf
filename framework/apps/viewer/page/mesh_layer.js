// The finished mesh, as the obstacles leave it.
import * as THREE from "three";
import { areaColour, colours, distinctColour, polygonColour } from "./palette.js";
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
function polygonColours({ triangles, polygonOfTriangle, islands, areas, summary }, colouring) {
  if (colouring === "island") return Array.from(islands, distinctColour);
  if (colouring === "area") return Array.from(areas, (area) => areaColour(summary.area_names, area));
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
  uncut = { group: new THREE.Group(), triangles: new Float32Array(), islands: new Uint32Array() };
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

  /** @param {MeshData | undefined} data */
  setUncut(data) {
    const triangles = data?.triangles ?? new Float32Array();
    const islands = data?.polygonOfTriangle.map((polygon) => data.islands[polygon]) ?? new Uint32Array();
    Object.assign(this.uncut, { triangles, islands });
    refill(this.uncut.group, new THREE.Mesh(geometryOf(triangles)));
  }

  /** @param {string} colouring "polygon", "island" or "area" */
  draw(colouring) {
    this.#space.redraw();
    if (!this.data) return refill(this.group);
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
  }
}
