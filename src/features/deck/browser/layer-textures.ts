// What a deck's GLSL reads of its layers: their textures, and the uniforms that go with them.
import type { Size } from '../../../core/node/definition';
import { Memo } from '../../../core/node/memo';
import type { Values } from '../../../core/node/values';
import type { Target } from '../../../core/runtime/gpu';
import type { Layer } from '../layer';
import { uniformsOf, type PlayerContext, type SlotPicture } from './player';
import type { Slot } from './slot';

/** A layer's texture, and those of the slots from which it is mixed. */
interface Textures {
  layer?: SlotPicture['texture'];
  current?: SlotPicture['texture'];
  outgoing?: SlotPicture['texture'];
}

export class LayerTextures {
  uniforms: Values = {};
  readonly #context: PlayerContext;
  /** By layer, while it is in a transition or plays a wire. */
  readonly #mixed = new Map<number, Target>();
  readonly #needed = new Set<string>();
  readonly #content = new Memo<number>();
  readonly #gates = new Memo();
  #textures: Textures[] = [];
  #layers: readonly Layer<Slot>[] = [];
  #versions = 0;
  #generation = -1;

  constructor(context: PlayerContext) {
    this.#context = context;
  }

  update(layers: readonly Layer<Slot>[], isWipe: boolean): void {
    const { gpu, show } = this.#context;
    const { stage } = show.scheduler.instanceContext;
    if (this.#generation !== gpu.generation) this.release();
    this.#generation = gpu.generation;
    const uniforms: Values = {};
    const content: unknown[] = [];
    this.#needed.clear();
    this.#layers = layers;
    this.#textures = layers.map(({ current, outgoing, progress }, index) => {
      const number = index + 1;
      const textures: Textures = {};
      const set = (name: keyof Textures, picture: SlotPicture | undefined, slot?: Slot): void => {
        const { place, look } = uniformsOf(picture, slot?.values.fit, stage, slot?.player?.samples !== undefined);
        Object.assign(uniforms, { [`${name}Place${number}`]: place, [`${name}Look${number}`]: look });
        textures[name] = picture?.texture;
        content.push(picture?.texture, picture?.version);
      };
      const picture = current?.picture();
      set('current', picture, current);
      set('outgoing', outgoing?.picture(), outgoing);
      const wipes = isWipe && progress < 1;
      uniforms[`change${number}`] = [progress, Number(wipes), current?.wire ?? 0, outgoing?.wire ?? 0];
      if (wipes) this.#needed.add('wipe');
      for (const slot of [current, outgoing]) if (slot?.wire) this.#needed.add(`wire${slot.wire}`);
      if (progress < 1 || current?.wire) {
        this.#needed.add(`layer${number}`);
        set('layer', { texture: this.#mixedTarget(number, stage), size: stage, version: 0 });
      } else set('layer', picture, current);
      return textures;
    });
    for (const number of this.#mixed.keys()) if (!this.#needed.has(`layer${number}`)) this.#releaseLayer(number);
    // If a step draws the layers, a frame without one would otherwise read a texture that is still empty.
    if (this.#gates.differs([...this.#needed, ...this.#mixed.values()])) show.scheduler.redraw();
    this.uniforms = { ...uniforms, version: this.#content.get(content, () => ++this.#versions) };
  }

  isNeeded(name: string): boolean {
    return this.#needed.has(name);
  }

  /** `name` is such as `layer2` or `current1`. */
  supply(name: string, reader?: string): SlotPicture['texture'] | undefined {
    const kind = name.slice(0, -1) as keyof Textures;
    const index = Number(name.at(-1)) - 1;
    const player = kind === 'layer' ? undefined : this.#layers[index]?.[kind]?.player;
    return reader && player?.samples ? player.samples(reader) : this.#textures[index]?.[kind];
  }

  /** The picture of a layer that plays a wire. */
  mixedPicture(layer: number): SlotPicture | undefined {
    const texture = this.#mixed.get(layer);
    return texture && { texture, size: texture.spec.size, version: 0 };
  }

  release(): void {
    for (const number of this.#mixed.keys()) this.#releaseLayer(number);
    this.#needed.clear();
    this.#textures = [];
    this.uniforms = {};
  }

  #mixedTarget(layer: number, size: Size): Target {
    if (String(this.#mixed.get(layer)?.spec.size) !== String(size)) {
      this.#releaseLayer(layer);
      this.#mixed.set(layer, this.#context.gpu.target({ size, precision: 'half' }));
    }
    return this.#mixed.get(layer) as Target;
  }

  #releaseLayer(layer: number): void {
    this.#mixed.get(layer)?.dispose();
    this.#mixed.delete(layer);
  }
}
