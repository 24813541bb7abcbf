// The 3D picture: camera, light and the height cut. It is drawn only when something has changed.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** @import { Point, State } from "./api.js" */
/** @typedef {{clientX: number, clientY: number}} Pixel */

const OBLIQUE = new THREE.Vector3(-0.3, 0.72, 0.8).normalize();
const ABOVE = new THREE.Vector3(0, 1, 0.001).normalize();
const TO_SUN = new THREE.Vector3(-0.75, 1, 0.2).normalize();

export class Space {
  camera = new THREE.PerspectiveCamera(35);
  bounds = new THREE.Box3();
  solids = new THREE.Group();
  solidsCut = [new THREE.Plane(new THREE.Vector3(0, -1, 0))];

  /** What lies on the level. It shrinks towards the eye, so a stair's edge does not hide it. */
  overlay = new THREE.Group();
  overlayCut = [new THREE.Plane(new THREE.Vector3(0, -1, 0))];

  #renderer;
  #scene = new THREE.Scene();
  #sun = new THREE.DirectionalLight("#fff4e2", 1.75);
  #origin = new THREE.Vector3();
  #zUp = false;
  #lift = 0;
  #drawPending = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.localClippingEnabled = true;
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);
    this.#sun.shadow.radius = 2;
    const sky = new THREE.HemisphereLight("#dfe9ff", "#6d717c", 1.4);
    this.#scene.add(this.solids, this.overlay, sky, this.#sun, this.#sun.target);

    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.zoomToCursor = true;
    this.orbit.screenSpacePanning = false;
    this.orbit.addEventListener("change", () => this.redraw());
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  /** @param {State} state */
  adopt({ origin, low, high, up, agent, kind }) {
    this.#origin.fromArray(origin);
    this.#zUp = up === "z";
    this.#lift = kind === "map" ? 0 : Math.max(agent.climb, 0.1 * agent.height);
    this.bounds.set(new THREE.Vector3(...low), new THREE.Vector3(...high));

    const { center, radius } = this.#sphere();
    this.#sun.target.position.copy(center);
    this.#sun.position.copy(center).addScaledVector(TO_SUN, 2 * radius);
    const sides = { left: -radius, right: radius, bottom: -radius, top: radius };
    Object.assign(this.#sun.shadow.camera, sides, { near: 0, far: 4 * radius });
    this.#sun.shadow.camera.updateProjectionMatrix();
    this.#sun.shadow.normalBias = radius / 400;
    this.#sun.shadow.bias = -0.0005;
    this.relight();
  }

  /** @param {Point} point */
  fromLevel([x, y, z]) {
    return (this.#zUp ? new THREE.Vector3(x, z, -y) : new THREE.Vector3(x, y, z)).sub(this.#origin);
  }

  /** @type {(position: THREE.Vector3) => Point} */
  toLevel(position) {
    const { x, y, z } = position.clone().add(this.#origin);
    return this.#zUp ? [x, -z, y] : [x, y, z];
  }

  /** @param {Point} point Where it is in the window, in CSS pixels. */
  onScreen(point) {
    this.#place();
    const { x, y } = this.fromLevel(point).project(this.camera);
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
  }

  /** @param {Pixel} event */
  #rayAt({ clientX, clientY }) {
    this.#place();
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const at = new THREE.Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    const caster = new THREE.Raycaster();
    caster.setFromCamera(at, this.camera);
    return caster;
  }

  /**
   * Where the surfaces are under the pointer, nearest first, of what the height cut leaves.
   * @param {Pixel} event
   * @param {THREE.Object3D[]} surfaces
   */
  pickAll(event, surfaces) {
    const hits = this.#rayAt(event).intersectObjects(surfaces, false);
    for (const { object, point } of hits) {
      if (this.overlay.getObjectById(object.id)) this.overlay.worldToLocal(point);
    }
    return hits.filter(({ point }) => point.y <= this.solidsCut[0].constant);
  }

  /** @type {(event: Pixel, surfaces: THREE.Object3D[]) => THREE.Intersection | undefined} */
  pick(event, surfaces) {
    return this.pickAll(event, surfaces).at(0);
  }

  /**
   * The point of that height under the pointer, unless it is outside the level, seen from above.
   * @param {Pixel} event
   * @param {number} height
   */
  pickAtHeight(event, height) {
    const plane = new THREE.Plane(new THREE.Vector3(0, 1, 0), -height);
    const point = this.#rayAt(event).ray.intersectPlane(plane, new THREE.Vector3());
    return point && this.bounds.containsPoint(point.clone().setY(this.bounds.min.y)) ? point : undefined;
  }

  /** @param {number} height Nothing above it is shown. */
  cutAt(height) {
    this.solidsCut[0].constant = height;
    this.relight();
  }

  /** @param {"oblique" | "above"} view */
  fit(view) {
    const back = view === "above" ? ABOVE : OBLIQUE;
    const { center, radius } = this.#sphere();
    const right = new THREE.Vector3(0, 1, 0).cross(back).normalize();
    const up = back.clone().cross(right);
    const reach = Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
    const { min, max } = this.bounds;
    center.y = THREE.MathUtils.lerp(min.y, max.y, 0.15); // most of a level is near its ground
    let distance = radius;
    for (let i = 0; i < 8; ++i) {
      const corner = new THREE.Vector3((i & 1 ? min : max).x, (i & 2 ? min : max).y, (i & 4 ? min : max).z);
      corner.sub(center);
      const across = Math.abs(corner.dot(right)) / this.camera.aspect;
      const extent = Math.max(across, Math.abs(corner.dot(up)) * 1.2);
      distance = Math.max(distance, corner.dot(back) + extent / reach);
    }
    this.orbit.target.copy(center);
    this.camera.position.copy(center).addScaledVector(back, distance);
    this.orbit.update();
  }

  /** @param {THREE.Vector3} position The camera is to turn round it. */
  centreOn(position) {
    this.camera.position.add(position).sub(this.orbit.target);
    this.orbit.target.copy(position);
    this.orbit.update();
  }

  /** For when what casts shadows has changed. */
  relight() {
    this.#renderer.shadowMap.needsUpdate = true;
    this.redraw();
  }

  redraw() {
    if (this.#drawPending) return;
    this.#drawPending = true;
    requestAnimationFrame(() => {
      this.#drawPending = false;
      this.#place();
      this.#renderer.render(this.#scene, this.camera);
    });
  }

  #sphere() {
    const { center, radius } = this.bounds.getBoundingSphere(new THREE.Sphere());
    return { center, radius: radius > 0 ? radius : 1 };
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / Math.max(height, 1);
    this.redraw();
  }

  /** Brings up to date all that depends on where the camera is. */
  #place() {
    const eye = this.camera.position;
    const distance = Math.max(eye.distanceTo(this.orbit.target), 1e-3);
    const { center, radius } = this.#sphere();
    this.camera.near = distance / 100;
    this.camera.far = eye.distanceTo(center) + distance + 2 * radius;
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();

    const shrink = THREE.MathUtils.clamp(this.#lift / distance, 0.0005, 0.03);
    this.overlay.scale.setScalar(1 - shrink);
    this.overlay.position.copy(eye).multiplyScalar(shrink);
    this.overlayCut[0].constant = THREE.MathUtils.lerp(this.solidsCut[0].constant, eye.y, shrink);
    this.#scene.updateMatrixWorld();
  }
}
