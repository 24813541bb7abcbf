// Bakes the meshes of a three.js scene, draws the result, and walks a crowd on it.
import { bake, Crowd, init, World } from "navkiln";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

const agentCount = 30;
const stone = new THREE.MeshLambertMaterial({ color: 0xd9d2c5 });

/**
 * @param {number[]} size
 * @param {number[]} centre
 * @param {THREE.Material} [material]
 */
function block([width, height, depth], [x, y, z], material = stone) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), material);
  mesh.position.set(x, y, z);
  return mesh;
}

/** A yard with a wall, some pillars, and a ramp up to a terrace. */
function buildLevel() {
  const ramp = block([10.4, 0.4, 4], [2, 1.3, -8]);
  ramp.rotation.z = Math.atan2(3, 10);
  const level = new THREE.Group().add(
    block([32, 1, 24], [0, -0.5, 0]),
    block([9, 3, 12], [11.5, 1.5, -6]),
    block([1, 2.5, 9], [-6, 1.25, 7.5]),
    block([1, 2.5, 11], [-6, 1.25, -6.5]),
    ramp,
  );
  for (const x of [0, 4, 8]) level.add(block([1, 2.5, 1], [x, 1.25, 5]));
  return level;
}

/** @param {THREE.Group} level */
function trianglesOf(level) {
  level.updateMatrixWorld();
  const meshes = /** @type {THREE.Mesh[]} */ (level.children);
  const all = mergeGeometries(meshes.map((mesh) => mesh.geometry.clone().applyMatrix4(mesh.matrixWorld)));
  return { positions: all.attributes.position.array, indices: all.index?.array };
}

/** @param {Float32Array} positions */
function geometryOf(positions) {
  return new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(positions, 3));
}

await init();
const level = buildLevel();
const world = new World(bake(trianglesOf(level), { "agent.radius": 0.4 }));
const crowd = new Crowd(world, { "crowd.speed": 3 });
for (const { position } of world.randomPoints(agentCount, { seed: 1, centre: [-12, 0, 0], radius: 5 })) crowd.add(position);

const ground = new THREE.Mesh(undefined, new THREE.MeshBasicMaterial({ color: 0x3d9bd4, transparent: true, opacity: 0.55 }));
const walls = new THREE.LineSegments(undefined, new THREE.LineBasicMaterial({ color: 0x10324a }));
const portals = new THREE.LineSegments(undefined, new THREE.LineBasicMaterial({ color: 0xbfe3f7 }));
const overlay = new THREE.Group().add(ground, walls, portals).translateY(0.08);
const capsule = new THREE.CapsuleGeometry(0.4, 1).translate(0, 0.9, 0);
const bodies = new THREE.InstancedMesh(capsule, new THREE.MeshLambertMaterial({ color: 0xe4572e }), agentCount);
bodies.frustumCulled = false;
let polygonCount = 0;

function drawMesh() {
  const geometry = world.geometry();
  for (const part of [ground, walls, portals]) part.geometry.dispose();
  ground.geometry = geometryOf(geometry.positions).setIndex(new THREE.BufferAttribute(geometry.indices, 1));
  walls.geometry = geometryOf(geometry.walls);
  portals.geometry = geometryOf(geometry.portals);
  polygonCount = geometry.polygons.length;
}

/** @param {import("navkiln").Point} goal */
function sendAll(goal) {
  const place = world.nearest(goal);
  if (place) for (const { id } of crowd.agents()) crowd.setDestination(id, place.position);
}

const sun = new THREE.DirectionalLight(0xffffff, 1.6);
sun.position.set(-1, 3, 2);
const scene = new THREE.Scene().add(level, overlay, bodies, sun, new THREE.AmbientLight(0xffffff, 1.2));
scene.background = new THREE.Color(0xf4f6f8);
const camera = new THREE.PerspectiveCamera(40, 1, 1, 200);
camera.position.set(-8, 30, 34);
const renderer = new THREE.WebGLRenderer({ antialias: true });
const canvas = document.body.appendChild(renderer.domElement);
new OrbitControls(camera, canvas).update();

function fitWindow() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

const pressed = new THREE.Vector2();
canvas.addEventListener("pointerdown", (event) => pressed.set(event.x, event.y));
canvas.addEventListener("click", (event) => {
  if (Math.hypot(event.x - pressed.x, event.y - pressed.y) > 4) return; // a drag turns the view
  const ray = new THREE.Raycaster();
  ray.setFromCamera(new THREE.Vector2((2 * event.x) / innerWidth - 1, 1 - (2 * event.y) / innerHeight), camera);
  const [hit] = ray.intersectObject(level);
  if (!hit) return;
  if (!event.shiftKey) return sendAll(hit.point);
  const size = [1.5, 1.5, 1.5];
  const crate = block(size, [hit.point.x, hit.point.y + 0.75, hit.point.z], new THREE.MeshLambertMaterial({ color: 0xa9743f }));
  scene.add(crate);
  world.apply({ add: crate.uuid, box: { centre: crate.position, size } });
  drawMesh();
});
addEventListener("resize", fitWindow);

fitWindow();
drawMesh();
sendAll([12, 3, -6]);
const status = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const seconds = Math.min(timer.update().getDelta(), 0.5);
  if (seconds > 0) crowd.step(seconds);
  const agents = crowd.agents();
  agents.forEach(({ position: { x, y, z } }, i) => bodies.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, y, z)));
  bodies.instanceMatrix.needsUpdate = true;
  const arrived = agents.filter((agent) => agent.status === "arrived").length;
  status.value = `${polygonCount} polygons. ${arrived} of ${agentCount} have arrived.`;
  renderer.render(scene, camera);
});
