// The textures of one of a venue's outputs. They are made when it first runs, and again after they have been released.
import type { ThreeGpu } from '../../../core/gpu/three-gpu';
import type { Size } from '../../../core/node/definition';
import type { Picture } from '../../../core/node/devices';
import type { Target } from '../../../core/runtime/gpu';
import type { SurfaceLayer } from '../geometry/layers';
import type { SurfaceTable } from '../geometry/surface-table';
import type { MapDrawer, Maps } from './map-drawer';
import { pictureSpec } from './picture-nodes';

export class OutputTextures {
  /** Changes whenever the maps have been drawn again, or the textures replaced. */
  version = 0;
  readonly #gpu: ThreeGpu;
  readonly #size: Size;
  #target: Target | undefined;
  #maps: Maps | undefined;
  #mapped: SurfaceLayer | undefined;
  /** The positions as a feed's picture, which a patch in a deck can be sampled at too. */
  #positions: Picture | undefined;

  constructor(gpu: ThreeGpu, size: Size) {
    this.#gpu = gpu;
    this.#size = size;
  }

  get target(): Target {
    return (this.#target ??= this.#gpu.target(pictureSpec(this.#size)));
  }

  get weights(): Target | undefined {
    return this.#maps?.weights;
  }

  get positions(): Picture | undefined {
    return this.#positions;
  }

  /** Brings the maps up to date. Without a layer, they are emptied. */
  map(drawer: MapDrawer, table: SurfaceTable, layer: SurfaceLayer | undefined): void {
    if (this.#maps && layer === this.#mapped) return;
    const maps = (this.#maps ??= drawer.createMaps(this.#size));
    drawer.draw(table, layer?.parts ?? [], maps);
    this.#mapped = layer;
    const source = this.#positions?.source ?? {
      createTexture: () => ({ handle: maps.positions.handle, upload: () => {}, dispose: () => {} }),
    };
    this.#positions = { source, still: true, version: ++this.version };
  }

  release(): void {
    for (const target of [this.#target, this.#maps?.positions, this.#maps?.weights]) target?.dispose();
    this.#target = this.#maps = this.#positions = undefined;
  }
}
