// The page's side of `fieldwork play`: runs a patch in real time, for its LEDs alone.
import { PendingLoads } from '../../core/browser/assets';
import type { RememberedDevice } from '../../core/browser/chosen-device';
import { collectGarbageRegularly } from '../../core/browser/collect-garbage';
import type { Arming } from '../../core/browser/consent';
import { startTicker } from '../../core/browser/ticker';
import { flatten } from '../../core/compile/flatten';
import { diagnosticsOf } from '../../core/runtime/scheduler';
import { LiveCamera } from '../../features/media/browser/camera';
import { connectRemote } from '../../features/remote/runtime';
import { catalog } from '../catalog';
import type { PlayJob, PlayReport } from './job';
import { load, type Runtime } from './load';

let playing: Runtime;
let frames = 0;
/** Devices know a node by its identity, and the command line by its id. */
const idsByIdentity = new Map<string, string>();

function idOf(identity: string): string {
  return idsByIdentity.get(identity) ?? identity;
}

/** Chooses the device whose name contains `part`: the default device if that is empty, and none if it is undefined. */
function deviceNamed(part: string | undefined): RememberedDevice {
  return { recall: () => (part === undefined ? undefined : { id: '', label: part }), remember: () => {} };
}

export async function play(job: PlayJob): Promise<void> {
  const { armed, options, live, resumeAt } = job;

  for (const [id, identity] of flatten(job.patch, catalog).identities) idsByIdentity.set(identity, id);
  const armingOf = (identity: string): Arming => ({
    has: (destination) => {
      if (destination === 'midi') return options.midi !== undefined;
      return armed === 'all' ? destination.includes('://') : armed[idOf(identity)] === destination;
    },
    set: () => {},
  });
  const camera =
    live.camera === undefined
      ? undefined
      : (): LiveCamera => new LiveCamera(deviceNamed(live.camera), new PendingLoads());
  playing = await load(job, { exact: false, armingOf, camera, memoryOf: () => deviceNamed(live.audio) });
  for (const feature of playing.all) await feature.play?.(options);
  playing.features.cues.player.startAt(resumeAt?.cue);
  playing.features.timeline.player.startAt(resumeAt?.timeline);
  if (job.master) playing.show.master.set(job.master);
  const afterFrame = options.remote ? await connectRemote(playing) : undefined;
  const tick = (now: number): void => {
    if (playing.frame(now) === undefined || !playing.scheduler.drawing) return;
    frames++;
    afterFrame?.();
  };
  startTicker(tick, () => []);
  collectGarbageRegularly();
}

export async function stop(): Promise<void> {
  for (const feature of playing.all) feature.close?.();
}

export async function report(): Promise<PlayReport> {
  const { features, all, scheduler } = playing;
  const links = [...features.leds.ledOutputs.outputs].flatMap(([identity, output]) =>
    output.links.map(({ destination, status }) => {
      const { frames: sent = 0, packets = 0, dropped = 0 } = status ?? {};
      const isWaiting = status?.state === 'connecting';
      return {
        node: idOf(identity),
        destination,
        armed: status !== undefined,
        isWaiting,
        frames: sent,
        packets,
        dropped,
      };
    }),
  );
  const faults = [
    ...(scheduler.lost ? ['The graphics context is lost.'] : []),
    ...all.flatMap((feature) => feature.faults?.() ?? []),
  ];
  const place = { cue: features.cues.player.list.cueToResume, timeline: features.timeline.player.resumePoint };
  return { diagnostics: diagnosticsOf(scheduler), links, faults, frames, place, master: playing.show.master.state };
}
