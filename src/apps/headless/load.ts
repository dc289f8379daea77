// A job's patch, loaded and ready for its first frame.
import { PendingLoads, type AssetSource } from '../../core/browser/assets';
import { openLinked } from '../../core/browser/media-folders';
import { ThreeGpu } from '../../core/gpu/three-gpu';
import { quote } from '../../core/node/params';
import { Refusal, missingAsset } from '../../core/patch/refusal';
import { DEFAULT_STAGE } from '../../core/patch/sections';
import type { CameraFeed } from '../../features/media/devices';
import { fileCamera, standInCamera } from '../../features/media/runtime';
import { exactView, type ExactView } from '../../features/venue/browser/exact-view';
import { screensOf, screenNamed } from '../../features/venue/screens';
import { catalog } from '../catalog';
import { assemble, type AssemblyOptions, type Running } from '../runtime';
import type { Job } from './job';

export interface Runtime extends Running {
  gpu: ThreeGpu;
  pending: PendingLoads;
  view: ExactView;
}

export async function load(
  { patch, seed, camera: cameraFile, assets: served, alpha, watched, shows = { screen: '' } }: Job,
  options: Pick<AssemblyOptions, 'exact' | 'armingOf' | 'memoryOf' | 'mix' | 'ignoresKeys'> &
    Partial<Pick<AssemblyOptions, 'camera' | 'assets'>>,
): Promise<Runtime> {
  const picture = document.createElement('canvas');
  const gpu = new ThreeGpu(picture, alpha);
  const pending = new PendingLoads();
  const assets: AssetSource = async (key) => {
    if (options.assets) return options.assets(key);
    const entry = patch.assets?.[key];
    if (entry?.path !== undefined) return openLinked(entry);
    const name = entry?.name ?? key;
    if (!served.includes(key)) throw missingAsset(name);
    return { name, url: `media/${key}`, release: () => {} };
  };
  const cameras: CameraFeed[] = [];
  const camera = (): CameraFeed => {
    cameras.push(
      cameraFile
        ? fileCamera(cameraFile.asset, cameraFile.isStill, assets, {
            renderer: gpu.renderer,
            pending,
            exact: options.exact,
          })
        : standInCamera(pending),
    );
    return cameras.at(-1) as CameraFeed;
  };
  const running = assemble({
    ...options,
    catalog,
    gpu,
    seed,
    watched,
    picture,
    assets,
    pending,
    camera: options.camera ?? camera,
  });
  const { master } = running.show;
  const view = exactView(shows, patch.stage ?? DEFAULT_STAGE, running.scheduler, gpu, catalog, alpha);
  master.onTrackLevel = () => view.apply(master.level);
  master.onTrackLevel();
  running.show.open(patch);
  const pause = (): Promise<unknown> => new Promise((resolve) => setTimeout(resolve));
  await running.scheduler.preload(() => pending.settled(), pause);
  // A display's layers may depend on the stage, which the scheduler knows only now.
  master.onTrackLevel();
  await running.scheduler.ready(pause);
  const screens = running.scheduler.plan ? screensOf(running.scheduler.plan, catalog) : [];
  if ('screen' in shows && shows.screen && !screenNamed(screens, shows.screen))
    throw new Refusal(
      `The patch has no screen ${quote(shows.screen)}. It has ${screens.map(({ name }) => quote(name)).join(', ') || 'none'}.`,
    );
  const unreadable = cameras.map((feed) => feed.notice()).find(Boolean);
  if (unreadable) throw new Refusal(unreadable.message);
  return { ...running, gpu, pending, view };
}
