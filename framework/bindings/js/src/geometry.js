import { wasm } from "./library.js";
import * as c from "./structs.js";

/** @typedef {import("./queries.js").Vec3} Vec3 */
/** @typedef {{name: string, tags: string[]}} Area An area type, with one set of tags. */

/**
 * @typedef {object} Polygon
 * @property {number} id What queries on that version call it.
 * @property {number} island
 * @property {Area} area
 * @property {Vec3[]} corners Counter-clockwise from above.
 * @property {number[]} neighbours In `polygons`, over the edge after each corner; -1 at a wall.
 * @property {number} firstTriangle
 * @property {number} triangleCount
 */

/**
 * A copy of one version of a world. Its typed arrays suit a three.js `BufferGeometry`.
 * @typedef {object} Geometry
 * @property {Float32Array} positions Of the triangles, which follow the ground's height.
 * @property {Uint32Array} indices
 * @property {Float32Array} walls The two ends of each, for `LineSegments`.
 * @property {Float32Array} portals
 * @property {Polygon[]} polygons
 * @property {{from: Vec3, to: Vec3, name: string, area: Area, bothWays: boolean}[]} links
 */

/**
 * @param {ReturnType<typeof c.area.read>} area
 * @returns {Area}
 */
export function areaOf({ name, tags, tagCount }) {
  return { name, tags: c.readArray(c.text, tags, tagCount) };
}

/**
 * @param {number} address Of a NavkilnGeometry.
 * @returns {Geometry}
 */
export function readGeometry(address) {
  const { points, triangles, ...all } = c.geometry.read(address);
  const areas = c.readArray(c.area, all.areas.address, all.areas.count).map(areaOf);
  const vertices = c.readArray(c.vec3, all.vertices.address, all.vertices.count);
  const corners = c.readArray(c.corner, all.corners.address, all.corners.count);
  const lines = c.readArray(c.line, all.lines.address, all.lines.count);
  const ends = (/** @type {number} */ kind) =>
    new Float32Array(lines.filter((line) => line.kind === kind).flatMap(({ from, to }) => [from.x, from.y, from.z, to.x, to.y, to.z]));
  return {
    positions: new Float32Array(new Float64Array(wasm.HEAPU8.buffer, points.address, 3 * points.count)),
    indices: new Uint32Array(wasm.HEAPU8.buffer, triangles.address, 3 * triangles.count).slice(),
    walls: ends(0),
    portals: ends(1),
    polygons: c.readArray(c.polygon, all.polygons.address, all.polygons.count).map(({ firstCorner, cornerCount, ...polygon }) => {
      const own = corners.slice(firstCorner, firstCorner + cornerCount);
      return {
        ...polygon,
        area: areas[polygon.area],
        corners: own.map(({ vertex }) => vertices[vertex]),
        neighbours: own.map(({ neighbour }) => neighbour),
      };
    }),
    links: c.readArray(c.link, all.links.address, all.links.count).map((link) => ({ ...link, area: areas[link.area] })),
  };
}
