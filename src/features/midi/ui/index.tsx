// MIDI in the editor: its tab, and Learn in the top bar.
import type { EditorFeature } from '../../../editor/feature';
import type { Monitor } from '../../../editor/monitor';
import { onDemand } from '../../../editor/panels/on-demand';
import type { Session } from '../../../editor/session';
import type { MidiHub } from '../browser/hub';
import { LearnButton } from './learn-button';
import './midi.css';
import { markPickups } from './picking';

export { learn } from '../mapping/learn';
export { addMapping, removeMapping } from './edits';

const MidiPanel = onDemand(async () => (await import('./midi-panel')).MidiPanel);

export function midiUi(session: Session, monitor: Monitor, hub: MidiHub): EditorFeature {
  const props = { hub, controls: session.show, session, monitor };
  monitor.now.subscribe(() => markPickups(hub.router.pickupDirections()));
  return {
    tabs: [{ name: 'MIDI', Panel: () => <MidiPanel {...props} /> }],
    slots: { toolbar: () => <LearnButton {...props} /> },
  };
}
