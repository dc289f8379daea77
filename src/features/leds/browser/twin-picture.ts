// The twin of a patch's first LED output, as the picture of a patch that has no screen.
import type { SubstitutePicture } from '../../../core/browser/feature';
import type { Size } from '../../../core/node/definition';
import type { TwinView } from '../twin-view';
import type { LedOutput } from './output';
import type { LedOutputs } from './outputs';

export class TwinPicture implements SubstitutePicture {
  readonly #ledOutputs: LedOutputs;
  #Twin: (new () => TwinView) | undefined;
  /** Made only when first needed, since the twin has a graphics context of its own. */
  #twin: TwinView | undefined;

  constructor(ledOutputs: LedOutputs) {
    this.#ledOutputs = ledOutputs;
  }

  get isAvailable(): boolean {
    return this.#ledOutputs.outputs.size > 0;
  }

  get size(): Size | undefined {
    return this.#twin && [this.#twin.canvas.width, this.#twin.canvas.height];
  }

  async load(): Promise<void> {
    this.#Twin ??= (await import('./twin')).Twin;
  }

  /** For a panel that draws the twin itself. */
  async view(): Promise<TwinView> {
    await this.load();
    return (this.#twin ??= new (this.#Twin as new () => TwinView)());
  }

  draw(size: Size, [output]: Iterable<LedOutput> = this.#ledOutputs.outputs.values()): HTMLCanvasElement | undefined {
    if (!output || !this.#Twin) return undefined;
    (this.#twin ??= new this.#Twin()).draw(this.#ledOutputs.shownWith(output), size);
    return this.#twin.canvas;
  }

  dispose(): void {
    this.#twin?.canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
