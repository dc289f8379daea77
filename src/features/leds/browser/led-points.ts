// LEDs as glowing points, for a 3D view.
import {
  AddEquation,
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  MaxEquation,
  OneFactor,
  OneMinusSrcColorFactor,
  Points,
  ShaderMaterial,
  type Camera,
  type WebGLRenderer,
} from 'three';
import twinGlsl from '../../../../shaders/twin.glsl?raw';
import { type Layout, NO_LEDS } from '../../../core/node/values';
import { boundsOf } from '../layouts/layout';
import type { Beam } from '../wired-strips';
import { Beams } from './beams';

export class LedPoints {
  readonly #uniforms = { spacing: { value: 1 }, rows: { value: 1 }, bodies: { value: false } };
  readonly #points = new Points(
    new BufferGeometry(),
    new ShaderMaterial({
      vertexShader: `#define VERTEX\n${twinGlsl}`,
      fragmentShader: twinGlsl,
      uniforms: this.#uniforms,
      // Light adds up as it does on film, so a dense cluster keeps its colour.
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcColorFactor,
      depthWrite: false,
    }),
  );
  readonly #beams = new Beams();
  #layout = NO_LEDS;

  /** Draws over what is there. `colours` has red, green, blue and white for each slot. */
  draw(
    renderer: WebGLRenderer,
    camera: Camera,
    layout: Layout,
    colours: Uint8Array,
    beams: readonly Beam[] = [],
  ): void {
    if (layout !== this.#layout) this.#build(layout);
    const { geometry, material } = this.#points;
    if (geometry.attributes.sent) Object.assign(geometry.attributes.sent, { array: colours, needsUpdate: true });
    this.#uniforms.rows.value = renderer.domElement.height;
    renderer.autoClear = false;
    // Unlit bodies do not add up as light does, or a deep sculpture would be a grey block.
    for (const bodies of [true, false]) {
      this.#uniforms.bodies.value = bodies;
      material.blendEquation = bodies ? MaxEquation : AddEquation;
      renderer.render(this.#points, camera);
    }
    this.#beams.draw(renderer, camera, beams);
  }

  dispose(): void {
    this.#beams.dispose();
    this.#points.geometry.dispose();
    this.#points.material.dispose();
  }

  #build(layout: Layout): void {
    this.#layout = layout;
    this.#points.frustumCulled = false;
    this.#points.geometry.dispose();
    this.#points.geometry = new BufferGeometry()
      .setAttribute('place', new BufferAttribute(layout.positions, 4))
      .setAttribute('sent', new BufferAttribute(new Uint8Array(4 * layout.slots), 4, true));
    this.#points.geometry.setDrawRange(0, layout.slots);
    const { low, high } = boundsOf(layout);
    // In a solid, many LEDs lie behind one another, and large ones would run together.
    this.#uniforms.spacing.value = Math.min(spacingOf(layout), high[2] - low[2] < 0.1 ? 0.16 : 0.1);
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
