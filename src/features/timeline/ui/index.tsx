// The timeline in the editor: its panel, its button, its commands, and its item in each parameter's menu.
import { ChartGantt } from 'lucide-preact';
import type { VNode } from 'preact';
import type { AssetSource } from '../../../core/browser/assets';
import type { EditorFeature, SlotProps } from '../../../editor/feature';
import { hintOf, type Command } from '../../../editor/keys';
import type { Monitor } from '../../../editor/monitor';
import { onDemand } from '../../../editor/panels/on-demand';
import type { Session } from '../../../editor/session';
import { removeTrack } from '../edits';
import type { TimelinePlayer } from '../player';
import type { MarkerEditing } from './markers';
import { Workspace } from './workspace';

export type { MarkerEditing } from './markers';

const TimelinePanel = onDemand(async () => (await import('./panel')).TimelinePanel);
const CompactTransport = onDemand(async () => (await import('./transport-buttons')).CompactTransport);

interface Parts {
  session: Session;
  monitor: Monitor;
  player: TimelinePlayer;
  markers: MarkerEditing;
  assets: AssetSource;
}

export function timelineUi({ session, monitor, player, markers, assets }: Parts): EditorFeature {
  const workspace = new Workspace(session, player, monitor.paused);
  const { isOpen, isRecording } = workspace;
  const group = 'Timeline';
  const toggle: Command = {
    label: 'Show or hide the timeline',
    group,
    menu: 'panels',
    keys: ['f4'],
    whileTyping: true,
    run: () => workspace.setOpen(!isOpen.value),
  };
  const Button = ({ inControls }: SlotProps): VNode | null =>
    inControls || !(session.patch.value.timeline || isOpen.value) ? null : (
      <button
        class="quiet icon"
        style={session.patch.value.timeline && { color: 'var(--accent)' }}
        aria-label="Timeline"
        aria-pressed={isOpen.value}
        title={`Timeline (${hintOf(toggle)})`}
        onClick={() => toggle.run()}
      >
        <ChartGantt size={16} />
      </button>
    );
  return {
    commands: [
      toggle,
      {
        label: 'Play or pause the timeline',
        group,
        keys: ['f8'],
        whileTyping: true,
        once: true,
        run: () => workspace.togglePlaying(),
      },
      { label: 'Rewind the timeline', group, keys: ['f7'], run: () => workspace.locate(0) },
      {
        label: 'Record into the timeline, or stop',
        group,
        keys: ['f9'],
        once: true,
        run: () => workspace.setRecording(!isRecording.value),
      },
    ],
    slots: {
      transport: Button,
      foot: () => (isOpen.value ? <TimelinePanel {...{ workspace, monitor, markers, assets }} /> : null),
      controls: () => (session.patch.value.timeline ? <CompactTransport {...{ workspace, monitor }} /> : null),
    },
    inputMenu(address) {
      if (!workspace.portOf(address)) return [];
      if (!session.patch.value.timeline?.tracks?.[address])
        return [{ label: 'Give it a track', hint: 'on the timeline', run: () => workspace.addTrack(address) }];
      const show = (): void => {
        workspace.setOpen(true);
        workspace.currentTrack.value = address;
      };
      return [
        { label: 'Show its track', run: show },
        { label: 'Remove its track', run: () => session.edit((draft) => removeTrack(draft, address)) },
      ];
    },
  };
}
