// Runs a patch apart from the open one, for help and for thumbnails. It opens no device, and sends nothing.
import { assemble } from '../runtime';
import { catalog } from '../catalog';
import type { Sandbox } from '../../editor/workbench';
import { ThreeGpu } from '../../core/gpu/three-gpu';
import { Pending, type AssetSource } from '../../core/browser/assets';
import { standInCamera } from '../../features/media/runtime';
import type { LedOutput } from '../../features/leds/browser/output';
import type { TwinView } from '../../features/leds/twin-view';

export function createSandbox(stored: AssetSource): Sandbox {
  const screen = Object.assign(document.createElement('canvas'), { role: 'img', ariaLabel: 'The example’s picture' });
  const gpu = new ThreeGpu(screen);
  let brought: ReadonlyMap<string, Blob> | undefined;
  const assets: AssetSource = async (hash) => {
    const content = brought?.get(hash);
    if (!content) return stored(hash);
    const url = URL.createObjectURL(content);
    return { name: show.patch.assets?.[hash]?.name ?? hash, url, release: () => URL.revokeObjectURL(url) };
  };
  const { scheduler, show, rig } = assemble({
    catalog,
    gpu,
    picture: screen,
    assets,
    pending: new Pending(),
    exact: false,
    silent: true,
    camera: standInCamera,
  });
  let twin: TwinView | undefined;
  let Twin: (new () => TwinView) | undefined;
  void import('../../features/leds/browser/twin').then((loaded) => (Twin = loaded.Twin));
  const ledsAlone = (): LedOutput | undefined =>
    scheduler.plan?.passes.some(({ reason }) => reason === 'output') ? undefined : [...rig.outputs.values()][0];

  return {
    get picture() {
      return (ledsAlone() && twin?.canvas) ?? screen;
    },
    open: (patch, media) => {
      brought = media;
      show.open(patch);
    },
    frame: (seconds) => {
      scheduler.frame(seconds);
      const leds = ledsAlone();
      if (leds && Twin) (twin ??= new Twin()).draw(leds.layout, leds.sent(), scheduler.world.stage);
      return !scheduler.busy && (!leds || twin !== undefined);
    },
    dispose: () => {
      scheduler.dispose();
      // A browser keeps only so many contexts, and would take the oldest, which is the show's.
      gpu.dispose();
      twin?.canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
    },
  };
}
