// Offers VR where the browser has a headset. The code that draws into one is fetched on entering.
import type { ThreeGpu } from '../../../core/gpu/three-gpu';
import type { Notice } from '../../../core/node/devices';
import { messageOf } from '../../../core/patch/refusal';
import type { Master } from '../../../core/show/master';
import type { Headset, Tracking } from '../devices';
import type { VrSession } from './vr-session';

export class HeadsetLink implements Headset {
  session: VrSession | undefined;
  readonly #gpu: ThreeGpu;
  readonly #master: Master;
  readonly #isDrawn: (render: string) => boolean;
  /** For each render node, whether its camera is a viewer. */
  readonly #renders = new Map<string, boolean>();
  #isSupported = false;
  /** The render node that is in the headset, or on its way there. */
  #shown: string | undefined;
  #fault = '';

  /** `isDrawn` says whether an output needs a render node. */
  constructor(gpu: ThreeGpu, master: Master, isDrawn: (render: string) => boolean) {
    this.#isDrawn = isDrawn;
    this.#gpu = gpu;
    this.#master = master;
  }

  /** Looks for a headset, now and whenever one is plugged in or out. */
  watch(): void {
    const look = async (): Promise<void> => {
      this.#isSupported = (await navigator.xr?.isSessionSupported('immersive-vr').catch(() => false)) ?? false;
    };
    navigator.xr?.addEventListener('devicechange', look);
    void look();
  }

  sessionOf(render: string): VrSession | undefined {
    return render === this.#shown ? this.session : undefined;
  }

  noticeFor(render: string, hasViewer: boolean): Notice | undefined {
    this.#renders.set(render, hasViewer);
    if (render === this.#shown)
      return {
        severity: 'info',
        message: 'This is in the headset.',
        chip: 'In VR',
        action: { label: 'Leave VR', run: () => this.session?.end() },
      };
    if (!this.#isSupported || this.#shown !== undefined || !this.#isDrawn(render)) return undefined;
    // The button over the picture is for the render that people walk in, if there is one.
    const isMain = hasViewer || ![...this.#renders].some(([other, isWalked]) => isWalked && this.#isDrawn(other));
    return {
      severity: this.#fault ? 'warning' : 'info',
      message: this.#fault || 'A headset can show this scene.',
      chip: isMain ? 'Headset' : undefined,
      action: { label: 'Enter VR', run: () => void this.#enter(render) },
    };
  }

  forget(render: string): void {
    this.#renders.delete(render);
  }

  /** Leaves VR once its render node has been deleted or unwired, since no more pictures would come. */
  endIfUnused(): void {
    if (this.#shown !== undefined && !this.#isDrawn(this.#shown)) this.session?.end();
  }

  trackingOf(viewer: string): Tracking | undefined {
    return this.session?.viewer === viewer ? this.session.tracking : undefined;
  }

  async #enter(render: string): Promise<void> {
    if (this.#shown !== undefined) return;
    this.#shown = render;
    this.#fault = '';
    let granted: XRSession | undefined;
    try {
      // Asked for first, since the browser grants it only within the click.
      granted = await (navigator.xr as XRSystem).requestSession('immersive-vr');
      const ended = new Promise((resolve) => granted?.addEventListener('end', resolve));
      this.session = await (await import('./vr-session')).startVr(granted, this.#gpu, this.#master);
      await ended;
    } catch (error) {
      this.#fault = `VR could not start: ${messageOf(error)}`;
      void granted?.end().catch(() => {});
    }
    this.session?.dispose();
    this.session = undefined;
    this.#shown = undefined;
  }
}
