// The twin: a sculpture's LEDs as glowing points that can be walked around. It has a canvas and a context of its own.
import {
  AddEquation,
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  MaxEquation,
  OneFactor,
  OneMinusSrcColorFactor,
  PerspectiveCamera,
  Points,
  ShaderMaterial,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import twinGlsl from '../../../../shaders/twin.glsl?raw';
import { NO_LEDS, type Layout } from '../../../core/node/values';
import { boundsOf, fitCube, positionOf } from '../layouts/layout';
import type { TwinView } from '../twin-view';

const VIEW_DEGREES = 30;
const PICK_PIXELS = 14;

export class Twin implements TwinView {
  readonly canvas = Object.assign(document.createElement('canvas'), { role: 'img', ariaLabel: 'The LEDs' });
  readonly #renderer = new WebGLRenderer({ canvas: this.canvas, depth: false });
  readonly #camera = new PerspectiveCamera(VIEW_DEGREES, 1, 0.05, 100);
  readonly #controls = new OrbitControls(this.#camera, this.canvas);
  readonly #points = new Points(
    new BufferGeometry(),
    new ShaderMaterial({
      vertexShader: `#define VERTEX\n${twinGlsl}`,
      fragmentShader: twinGlsl,
      uniforms: { spacing: { value: 1 }, rows: { value: 1 }, bodies: { value: false } },
      // Light adds up as it does on film, so a dense cluster keeps its colour.
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcColorFactor,
      depthTest: false,
    }),
  );
  #layout = NO_LEDS;
  #fitted = NO_LEDS;
  /** The LED count and flatness for which the camera was last placed. Moving a layout does not reset the camera. */
  #framingKey = '';

  constructor() {
    this.#points.frustumCulled = false;
    Object.assign(this.#controls, { minDistance: 0.2, maxDistance: 20 });
  }

  draw(layout: Layout, colours: Uint8Array, [width, height]: readonly [number, number]): void {
    if (this.canvas.width !== width || this.canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    if (layout !== this.#layout) this.#build(layout);
    const { geometry, material } = this.#points;
    if (geometry.attributes.sent) Object.assign(geometry.attributes.sent, { array: colours, needsUpdate: true });
    Object.assign(material.uniforms.rows ?? {}, { value: height });
    this.#renderer.setClearColor('#050506');
    // Unlit bodies do not add up as light does, or a deep sculpture would be a grey block.
    for (const bodies of [true, false]) {
      Object.assign(material.uniforms.bodies ?? {}, { value: bodies });
      material.blendEquation = bodies ? MaxEquation : AddEquation;
      this.#renderer.autoClear = bodies;
      this.#renderer.render(this.#points, this.#camera);
    }
  }

  pick(x: number, y: number): number | undefined {
    let found: number | undefined;
    let nearest: number = PICK_PIXELS;
    for (let slot = 0; slot < this.#fitted.slots; slot++) {
      const at = this.project(slot);
      const distance = at ? Math.hypot(at[0] - x, at[1] - y) : Infinity;
      if (distance < nearest) {
        found = slot;
        nearest = distance;
      }
    }
    return found;
  }

  project(slot: number): [number, number] | undefined {
    const position = positionOf(this.#fitted, slot);
    const projected = position && new Vector3(...position).project(this.#camera);
    const [width, height] = this.#cssSize;
    return projected && Math.abs(projected.z) < 1
      ? [((projected.x + 1) * width) / 2, ((1 - projected.y) * height) / 2]
      : undefined;
  }

  get #cssSize(): [number, number] {
    return [this.canvas.width / devicePixelRatio, this.canvas.height / devicePixelRatio];
  }

  #build(layout: Layout): void {
    const fitted = fitCube(layout);
    this.#layout = layout;
    this.#fitted = fitted;
    this.#points.geometry.dispose();
    this.#points.geometry = new BufferGeometry()
      .setAttribute('place', new BufferAttribute(fitted.positions, 4))
      .setAttribute('sent', new BufferAttribute(new Uint8Array(4 * fitted.slots), 4, true));
    this.#points.geometry.setDrawRange(0, fitted.slots);

    const [x, y, z] = boundsOf(fitted).high;
    const flat = z < 0.05;
    // In a solid, many LEDs lie behind one another, and large ones would run together.
    Object.assign(this.#points.material.uniforms.spacing ?? {}, {
      value: Math.min(spacingOf(fitted), flat ? 0.16 : 0.1),
    });
    if (this.#framingKey === `${fitted.count} ${flat}`) return;
    this.#framingKey = `${fitted.count} ${flat}`;
    let radius = 0.1;
    for (let slot = 0; slot < fitted.slots; slot++)
      radius = Math.max(radius, Math.hypot(...(positionOf(fitted, slot) ?? [])));
    const halfHeight = flat
      ? 1.2 * Math.max(y, x / this.#camera.aspect, 0.1)
      : (1.12 * radius) / Math.min(1, this.#camera.aspect);
    this.#camera.position
      .set(flat ? 0 : 0.42, flat ? 0 : 0.26, 1)
      .setLength(halfHeight / Math.tan((VIEW_DEGREES * Math.PI) / 360));
    this.#controls.target.set(0, 0, 0);
    this.#controls.update();
  }
}

/** The median distance from an LED to its nearest neighbour, over a sample of the LEDs. */
function spacingOf({ positions, slots }: Layout): number {
  const gaps: number[] = [];
  for (let slot = 0; slot < slots; slot += Math.ceil(slots / 15)) {
    let nearestSquared = Infinity;
    for (let at = 0; at < positions.length && positions[4 * slot + 3]; at += 4) {
      const squaredOffset = (axis: number): number =>
        ((positions[at + axis] as number) - (positions[4 * slot + axis] as number)) ** 2;
      if (positions[at + 3])
        nearestSquared = Math.min(nearestSquared, squaredOffset(0) + squaredOffset(1) + squaredOffset(2) || Infinity);
    }
    if (nearestSquared < Infinity) gaps.push(Math.sqrt(nearestSquared));
  }
  return gaps.toSorted((a, b) => a - b)[gaps.length >> 1] ?? 1;
}
