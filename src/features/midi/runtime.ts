// MIDI, in a page that runs a patch.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { ROUNDING_SECONDS, type TimelinePlayer } from '../timeline';
import { MidiHub, SET_UP_KEY } from './browser/hub';
import type { MidiFileMessage } from './file/read';
import { findDevice } from './mapping/names';
import { MIDI_FILE, type MidiDevices } from './messages';

export type { MidiHub } from './browser/hub';

/** Sending MIDI is allowed for a whole patch, so its setting is kept as that of a node with no identity. */
const WHOLE_PATCH = '';

interface MidiFeature extends RuntimeFeature<MidiDevices> {
  hub: MidiHub;
  /** For a render: returns a function that plays the messages up to a time, in seconds. */
  playerOf(messages: readonly MidiFileMessage[]): (seconds: number) => void;
}

export function startMidi({ show, armingOf, locks }: RuntimeContext, timeline: TimelinePlayer): MidiFeature {
  const hub = new MidiHub(show, armingOf(WHOLE_PATCH), locks);
  let requested: string | undefined;
  timeline.timeCode = () => hub.timeCode.read(performance.now());
  return {
    hub,
    devices: hub.devices,
    start() {
      hub.resume();
      void hub.loadSetUp();
    },
    settingChanged: (key) => key === SET_UP_KEY && void hub.loadSetUp(),
    beforeFrame: (now) => hub.tick(now),
    close: () => hub.stopClock(),
    playerOf(messages) {
      let next = 0;
      hub.router.setFallbackDevice(MIDI_FILE);
      return (seconds) => {
        for (let message; (message = messages[next]) && message.seconds <= seconds + ROUNDING_SECONDS; next++)
          hub.receive(MIDI_FILE, message.bytes, 1000 * message.seconds);
        hub.router.tick(1000 * seconds);
      };
    },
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
