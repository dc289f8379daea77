// The row along the top of the timeline's panel: its transport, its clock, and its menus.
import { Circle, Ellipsis, Magnet, Repeat, Scan, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { definitionOf } from '../../../core/compile/definitions';
import { nameOf } from '../../../core/node/names';
import { nodeOf, splitWire } from '../../../core/patch/schema';
import type { Monitor } from '../../../editor/monitor';
import { positionBelow, showMenu, showSheet } from '../../../editor/overlays';
import { IconButton } from '../../../editor/panels/parts';
import { ROUNDING_SECONDS } from '../curve';
import { roundedTime, setTimeline } from '../edits';
import { MIDI_CLOCK, TIME_CODE, type Timeline } from '../sections';
import { KeyFields } from './key-fields';
import { KEY_HELP, toggleLoop } from './keyboard';
import { SNAPS, type PanelState } from './panel-state';
import { itemsAt } from './ruler-gestures';
import { TimeBox } from './time-box';
import { TransportButtons } from './transport-buttons';
import { formatBar } from './view';

interface Props {
  state: PanelState;
  monitor: Monitor;
}

const BAR_LENGTHS = [2, 3, 4, 5, 6, 7];

export function Toolbar({ state, monitor }: Props): VNode {
  const { workspace } = state;
  const { session, player } = workspace;
  const timeline = session.patch.value.timeline ?? {};
  const settings = state.settings.value;
  const set = (changes: Partial<Timeline>): void => workspace.edit((draft) => setTimeline(draft, changes));
  const showSnaps = (event: Event): void =>
    showMenu(positionBelow(event), {
      title: 'Snap to',
      items: (Object.keys(SNAPS) as (keyof typeof SNAPS)[]).map((name) => ({
        label: SNAPS[name],
        checked: settings[name],
        run: () => state.adjust({ [name]: !settings[name] }),
      })),
    });
  const showMore = (event: Event): void => {
    const marker = state.markers.value.findLast(({ at }) => at <= player.seconds + ROUNDING_SECONDS);
    showMenu(
      positionBelow(event),
      {
        items: [
          ...itemsAt(state, roundedTime(player.seconds), 'at the playhead'),
          {
            label: 'Play when the patch opens',
            checked: !timeline.paused,
            run: () => set({ paused: !timeline.paused || undefined }),
          },
        ],
      },
      { title: marker?.name, items: marker ? state.markerEditing.menu(marker.id) : [] },
      {
        title: 'Beats in a bar',
        items: state.bars.value
          ? BAR_LENGTHS.map((beats) => ({
              label: String(beats),
              checked: beats === player.bars.beatsPerBar,
              run: () => set({ beatsPerBar: beats }),
            }))
          : [],
      },
      { items: [{ label: 'Keys and gestures', run: showHelp }] },
    );
  };
  return (
    <div class="toolbar">
      <TransportButtons workspace={workspace} monitor={monitor} />
      <button
        class={workspace.isRecording.value ? 'icon recording' : 'quiet icon'}
        aria-label="Record into the timeline"
        aria-pressed={workspace.isRecording.value}
        title="Record: while it plays, whatever you touch is written into its track (F9)"
        onClick={() => workspace.setRecording(!workspace.isRecording.value)}
      >
        <Circle size={12} fill="currentColor" />
      </button>
      <button
        class="quiet icon"
        aria-label="Loop the range"
        aria-pressed={Boolean(timeline.loop)}
        title="Loop the range. Shift-drag on the ruler to mark one."
        disabled={!player.isControllable}
        onClick={() => toggleLoop(state)}
      >
        <Repeat size={15} />
      </button>
      <Position state={state} monitor={monitor} />
      <ClockChoice state={state} monitor={monitor} />
      <KeyFields state={state} />
      <button class="quiet" title="The ruler’s unit" onClick={() => state.adjust({ inBars: !state.bars.value })}>
        {state.bars.value ? 'Bars' : 'Time'}
      </button>
      <button class="quiet icon" aria-label="Snapping" title="Snapping" aria-haspopup="menu" onClick={showSnaps}>
        <Magnet size={15} />
      </button>
      <IconButton icon={Scan} command={{ label: 'Show the whole timeline', run: () => state.fit() }} />
      <button class="quiet icon" aria-label="More for the timeline" aria-haspopup="menu" onClick={showMore}>
        <Ellipsis size={16} />
      </button>
      <IconButton
        icon={X}
        command={{ label: 'Hide the timeline', keys: ['f4'], run: () => workspace.setOpen(false) }}
      />
    </div>
  );
}

function Position({ state, monitor }: Props): VNode {
  const { workspace, bars } = state;
  const { seconds } = workspace.player;
  void monitor.now.value;
  return (
    <span class="position" data-target="/timeline/position">
      <TimeBox label="Playhead" seconds={seconds} change={(to) => workspace.locate(to)} />
      {bars.value && <small>{formatBar(bars.value.beatAt(seconds), bars.value.beatsPerBar, true)}</small>}
    </span>
  );
}

function ClockChoice({ state: { workspace, markerEditing }, monitor }: Props): VNode {
  const { session, player } = workspace;
  const patch = session.patch.value;
  const { clock = '', offset = 0 } = patch.timeline ?? {};
  const files = session.show
    .names()
    .filter((id) => definitionOf(patch, session.catalog, id)?.outputs.position?.kind === 'number');
  const options = new Map([
    ['', 'Its own clock'],
    ...files.map((id) => [`${id}.position`, `Follows ${nameOf(nodeOf(patch, id) ?? { type: id })}`] as const),
    [MIDI_CLOCK, 'Follows MIDI clock'],
    [TIME_CODE, 'Follows MIDI time code'],
  ]);
  if (!options.has(clock))
    options.set(clock, nodeOf(patch, splitWire(clock).node) ? `Follows ${clock}` : 'Follows a node that has gone');
  const set = (changes: Partial<Timeline>): void => workspace.edit((draft) => setTimeline(draft, changes));
  const needsFile = !patch.timeline || !(clock === '' || clock.startsWith('/') || nodeOf(patch, splitWire(clock).node));
  const onlyFile = needsFile && files.length === 1 && session.canEdit ? files[0] : undefined;
  const awaited = monitor.now.value >= 0 ? markerEditing.awaited() : undefined;
  const whyStill = (): string | undefined => {
    if (awaited !== undefined) return `Waiting for Go at ${awaited}`;
    if (clock === MIDI_CLOCK && patch.tempo?.clock === undefined) return 'Choose the clock’s device in the MIDI tab';

    if (player.lacksClock) return 'What it follows is missing, so it runs on its own clock';
    if (clock === TIME_CODE && player.hasTime && !player.isPlaying) return 'No time code is coming in';
    if (clock === '' || player.hasTime || monitor.compiling.value) return undefined;
    return clock.startsWith('/') ? 'Nothing has come in yet' : 'That node gives no time';
  };
  return (
    <>
      <select
        aria-label="The timeline’s clock"
        value={clock}
        disabled={session.locked.value}
        onChange={(event) => set({ clock: event.currentTarget.value || undefined })}
      >
        {[...options].map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      {clock === TIME_CODE && (
        <label>
          <small>from</small>{' '}
          <TimeBox label="Time code at the start" seconds={offset} change={(to) => set({ offset: to || undefined })} />
        </label>
      )}
      {onlyFile && (
        <button onClick={() => set({ clock: `${onlyFile}.position` })}>
          Follow {nameOf(nodeOf(patch, onlyFile) ?? { type: onlyFile })}
        </button>
      )}
      <small class="grow still" role="status">
        {whyStill()}
      </small>
    </>
  );
}

function showHelp(): void {
  const Content = (): VNode => (
    <div class="body" tabIndex={0}>
      <section>
        <h3>While the tracks have the focus</h3>
        <dl>
          {KEY_HELP.map(([what, how]) => (
            <div key={how}>
              <dt>{what}</dt>
              <dd>{how}</dd>
            </div>
          ))}
        </dl>
      </section>
    </div>
  );
  showSheet({ title: 'The timeline', name: 'shortcuts', Content });
}
