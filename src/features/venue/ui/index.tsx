// The projector and the player in the editor.
import type { VNode, FunctionComponent } from 'preact';
import type { EditorFeature } from '../../../editor/feature';
import type { Monitor } from '../../../editor/monitor';
import { sayRefusal } from '../../../editor/overlays';
import { onDemand } from '../../../editor/panels/on-demand';
import { Mount } from '../../../editor/panels/parts';
import type { Session } from '../../../editor/session';
import type { Projector } from '../browser/projector';
import { openPlayer, exportSite } from './player';

const OutputPanel = onDemand(async () => (await import('./output-panel')).OutputPanel);

/** `Footer` is shown at the end of the Output tab. */
export function venueUi(
  session: Session,
  monitor: Monitor,
  projector: Projector,
  Footer: FunctionComponent,
): EditorFeature {
  const group = 'Show';
  const Panel = (): VNode => (
    <OutputPanel session={session} monitor={monitor} projector={projector}>
      <Footer />
    </OutputPanel>
  );
  return {
    commands: [
      { label: 'Open an output window', group, run: () => void projector.window.open().catch(sayRefusal) },
      { label: 'Open in the player', group, run: () => openPlayer(session) },
      { label: 'Export as a site', group, run: () => void exportSite(session).catch(sayRefusal) },
    ],
    tabs: [{ name: 'Output', Panel }],
    slots: { overPicture: () => <Mount element={projector.cover} name="cover" /> },
  };
}
