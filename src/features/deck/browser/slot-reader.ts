// Reads a slot's picture back at a small size, without waiting for the GPU.
import preludeGlsl from '../../../../shaders/prelude.glsl?raw';
import slotGlsl from '../../../../shaders/slot.glsl?raw';
import { FILL } from '../../../core/compile/lower';
import type { Binding } from '../../../core/compile/plan';
import type { Size } from '../../../core/node/definition';
import { withRows } from '../../../core/node/flat';
import type { Program, Gpu, Target, Texture, Reader } from '../../../core/runtime/gpu';
import { uniformsOf, type SlotPicture } from './player';

const SOURCE = `precision highp float;
#ifdef VERTEX
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
#else
${preludeGlsl}
${slotGlsl}
uniform sampler2D picture;
uniform vec4 place;
uniform vec3 view;
out vec4 result;

// Averages nine places within the pixel, over black. The top row comes first. \`view\` is the size, and the detail.
void main() {
  vec3 sum = vec3(0.0);
  for (int tap = 0; tap < 9; tap++) {
    vec2 at = gl_FragCoord.xy + (vec2(tap % 3, tap / 3) - 1.0) / 3.0;
    sum += readSlot(picture, place, view.z, (2.0 * at / view.xy - 1.0) * vec2(1.0, -1.0)).rgb;
  }
  result = vec4(sum / 9.0, 1.0);
}
#endif`;

const BINDINGS = Object.entries({ picture: 'sampler2D', place: 'vec4', view: 'vec3' } as const).map(
  ([uniform, type]): Binding => ({ uniform, type, node: '', source: 'result', name: uniform }),
);

export class SlotReader {
  readonly #gpu: Gpu;
  readonly #pixels: number;
  #parts: { program: Program; target: Target; reader: Reader; generation: number } | undefined;
  #deliver: ((picture: ImageData) => void) | undefined;

  /** Its pictures have the shape of the stage, and about this many pixels. */
  constructor(gpu: Gpu, pixels: number) {
    this.#gpu = gpu;
    this.#pixels = pixels;
  }

  /** Delivers the last picture if that has arrived, and returns whether another can be asked for. */
  poll(): boolean {
    if (this.#parts && this.#parts.generation !== this.#gpu.generation) this.dispose();
    const data = this.#deliver && this.#parts?.reader.take(false);
    if (data) {
      this.#deliver?.(
        new ImageData(new Uint8ClampedArray(data), ...(this.#parts as { target: Target }).target.spec.size),
      );
      this.#deliver = undefined;
    }
    return !this.#deliver;
  }

  read(picture: SlotPicture, fit: unknown, stage: Size, deliver: (picture: ImageData) => void): void {
    const gpu = this.#gpu;
    const size = withRows(stage, Math.sqrt((this.#pixels * stage[1]) / stage[0]));
    if (String(size) !== String(this.#parts?.target.spec.size)) {
      this.dispose();
      const target = gpu.target({ size, precision: 'byte' });
      const program = gpu.program({ source: SOURCE, bindings: BINDINGS, drawing: FILL });
      this.#parts = { program, target, reader: gpu.reader(target), generation: gpu.generation };
    }
    const { program, target, reader } = this.#parts as { program: Program; target: Target; reader: Reader };
    const { place, look } = uniformsOf(picture, fit, size);
    program.set('picture', picture.texture as Texture);
    program.set('place', place);
    program.set('view', [...size, Math.max(0, (look[0] ?? 0) - 1)]);
    program.draw(target);
    reader.request();
    this.#deliver = deliver;
  }

  dispose(): void {
    const { program, target, reader } = this.#parts ?? {};
    for (const part of [program, target, reader]) part?.dispose();
    this.#parts = this.#deliver = undefined;
  }
}
