// Joins the scheduler, the show and the devices, in the same way for every page that runs a patch.
import type { CompileOptions } from '../core/compile/compile';
import { Claims } from '../core/browser/output-locks';
import type { FrozenFrames } from '../core/browser/frozen-frames';
import { createDevices, type DeviceOptions } from '../features/media/runtime';
import type { Arming } from '../features/leds/browser/output';
import { Rig } from '../features/leds/browser/outputs';
import { MidiHub } from '../features/midi/browser/hub';
import { OscHub } from '../features/osc/browser/hub';
import { soundDevices, type SoundOptions } from '../features/sound/runtime';
import { Pace } from '../core/runtime/frame-pacer';
import { Scheduler, type SchedulerOptions } from '../core/runtime/scheduler';
import { Show, type Store } from '../core/show/show';

export interface Parts
  extends
    Omit<DeviceOptions, 'leds'>,
    Pick<SchedulerOptions, 'catalog' | 'gpu' | 'seed' | 'startSeconds'>,
    Pick<SoundOptions, 'mix'>,
    Pick<CompileOptions, 'forceCut'> {
  /** Without these, nothing is armed, remembered or stored. */
  armingOf?(node: string): Arming;
  memoryOf?: SoundOptions['memoryOf'];
  store?: Store;
  /** Without these, it takes itself for the only page on the machine. */
  claims?: Claims;
  frozenFrames?: FrozenFrames;
  /** Sound files make no sound, and sound inputs are stand-ins, as they are in an exact run. */
  silent?: boolean;
}

export interface Running {
  scheduler: Scheduler;
  show: Show;
  rig: Rig;
  midi: MidiHub;
  osc: OscHub;
  /** One frame of a live run, at `now` in milliseconds. Returns the seconds since the last, or nothing if the GPU is too busy. */
  frame(now: number, options?: { paused?: boolean; yields?: boolean }): number | undefined;
}

export function assemble(parts: Parts): Running {
  const {
    armingOf = () => ({ has: () => false, set: () => {} }),
    memoryOf = () => ({ recall: () => undefined, remember: () => {} }),
    claims = new Claims(),
  } = parts;
  const show: Show = new Show(
    parts.catalog,
    () => scheduler,
    parts.store,
    () => performance.now(),
  );
  const rig = new Rig(armingOf, show.master, claims, parts.frozenFrames);
  const midi = new MidiHub(show, armingOf(''), claims);
  const osc = new OscHub(show, { mapped: (address, value) => midi.osc(address, value), armingOf, claims });
  const devices = {
    ...createDevices({ ...parts, leds: rig.open }),
    ...soundDevices({ ...parts, memoryOf, exact: parts.silent ?? parts.exact }),
    ...midi.devices,
    ...osc.devices,
    readModel: async (bytes: Uint8Array, name: string) =>
      (await import('../features/scene/browser/gltf')).readModel(bytes, name),
    waitFor: (loading: Promise<unknown>) => parts.pending.add(loading),
    show,
  };
  const scheduler = new Scheduler({ ...parts, devices, conductor: show });
  scheduler.finish({}, { level: 1 });
  parts.pending.onDone = () => scheduler.refresh();
  const pace = new Pace(parts.gpu);
  let { life } = parts.gpu;
  let last: number | undefined;
  const frame: Running['frame'] = (now, { paused = false, yields = false } = {}) => {
    show.settle(now);
    midi.tick(now);
    osc.tick(now);
    rig.tick();
    // No frames will come for a while, and the last must not be held.
    if (life !== parts.gpu.life) rig.darken();
    ({ life } = parts.gpu);
    if (!pace.admits(now, yields)) return undefined;
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    show.unprompted(() => (paused ? scheduler.pausedFrame() : scheduler.frame(seconds)));
    pace.drew(now);
    return seconds;
  };
  return { scheduler, show, rig, midi, osc, frame };
}
