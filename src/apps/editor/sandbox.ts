// Runs a patch apart from the open one, for help and for thumbnails. It opens no device, and sends nothing.
import { PendingLoads, type AssetSource } from '../../core/browser/assets';
import { drawsScreen } from '../../core/compile/plan';
import { ThreeGpu } from '../../core/gpu/three-gpu';
import type { Sandbox } from '../../editor/help/sandbox';
import { TwinPicture } from '../../features/leds/browser/twin-picture';
import { standInCamera } from '../../features/media/runtime';
import { catalog } from '../catalog';
import { assemble } from '../runtime';

export function createSandbox(stored: AssetSource): Sandbox {
  const screen = Object.assign(document.createElement('canvas'), { role: 'img', ariaLabel: 'The example’s picture' });
  const gpu = new ThreeGpu(screen);
  let patchMedia: ReadonlyMap<string, Blob> | undefined;
  const assets: AssetSource = async (hash) => {
    const content = patchMedia?.get(hash);
    if (!content) return stored(hash);
    const url = URL.createObjectURL(content);
    return { name: show.patch.assets?.[hash]?.name ?? hash, url, release: () => URL.revokeObjectURL(url) };
  };
  const pending = new PendingLoads();
  const { scheduler, show, features } = assemble({
    catalog,
    gpu,
    picture: screen,
    assets,
    pending,
    exact: false,
    silent: true,
    camera: () => standInCamera(pending),
  });
  const twin = new TwinPicture(features.leds.ledOutputs);
  void twin.load();
  const showsTwin = (): boolean => twin.isAvailable && !drawsScreen(scheduler.plan?.passes);
  let twinCanvas: HTMLCanvasElement | undefined;

  return {
    get picture() {
      return (showsTwin() && twinCanvas) || screen;
    },
    open: (patch, media) => {
      patchMedia = media;
      show.open(patch);
    },
    frame: (seconds) => {
      scheduler.frame(seconds);
      if (showsTwin()) twinCanvas = twin.draw(scheduler.instanceContext.stage);
      return !scheduler.busy && (!showsTwin() || twinCanvas !== undefined);
    },
    dispose: () => {
      scheduler.dispose();
      // A browser limits its WebGL contexts, and would drop the oldest, which is the show's.
      gpu.dispose();
      twin.dispose();
    },
  };
}
