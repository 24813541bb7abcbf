// What one step of the bake made.
import * as THREE from "three";
import { numberText } from "./dom.js";
import { areaColour, colours, distinctColour, polygonColour, rampColour } from "./palette.js";
import { lines, refill, surface } from "./shapes.js";

/** @import { SketchData, State } from "./api.js" */
/** @import { Legend } from "./dom.js" */
/** @import { Space } from "./space.js" */
/** @import { Look } from "./stages.js" */

/** @type {Legend} In the order of `Diagram::Role`. */
const ROLES = [
  ["walkable", colours.floor],
  ["too steep", colours.solid],
  ["removed", colours.removed],
  ["added", colours.added],
  ["changed", colours.changed],
];

/**
 * @param {SketchData} sketch
 * @param {Look} look
 * @param {string[]} areaNames
 * @returns {{palette: THREE.Color[], legend: Legend}}
 */
function colourFaces({ roles, groups, areas, measures }, look, areaNames) {
  if (look === "distances") {
    const most = measures.reduce((a, b) => Math.max(a, b), 0);
    return {
      palette: Array.from(measures, (distance) => rampColour(distance / most)),
      legend: [0, 0.25, 0.5, 0.75, 1].map((at) => [numberText(at * most, 1), rampColour(at)]),
    };
  }
  if (look === "regions" || look === "outlines") {
    return { palette: Array.from(groups, distinctColour), legend: [] };
  }
  if (look === "polygons") return { palette: Array.from(roles, (_, i) => polygonColour(i)), legend: [] };

  /** @type {Map<string, THREE.Color>} */
  const used = new Map();
  const palette = Array.from(roles, (role, face) => {
    const area = role === 0 ? areas[face] : 0;
    const isGround = areaNames[area] === "ground" || area === 0;
    const [name, colour] = isGround ? ROLES[role] : [areaNames[area] ?? "", areaColour(areaNames, area)];
    used.set(name, colour);
    return colour;
  });
  return { palette, legend: used.size === 1 && used.has(ROLES[0][0]) ? [] : [...used] };
}

/**
 * Without the level round them, tops at different heights would run into each other.
 * @param {THREE.Color[]} palette
 * @param {SketchData} sketch Its faces are rectangles.
 * @param {THREE.Box3} bounds
 */
function lightenWithHeight(palette, { corners }, { min, max }) {
  return palette.map((colour, face) => {
    const height = Math.max(THREE.MathUtils.inverseLerp(min.y, max.y, corners[12 * face + 1]), 0);
    return colour.clone().multiplyScalar(0.7).lerp(colours.highFloor, 0.9 * Math.min(height, 1) ** 0.75);
  });
}

/** @param {SketchData} sketch */
function fanOut({ corners, sizes }) {
  const count = corners.length / 3 - 2 * sizes.length;
  const triangles = new Float32Array(9 * count);
  const faceOf = new Uint32Array(count);
  let first = 0;
  let triangle = 0;
  sizes.forEach((size, face) => {
    for (let i = 2; i < size; ++i, ++triangle) {
      triangles.set(corners.subarray(first, first + 3), 9 * triangle);
      triangles.set(corners.subarray(first + 3 * i - 3, first + 3 * i + 3), 9 * triangle + 3);
      faceOf[triangle] = face;
    }
    first += 3 * size;
  });
  return { triangles, faceOf };
}

/**
 * A box under each face, as deep as its span.
 * @param {SketchData} sketch Its faces are rectangles.
 * @param {number} thinnest
 * @param {THREE.Plane[]} clippingPlanes
 */
function spanBoxes({ corners, measures }, thinnest, clippingPlanes) {
  const look = { color: colours.solid, clippingPlanes };
  const behindTops = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 4 };
  const material = new THREE.MeshLambertMaterial({ ...look, ...behindTops });
  const unit = new THREE.BoxGeometry().translate(0.5, -0.5, 0.5);
  const boxes = new THREE.InstancedMesh(unit, material, measures.length);
  const matrix = new THREE.Matrix4();
  measures.forEach((thickness, face) => {
    const [x, y, z, , , , farX, , farZ] = corners.subarray(12 * face, 12 * face + 9);
    matrix.makeScale(farX - x, Math.max(thickness, thinnest), farZ - z).setPosition(x, y, z);
    boxes.setMatrixAt(face, matrix);
  });
  return boxes;
}

/**
 * Rules the borders of cells on a material, since a row of equal cells arrives as one face.
 * @param {THREE.Material} material
 * @param {Float32Array} corners The first is a cell's.
 * @param {State} state
 */
function ruleCells(material, corners, { cell, yaw }) {
  material.onBeforeCompile = (shader) => {
    shader.uniforms.grid = { value: new THREE.Vector4(corners[0], corners[2], Math.cos(yaw) / cell, Math.sin(yaw) / cell) };
    shader.vertexShader = `uniform vec4 grid; varying vec2 inCells;\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      `#include <project_vertex>
       vec4 placed = vec4(position, 1.0);
       #ifdef USE_INSTANCING
         placed = instanceMatrix * placed;
       #endif
       inCells = mat2(grid.z, grid.w, -grid.w, grid.z) * (placed.xz - grid.xy);`,
    );
    shader.fragmentShader = `varying vec2 inCells;\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `#include <color_fragment>
       vec2 pixel = max(fwidth(inCells), 1e-6);
       vec2 onLine = 1.0 - min(abs(fract(inCells - 0.5) - 0.5) / pixel, 1.0);
       onLine *= step(1e-3, pixel) * (1.0 - smoothstep(0.25, 0.6, pixel));
       diffuseColor.rgb *= 1.0 - 0.45 * max(onLine.x, onLine.y);`,
    );
  };
}

export class SketchLayer {
  #space;
  #group = new THREE.Group();

  /** @param {Space} space */
  constructor(space) {
    this.#space = space;
    space.overlay.add(this.#group);
  }

  clear() {
    refill(this.#group);
    this.#space.redraw();
  }

  /**
   * Gives the legend.
   * @param {SketchData} sketch
   * @param {Look} look
   * @param {State} state
   */
  show(sketch, look, state) {
    const { mesh, cell } = state;
    const clippingPlanes = this.#space.overlayCut;
    const { palette, legend } = colourFaces(sketch, look, mesh?.area_names ?? []);
    const shades = look === "spans" ? lightenWithHeight(palette, sketch, this.#space.bounds) : palette;
    const { triangles, faceOf } = fanOut(sketch);
    const opacity = look === "outlines" ? 0.55 : 1;
    const faces = surface(triangles, (i) => shades[faceOf[i]], { clippingPlanes, opacity });
    const [walls, portals] =
      look === "outlines"
        ? [{ color: colours.wall, width: 2.5 }, { color: colours.outline, width: 2 }]
        : [{ color: colours.wall, width: 1.7 }, { color: colours.portal }];
    faces.material.depthWrite = look !== "outlines"; // a simplified outline dips under its cells
    refill(
      this.#group,
      faces,
      lines(sketch.portals, { ...portals, clippingPlanes }),
      lines(sketch.walls, { ...walls, clippingPlanes }),
    );
    if (look !== "polygons" && look !== "mesh") ruleCells(faces.material, sketch.corners, state);
    if (look === "spans") {
      const boxes = spanBoxes(sketch, cell / 4, clippingPlanes);
      ruleCells(boxes.material, sketch.corners, state);
      this.#group.add(boxes);
    }
    this.#space.redraw();
    return legend;
  }
}
