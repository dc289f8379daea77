// MIDI, in a page that runs a patch.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { MidiHub } from './browser/hub';
import { findDevice } from './mapping/names';
import type { MidiDevices } from './messages';

export type { MidiHub } from './browser/hub';

/** Sending MIDI is allowed for a whole patch, so its setting is kept as that of a node with no identity. */
const WHOLE_PATCH = '';

export function startMidi({ show, armingOf, locks }: RuntimeContext): RuntimeFeature<MidiDevices> & { hub: MidiHub } {
  const hub = new MidiHub(show, armingOf(WHOLE_PATCH), locks);
  let requested: string | undefined;
  return {
    hub,
    devices: hub.devices,
    start: () => hub.resume(),
    beforeFrame: (now) => hub.tick(now),
    play({ midi }) {
      if (midi === undefined) return;
      requested = midi === true ? '' : String(midi);
      hub.enable();
    },
    faults: () => (requested === undefined ? [] : missingDevices(hub, requested)),
  };
}

/** Makes the controller that `--midi` names the fallback for missing devices, and returns the faults that remain. */
function missingDevices({ ports, router }: MidiHub, requested: string): string[] {
  if (ports.access === 'asking') return [];
  if (ports.unavailableReason) return [ports.unavailableReason];
  const present = [...ports.inputs.keys()];
  const fallback = findDevice(requested, present);
  router.setFallbackDevice(fallback);
  const missing = [...router.resolvedDevices].flatMap(([name, found]) => (found ? [] : name));
  return (requested && !fallback ? [requested] : missing).map(
    (name) => `The MIDI device “${name}” is not connected. Connected: ${present.join(', ') || 'none'}.`,
  );
}
