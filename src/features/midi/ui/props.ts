// What every part of the MIDI panel is given.
import type { ControlApi } from '../../../core/show/control-api';
import type { Monitor } from '../../../editor/monitor';
import type { Session } from '../../../editor/session';
import type { MidiHub } from '../browser/hub';

export interface MidiProps {
  hub: MidiHub;
  controls: ControlApi;
  session: Session;
  monitor: Monitor;
}
