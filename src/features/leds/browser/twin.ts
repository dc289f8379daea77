// The twin: a sculpture's LEDs as glowing points that can be walked around. It has a canvas and a context of its own.
import { PerspectiveCamera, Vector3, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Memo } from '../../../core/node/memo';
import { NO_LEDS, type Layout, type Vector } from '../../../core/node/values';
import { boundsOf, positionOf, layoutOf, cubeFit, mapPositions, MOST_LEDS } from '../layouts/layout';
import type { TwinView, TwinPart } from '../twin-view';
import { LedPoints } from './led-points';

const VIEW_DEGREES = 30;
const PICK_PIXELS = 14;
const ROOM_FOR_BEAMS: Vector[] = [
  [0, -1, -0.5],
  [0, 1, 0.5],
];

export class Twin implements TwinView {
  readonly canvas = Object.assign(document.createElement('canvas'), { role: 'img', ariaLabel: 'The LEDs' });
  readonly #renderer = new WebGLRenderer({ canvas: this.canvas, depth: false });
  readonly #camera = new PerspectiveCamera(VIEW_DEGREES, 1, 0.05, 100);
  readonly #controls = new OrbitControls(this.#camera, this.canvas);
  readonly #points: LedPoints[] = [];
  readonly #built = new Memo();
  /** Takes the field into the cube from -1 to 1. */
  #fit = (position: Vector): Vector => position;
  #layouts: Layout[] = [];
  /** The LED count and flatness for which the camera was last placed. Moving a layout does not reset the camera. */
  #framingKey = '';

  constructor() {
    Object.assign(this.#controls, { minDistance: 0.2, maxDistance: 20 });
  }

  draw(parts: readonly TwinPart[], [width, height]: readonly [number, number]): void {
    if (this.canvas.width !== width || this.canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    if (this.#built.differs([parts.length, ...parts.map(({ layout }) => layout)])) this.#build(parts);
    this.#renderer.setClearColor('#050506');
    this.#renderer.clear();
    for (const [at, part] of parts.entries()) {
      const beams = part.beams.map((beam) => ({ ...beam, from: this.#fit(beam.from) }));
      (this.#points[at] ??= new LedPoints()).draw(
        this.#renderer,
        this.#camera,
        this.#layouts[at] as Layout,
        part.sent(),
        beams,
      );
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

  get #fitted(): Layout {
    return this.#layouts[0] ?? NO_LEDS;
  }

  get #cssSize(): [number, number] {
    return [this.canvas.width / devicePixelRatio, this.canvas.height / devicePixelRatio];
  }

  #build(parts: readonly TwinPart[]): void {
    const places = parts.flatMap(({ layout, beams }) => [
      ...Array.from({ length: layout.slots }, (_, slot) => positionOf(layout, slot)),
      // Lamps by themselves need room for their beams.
      ...(beams.length > 0 ? ROOM_FOR_BEAMS : []),
    ]);
    const whole = layoutOf(Math.min(places.length, MOST_LEDS), (at) => places[at]);
    this.#fit = cubeFit(whole);
    this.#layouts = parts.map(({ layout }) => mapPositions(layout, this.#fit));
    const fitted = mapPositions(whole, this.#fit);

    const [x, y, z] = boundsOf(fitted).high;
    const flat = z < 0.05;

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
