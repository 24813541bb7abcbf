// Things to draw, from flat arrays of coordinates.
import * as THREE from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

/** Later ones are drawn over earlier ones. */
export const order = { surface: 1, edges: 2, trace: 3, route: 5, marker: 20 };

/** Wide lines take six triangles each, so more than this many are drawn thin. */
const MOST_WIDE_LINES = 100_000;

/** @typedef {{color: THREE.Color, width?: number, order?: number} & THREE.MaterialParameters} Pen */

/** @param {Float32Array} coordinates */
export function geometryOf(coordinates) {
  return new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(coordinates, 3));
}

/** @param {THREE.Vector3[]} positions */
export const flatten = (positions) => new Float32Array(positions.flatMap((each) => each.toArray()));

/** @param {THREE.Vector3[]} positions Gives both ends of each stretch. */
export const stretchesOf = (positions) =>
  positions.slice(1).flatMap((to, i) => [positions[i], to]);

/**
 * @param {Float32Array} ends Two points for each line.
 * @param {Pen} pen Its width is in pixels.
 */
export function lines(ends, { width = 1, order: renderOrder = order.edges, ...pen }) {
  const look = { ...pen, transparent: true, depthWrite: false };
  const isWide = width > 1 && ends.length > 0 && ends.length <= 6 * MOST_WIDE_LINES;
  const drawn = isWide
    ? new LineSegments2(
        new LineSegmentsGeometry().setPositions(ends),
        new LineMaterial({ ...look, linewidth: width }),
      )
    : new THREE.LineSegments(geometryOf(ends), new THREE.LineBasicMaterial(look));
  return Object.assign(drawn, { renderOrder });
}

/**
 * A round spot, of one size on the screen, at each position.
 * @param {THREE.Vector3[]} positions
 * @param {Pen & {width: number, rim: string, letter?: string}} pen
 */
export function spots(positions, { color, width, rim, letter = "", order: renderOrder, ...pen }) {
  const canvas = new OffscreenCanvas(64, 64);
  const paint = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  paint.arc(32, 32, 27, 0, 2 * Math.PI);
  Object.assign(paint, { fillStyle: color.getStyle(), strokeStyle: rim, lineWidth: 7 });
  paint.fill();
  paint.stroke();
  Object.assign(paint, { fillStyle: rim, font: "bold 32px sans-serif", textAlign: "center" });
  paint.fillText(letter, 32, 43);

  const map = Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
  const look = { ...pen, map, size: width, sizeAttenuation: false, transparent: true, depthWrite: false };
  const drawn = new THREE.Points(geometryOf(flatten(positions)), new THREE.PointsMaterial(look));
  return Object.assign(drawn, { renderOrder });
}

/**
 * Triangles that lie on the level.
 * @param {Float32Array} corners Three points for each.
 * @param {(triangle: number) => THREE.Color} colourOf
 * @param {THREE.MaterialParameters} look
 */
export function surface(corners, colourOf, look) {
  const colours = new Float32Array(corners.length);
  for (let at = 0; at < colours.length; at += 9) {
    const colour = colourOf(at / 9);
    for (const corner of [0, 3, 6]) colour.toArray(colours, at + corner);
  }
  const geometry = geometryOf(corners).setAttribute("color", new THREE.BufferAttribute(colours, 3));
  const material = new THREE.MeshLambertMaterial({
    vertexColors: true,
    flatShading: true,
    side: THREE.DoubleSide,
    forceSinglePass: true,
    transparent: true,
    polygonOffset: true, // so that lines on it stay in front
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
    ...look,
  });
  return Object.assign(new THREE.Mesh(geometry, material), { renderOrder: order.surface });
}

/**
 * Gives a group new content, and frees the graphics memory of the old.
 * @param {THREE.Group} group
 * @param {THREE.Object3D[]} content
 */
export function refill(group, ...content) {
  /** @type {{dispose(): void}[]} */
  const spent = [];
  group.traverse((object) => {
    const { geometry, material } = /** @type {THREE.Mesh<any, THREE.MeshBasicMaterial>} */ (object);
    if (geometry) spent.push(geometry, material, ...(material.map ? [material.map] : []));
    if (object instanceof THREE.InstancedMesh) spent.push(object);
  });
  group.clear();
  for (const object of content) group.add(object);
  // After the next frame, in which the new materials take over the compiled shaders of the old.
  requestAnimationFrame(() => setTimeout(() => spent.forEach((each) => each.dispose())));
}
