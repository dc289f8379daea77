// Runs the first frame of a patch without a GPU or a browser, to find the faults that nodes report only as they run.
import type { Diagnostic } from '../../core/compile/diagnostics';
import { MINIMUM_LIMITS } from '../../core/compile/plan';
import type { Notice, Devices } from '../../core/node/devices';
import type { Bundle } from '../../core/patch/bundle';
import { missingAsset, messageOf } from '../../core/patch/refusal';
import type { Gpu } from '../../core/runtime/gpu';
import { diagnosticsOf } from '../../core/runtime/scheduler';
import { Scheduler } from '../../core/runtime/scheduler';
import { Show } from '../../core/show/show';
import { catalog } from '../catalog';
import { FEATURES } from './features';

/** The fault of a node that asks for a device which only a browser has. Such a node is passed over. */
const NEEDS_BROWSER = 'It needs a browser.';

const nothing = (): undefined => undefined;

const NO_GPU: Gpu = {
  limits: MINIMUM_LIMITS,
  lost: false,
  generation: 0,
  resize: nothing,
  show: nothing,
  clear: nothing,
  fence: () => () => true,
  time: () => () => 0,
  program: () => ({ compiled: () => true, warm: nothing, set: nothing, draw: nothing, dispose: nothing }),
  reader: () => ({ request: nothing, take: nothing, dispose: nothing }),
  target: (spec) => ({ spec, handle: undefined, dispose: nothing }),
  picture: () => ({ handle: undefined, upload: nothing, dispose: nothing }),
};

export async function dryRun({ patch, assets }: Bundle): Promise<Diagnostic[]> {
  const loads: Promise<unknown>[] = [];
  const file: Devices['file'] = (read) => {
    let loaded = '';
    let fault: Notice | undefined;
    const feed = {
      data: undefined as Awaited<ReturnType<typeof read>> | undefined,
      picture: nothing,
      dispose: nothing,
    };
    const open = async (key: string, isLegacy: boolean): Promise<void> => {
      const name = patch.assets?.[key]?.name ?? key;
      const content = assets.get(key);
      if (!content) throw missingAsset(name);
      feed.data = await read(new Uint8Array(await content.arrayBuffer()), name, isLegacy);
    };
    const load = (key: string, isLegacy = false): void => {
      if (key && key !== loaded)
        loads.push(
          open(key, isLegacy).catch((error: unknown) => (fault = { severity: 'error', message: messageOf(error) })),
        );
      loaded = key;
    };
    return Object.assign(feed, { load, notice: () => fault });
  };
  const show: Show = new Show(catalog, () => scheduler);
  const own: Partial<Devices> = Object.assign(
    { show, file, waitFor: (loading: Promise<unknown>) => loads.push(loading) },
    ...(await Promise.all(FEATURES.map((feature) => feature.checkingDevices?.()))),
  );
  const devices = new Proxy(own as Devices, {
    get(known, name: keyof Devices) {
      if (name in known) return known[name];
      throw new Error(NEEDS_BROWSER);
    },
  });
  const scheduler = new Scheduler({ catalog, gpu: NO_GPU, devices, liveControl: show });
  const settled = async (): Promise<void> => void (await Promise.allSettled(loads));
  show.open(patch);
  await scheduler.preload(settled, async () => {});
  await scheduler.exactFrame(settled);
  const diagnostics = diagnosticsOf(scheduler).filter(({ message }) => message !== NEEDS_BROWSER);
  scheduler.dispose();
  return diagnostics;
}
