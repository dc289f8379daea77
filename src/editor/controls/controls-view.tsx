// The controls view: only the picture and the exposed parameters. It suits beginners, and phones open with it.
import { signal } from '@preact/signals';
import { Dices, LockOpen, Redo2, Undo2, Workflow } from 'lucide-preact';
import type { VNode } from 'preact';
import './controls.css';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { tabSettings } from '../../core/browser/settings';
import { exposedOf } from '../../core/show/exposed';
import { Slot } from '../feature';
import type { Files } from '../files';
import type { Command } from '../keys';
import { LiveChip } from '../panels/live-chip';
import { Messages } from '../panels/messages';
import { IconButton } from '../panels/parts';
import { Stage, type StageProps } from '../panels/stage';
import { Mutator } from './mutator';
import { Notices, Parameters } from './panel';

/** The name of both the URL parameter and the tab setting that choose this view. */
const KEY = 'controls';
const PHONE_QUERY = '(max-width: 600px), (max-height: 500px) and (pointer: coarse)';

export const showsControls = signal(
  new URLSearchParams(location.search).has(KEY) || (tabSettings.read<boolean>(KEY) ?? matchMedia(PHONE_QUERY).matches),
);

/** Switches between this view and the graph, so that a reload comes back to the same one. */
function setView(controls: boolean): void {
  showsControls.value = controls;
  tabSettings.write(KEY, controls);
  const url = new URL(location.href);
  if (controls || !url.searchParams.has(KEY)) return;
  url.searchParams.delete(KEY);
  history.replaceState(history.state, '', url);
}

export const controlsCommand: Command = { label: 'Controls', group: 'View', run: () => setView(!showsControls.value) };

export function ControlsView({ files, ...stage }: StageProps & { files: Files }): VNode {
  const { session, monitor, commands } = stage;
  const { catalog } = session;
  const patch = session.patch.value;
  const idle = monitor.idle.value;
  const groups = useMemo(() => exposedOf(patch, catalog).filter(({ id }) => !idle.has(id)), [patch, idle]);
  const mutator = useMemo(() => new Mutator(session), []);
  useLayoutEffect(() => mutator.watch(), []);
  // No node is edited out of sight: whatever adds or selects one, such as a paste, brings the graph back.
  useLayoutEffect(() => {
    session.select([]);
    return session.selection.subscribe(({ length }) => length > 0 && setView(false));
  }, []);
  const historyButton = (direction: 'undo' | 'redo', icon: typeof Undo2): VNode => (
    <IconButton
      icon={icon}
      command={{ ...commands[direction], run: () => mutator.step(direction) }}
      disabled={!mutator.can(direction)}
    />
  );

  return (
    <>
      <header class="top playing">
        <Slot name="beforeTitle" inControls />
        <h1 class="grow">{patch.title || 'Untitled'}</h1>
        {session.locked.value && (
          <IconButton icon={LockOpen} command={{ ...commands.lock, label: 'Leave show mode' }} />
        )}
        <Slot name="sharing" inControls />
        <button onClick={() => setView(false)}>
          <Workflow size={15} /> Graph
        </button>
      </header>
      <main class="playing">
        <Stage {...stage} inControls />
        <section class="desk" aria-label="Controls">
          <div class="scroll" key={session.opened.value}>
            <Notices session={session} monitor={monitor} />
            <Slot name="controls" inControls />
            <Parameters session={session} monitor={monitor} files={files} groups={groups} />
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
            <LiveChip session={session} monitor={monitor} />
            {historyButton('undo', Undo2)}
            {historyButton('redo', Redo2)}
          </footer>
        </section>
        <Messages session={session} exportCommand={commands.export} />
      </main>
    </>
  );
}
