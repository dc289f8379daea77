// What a track can play.
import type { Diagnostic } from '../../core/compile/diagnostics';
import { quote } from '../../core/node/params';
import { number, type Port } from '../../core/node/ports';
import { splitAddress, nodeOf } from '../../core/patch/schema';
import { canAutomate } from '../../core/show/fades';
import type { LiveValues } from '../../core/show/live-values';
import { BPM } from '../../core/show/tempo';
import { curveOf } from './curve';
import { MASTER_TRACK, TEMPO_TRACK, TIME_CODE, MIDI_CLOCK } from './sections';

export const TEMPO_PORT = number('The tempo. The first key is the start of bar 1.', {
  default: 120,
  unit: 'bpm',
  ...BPM,
});
const MASTER_PORT = number('Multiplies the master fader.', { default: 1, min: 0, max: 1 });

/** Returns undefined for a target that does not exist, or that cannot have a track. */
export function portOfTrack(live: LiveValues, target: string): Port | undefined {
  if (target === MASTER_TRACK) return MASTER_PORT;
  if (target === TEMPO_TRACK) return TEMPO_PORT;
  const port = target.split('.').length === 2 ? live.port(target) : undefined;
  return port && canAutomate(port) && !(port.kind === 'number' && port.clock) ? port : undefined;
}

/** What is wrong with each track that does not play as it is written, by target. */
export function trackFaults(live: LiveValues): Map<string, string> {
  const faults = new Map<string, string>();
  for (const [target, track] of Object.entries(live.patch.timeline?.tracks ?? {})) {
    const port = portOfTrack(live, target);
    const fault = port ? curveOf(track, port).fault : 'there is no such parameter, or it cannot be played';
    if (fault) faults.set(target, `The track ${target}: ${fault}.`);
  }
  return faults;
}

/** The faults of the tracks, and that of a clock whose node has gone. */
export function trackDiagnostics(live: LiveValues): Diagnostic[] {
  const { clock = MIDI_CLOCK } = live.patch.timeline ?? {};
  const faults = trackFaults(live);
  if (![MIDI_CLOCK, TIME_CODE].includes(clock) && !nodeOf(live.patch, splitAddress(clock).node))
    faults.set(clock, `The timeline follows ${quote(clock)}, which is not in the patch.`);
  return [...faults].map(([target, message]) => ({
    node: splitAddress(target).node,
    severity: 'error',
    message,
  }));
}
