// The picture and the exposed parameters alone: a beginner's way in, and what a phone opens with.
import './controls.css';
import { signal } from '@preact/signals';
import { Dices, LayoutGrid, LockOpen, Redo2, Share2, Undo2, Workflow } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { tabNotes } from '../../core/browser/settings';
import type { Commands } from '../commands';
import type { Command } from '../keys';
import { Messages } from '../panels/messages';
import { IconButton } from '../panels/parts';
import { Stage } from '../panels/stage';
import { roomButton } from '../../features/rooms/ui/invitation';
import { LiveChip } from '../panels/live-chip';
import type { Workbench } from '../workbench';
import { exposedOf } from './exposed';
import { Mutator } from './mutator';
import { Notices, Parameters, Score } from './panel';

/** In the URL, and among the tab's notes. */
const KEY = 'controls';
const PHONE = '(max-width: 600px), (max-height: 500px) and (pointer: coarse)';

export const showsControls = signal(
  new URLSearchParams(location.search).has(KEY) || (tabNotes.read<boolean>(KEY) ?? matchMedia(PHONE).matches),
);

/** A reload comes back to the same view. */
function setView(controls: boolean): void {
  showsControls.value = controls;
  tabNotes.write(KEY, controls);
  const url = new URL(location.href);
  if (controls || !url.searchParams.has(KEY)) return;
  url.searchParams.delete(KEY);
  history.replaceState(history.state, '', url);
}

export function controlsCommands(_bench: Workbench): Record<'controls', Command> {
  return { controls: { label: 'Controls', group: 'View', run: () => setView(!showsControls.value) } };
}

interface Props {
  bench: Workbench;
  commands: Commands & Record<'gallery' | 'share', Command>;
}

export function ControlsView({ bench, commands }: Props): VNode {
  const { session, catalog, monitor } = bench;
  const patch = session.patch.value;
  const idle = monitor.idle.value;
  const groups = useMemo(() => exposedOf(patch, catalog).filter(({ id }) => !idle.has(id)), [patch, idle]);
  const mutator = useMemo(() => new Mutator(bench), []);
  useLayoutEffect(() => mutator.watch(), []);
  // No node is edited out of sight: whatever adds or selects one, such as a paste, brings the graph back.
  useLayoutEffect(() => {
    session.select([]);
    return session.selection.subscribe(({ length }) => length > 0 && setView(false));
  }, []);
  const stepper = (way: 'undo' | 'redo', icon: typeof Undo2): VNode => (
    <IconButton icon={icon} command={{ ...commands[way], run: () => mutator.step(way) }} disabled={!mutator.can(way)} />
  );

  return (
    <>
      <header class="top playing">
        <button class="quiet" onClick={() => commands.gallery.run()}>
          <LayoutGrid size={15} /> Patches
        </button>
        <h1 class="grow">{patch.title || 'Untitled'}</h1>
        {session.locked.value && (
          <IconButton icon={LockOpen} command={{ ...commands.lock, label: 'Leave show mode' }} />
        )}
        {roomButton.value}
        <IconButton icon={Share2} command={commands.share} />
        <button onClick={() => setView(false)}>
          <Workflow size={15} /> Graph
        </button>
      </header>
      <main class="playing">
        <Stage picture={bench.picture} inspecting={bench} commands={commands} performing />
        <section class="desk" aria-label="Controls">
          <div class="scroll" key={session.opened.value}>
            <Notices bench={bench} />
            <Score bench={bench} />
            <Parameters bench={bench} groups={groups} />
            {groups.length === 0 && (
              <div class="nothing">
                <h2>No controls yet</h2>
                <p>
                  In the graph, click a node, press the mark beside one of its parameters, and choose “Expose it”. It
                  will appear here.
                </p>
                <button onClick={() => setView(false)}>Open the graph</button>
              </div>
            )}
          </div>
          <footer>
            <button class="go" disabled={mutator.addresses(groups).length === 0} onClick={() => mutator.mutate(groups)}>
              <Dices size={17} /> Mutate
            </button>
            <LiveChip session={session} show={bench.show} monitor={monitor} />
            {stepper('undo', Undo2)}
            {stepper('redo', Redo2)}
          </footer>
        </section>
        <Messages session={session} rescue={commands.export} />
      </main>
    </>
  );
}
