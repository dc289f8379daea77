// A patch in real time, for its LEDs alone.
import { catalog } from '../catalog';
import { flatten } from '../../core/compile/flatten';
import { Camera } from '../../features/media/browser/camera';
import type { DeviceMemory } from '../../core/browser/chosen-device';
import { collectGarbageRegularly } from '../../core/browser/collect-garbage';
import { chooseNetwork } from '../../features/leds/browser/bridge-sender';
import type { Arming } from '../../features/leds/browser/output';
import { startTicker } from '../../core/browser/ticker';
import { inOrder } from '../../features/cues/sections';
import { findDevice } from '../../features/midi/mapping/names';
import type { PlayJob, Report } from './job';
import { diagnosticsOf, load, type Runtime } from './load';

let playing: Runtime;
let wantedMidi: string | undefined;
let frames = 0;
/** Devices know a node by its identity, and the command line by its id. */
const ids = new Map<string, string>();

function idOf(identity: string): string {
  return ids.get(identity) ?? identity;
}

/** Every node of a kind gets the device whose name has `part` in it, or with an empty one, the usual device. */
function named(part: string | undefined): DeviceMemory {
  return { recall: () => (part === undefined ? undefined : { id: '', label: part }), remember: () => {} };
}

export async function play(job: PlayJob): Promise<void> {
  const { armed, oscPort, live, cue } = job;
  chooseNetwork(job.network);
  for (const [id, identity] of flatten(job.patch, catalog).identities) ids.set(identity, id);
  const armingOf = (identity: string): Arming => ({
    has: (destination) => {
      if (destination === 'midi') return live.midi !== undefined;
      return armed === 'all' ? destination.includes('://') : armed[idOf(identity)] === destination;
    },
    set: () => {},
  });
  const camera = live.camera === undefined ? undefined : (): Camera => new Camera(named(live.camera));
  playing = await load(job, { exact: false, armingOf, camera, memoryOf: () => named(live.audio) });
  if (oscPort !== undefined) await playing.osc.listen(oscPort);
  wantedMidi = live.midi;
  if (wantedMidi !== undefined) playing.midi.enable();
  if (cue) playing.show.resume(inOrder(job.patch.cues).findIndex(([id]) => id === cue) + 1);
  const tick = (now: number): void => void (playing.frame(now) !== undefined && playing.scheduler.drawing && frames++);
  startTicker(tick, () => []);
  collectGarbageRegularly();
}

export async function stop(): Promise<void> {
  playing.rig.close();
}

export async function report(): Promise<Report> {
  const { rig, scheduler, show } = playing;
  const links = [...rig.outputs].flatMap(([identity, output]) =>
    output.links.map(({ destination, status }) => {
      const { frames: sent = 0, packets = 0, dropped = 0 } = status ?? {};
      return { node: idOf(identity), destination, armed: status !== undefined, frames: sent, packets, dropped };
    }),
  );
  const faults = [...(scheduler.lost ? ['The graphics context is lost.'] : []), ...midiFaults()];
  return { diagnostics: diagnosticsOf(scheduler), links, faults, frames, cue: show.cues.current };
}

/** The controller that was named plays the mappings of every device that is missing. */
function midiFaults(): string[] {
  const { ports, router } = playing.midi;
  if (wantedMidi === undefined || ports.access === 'asking') return [];
  if (ports.excuse) return [ports.excuse];
  const present = [...ports.inputs.keys()];
  const standIn = findDevice(wantedMidi, present);
  router.standIn(standIn);
  const missing = [...router.wanted].flatMap(([name, found]) => (found ? [] : name));
  return (wantedMidi && !standIn ? [wantedMidi] : missing).map(
    (name) => `The MIDI device “${name}” is not connected. Connected: ${present.join(', ') || 'none'}.`,
  );
}
