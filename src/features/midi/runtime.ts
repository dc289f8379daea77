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
  let wanted: string | undefined;
  return {
    hub,
    devices: hub.devices,
    start: () => hub.resume(),
    beforeFrame: (now) => hub.tick(now),
    play({ midi }) {
      if (midi === undefined) return;
      wanted = midi === true ? '' : String(midi);
      hub.enable();
    },
    faults: () => (wanted === undefined ? [] : missingDevices(hub, wanted)),
  };
}

/** The controller that `--midi` names plays the mappings of every device that is missing. */
function missingDevices({ ports, router }: MidiHub, wanted: string): string[] {
  if (ports.access === 'asking') return [];
  if (ports.excuse) return [ports.excuse];
  const present = [...ports.inputs.keys()];
  const standIn = findDevice(wanted, present);
  router.standIn(standIn);
  const missing = [...router.wanted].flatMap(([name, found]) => (found ? [] : name));
  return (wanted && !standIn ? [wanted] : missing).map(
    (name) => `The MIDI device “${name}” is not connected. Connected: ${present.join(', ') || 'none'}.`,
  );
}
