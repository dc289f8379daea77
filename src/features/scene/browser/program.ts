// The pass that draws a scene. The renderer's code is loaded when the first such pass is made.
import type { WebGLRenderer } from 'three';
import type { ThreeTarget } from '../../../core/gpu/attachments';
import type { Framing } from '../../../core/node/definition';
import { NO_SCENE, type Scene } from '../../../core/node/scene';
import type { Value } from '../../../core/node/values';
import type { Program, ShaderFault, Target, Texture } from '../../../core/runtime/gpu';
import { isSameDescription } from '../same-description';
import type { SceneRenderer } from './renderer';
import type { VrSession } from './vr-session';

export class SceneProgram implements Program {
  readonly #framing: Framing;
  readonly #headset: () => VrSession | undefined;
  readonly #inputs = new Map<string, Value | Texture | undefined>();
  /** The last draw showed an earlier scene than it was given. */
  #isBehind = false;
  #lastValues = { values: [] as readonly unknown[] };
  #sceneRenderer: SceneRenderer | 'loading' | 'failed' = 'loading';

  /** `headset` returns the headset that shows this scene, if one does. */
  constructor(renderer: WebGLRenderer, framing: Framing, headset: () => VrSession | undefined) {
    this.#headset = headset;
    this.#framing = framing;
    import('./renderer').then(
      ({ SceneRenderer }) => (this.#sceneRenderer = new SceneRenderer(renderer)),
      () => (this.#sceneRenderer = 'failed'),
    );
  }

  compiled(): boolean {
    return this.#sceneRenderer !== 'loading';
  }

  versionOf(values: readonly unknown[]): unknown {
    // A headset has to be given each frame.
    const isInHeadset = this.#framing === 'view' && this.#headset() !== undefined;
    if (isInHeadset || this.#isBehind || !isSameDescription(values, this.#lastValues.values))
      this.#lastValues = { values };
    return this.#lastValues;
  }

  warm(): ShaderFault | undefined {
    const message = 'what draws scenes could not be loaded. Check the connection to Fieldwork, and reload the page.';
    return this.#sceneRenderer === 'failed' ? { line: 1, message } : undefined;
  }

  set(name: string, value: Value | Texture | undefined): void {
    this.#inputs.set(name, value);
  }

  get isCompiling(): boolean {
    return typeof this.#sceneRenderer === 'object' && this.#sceneRenderer.isCompiling;
  }

  draw(target: Target | undefined): void {
    this.#draw(target as ThreeTarget, false);
  }

  drawWithoutWaiting(target: Target): void {
    this.#draw(target as ThreeTarget, true);
  }

  dispose(): void {
    if (typeof this.#sceneRenderer === 'object') this.#sceneRenderer.dispose();
  }

  #draw({ renderTarget }: ThreeTarget, mayLag: boolean): void {
    const sceneOn = (input: string): Scene => (this.#inputs.get(input) as Scene | undefined) ?? NO_SCENE;
    if (typeof this.#sceneRenderer === 'object') {
      const request = {
        source: sceneOn('source'),
        camera: sceneOn('camera'),
        overview: this.#framing === 'overview',
        headset: this.#framing === 'view' ? this.#headset() : undefined,
        buffer: (key: string) => this.#inputs.get(key) as Target | undefined,
      };
      this.#isBehind = !this.#sceneRenderer.draw(renderTarget, request, mayLag);
    }
    // The next plan may bind fewer inputs.
    this.#inputs.clear();
  }
}
