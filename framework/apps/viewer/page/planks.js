// A plank is a piece of the level, so the tiles under it are baked again, and it can be walked on.
import * as THREE from "three";

/** @import { Space } from "./space.js" */

/**
 * A slab whose top lies just over the line between two points of the picture.
 * @param {THREE.Vector3} from
 * @param {THREE.Vector3} to
 * @param {{width: number, thickness: number}} size
 */
export function plankBetween(from, to, { width, thickness }) {
  const place = new THREE.Matrix4().lookAt(from, to, new THREE.Vector3(0, 1, 0));
  place.setPosition(from.clone().lerp(to, 0.5));
  const slab = new THREE.BoxGeometry(width, thickness, from.distanceTo(to));
  return slab.translate(0, -thickness / 4, 0).applyMatrix4(place);
}

/**
 * As an edit of geometry takes it.
 * @param {THREE.BufferGeometry} shape
 * @param {Space} space
 */
export function trianglesOf(shape, space) {
  const points = shape.getAttribute("position");
  const corners = Array.from(shape.index?.array ?? []);
  return {
    vertices: Array.from({ length: points.count }, (_, i) => space.toLevel(new THREE.Vector3().fromBufferAttribute(points, i))),
    triangles: Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(3 * i, 3 * i + 3)),
  };
}
