// The cue list, with go and back.
import { ChevronDown, ChevronRight, FileUp, Plus, TimerOff } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { copy } from '../../../core/patch/copy';
import type { Patch } from '../../../core/patch/schema';
import { hintOf, type Command } from '../../../editor/keys';
import { IconButton } from '../../../editor/panels/parts';
import { formatNumber } from '../../../editor/words';
import { addCue } from '../edits';
import { inOrder, type Cue, type CueList } from '../sections';
import { CueForm } from './cue-form';
import { chooseSequence } from './import-sequence';
import type { CueListProps } from './props';

export function CuePanel({ commands, ...props }: CueListProps & { commands: Record<'go' | 'back', Command> }): VNode {
  const { session, monitor, player, timeline } = props;
  const { show } = session;
  const [open, setOpen] = useState<string>();
  const patch = session.patch.value;
  const cues = inOrder(patch.cues);
  const { current, progress } = monitor.now.value >= 0 ? player.list : { current: undefined, progress: undefined };
  useEffect(() => document.querySelector('.entry[aria-current=true]')?.scrollIntoView({ block: 'nearest' }), [current]);

  const setList = (changes: CueList): void =>
    session.edit((draft) => (draft.cueList = copy({ ...patch.cueList, ...changes })));
  const add = (): void => {
    const used = new Set(cues.map(([, { preset }]) => preset));
    const [preset] = inOrder(patch.presets).find(([id]) => !used.has(id)) ?? [];
    session.edit((draft) => setOpen(addCue(draft, { fade: 3, ...(preset && { preset }) })));
  };
  return (
    <>
      <div class="bar transport-cues">
        <button
          class="go"
          data-target="/go"
          title={hintOf(commands.go)}
          disabled={cues.length === 0}
          onClick={() => commands.go.run()}
        >
          Go
        </button>
        <button
          data-target="/back"
          title={hintOf(commands.back)}
          disabled={cues.length === 0}
          onClick={() => commands.back.run()}
        >
          Back
        </button>
        <IconButton
          icon={TimerOff}
          command={{ label: 'Stop following', run: () => player.list.stop() }}
          disabled={progress === undefined}
        />
        <small class="grow" data-target="/jump" tabIndex={0}>
          {player.list.number > 0 ? `Cue ${player.list.number} of ${cues.length}` : 'At the top'}
          {patch.timeline && ` · ${timeline.seconds.toFixed(1)} s`}
          {player.list.awaited !== undefined && ' · waiting for Go'}
        </small>
        <label>
          <input
            type="checkbox"
            checked={Boolean(patch.cueList?.loop)}
            onChange={() => setList({ loop: !patch.cueList?.loop || undefined })}
          />{' '}
          Loop
        </label>
        <label title="The first cue goes when the patch opens.">
          <input
            type="checkbox"
            checked={Boolean(patch.cueList?.start)}
            onChange={() => setList({ start: !patch.cueList?.start || undefined })}
          />{' '}
          Auto start
        </label>
        <IconButton icon={FileUp} command={{ label: 'Import a timed sequence', run: () => chooseSequence(session) }} />
        <IconButton icon={Plus} command={{ label: 'Add a cue', run: add }} />
      </div>
      <div class="body score">
        {cues.length === 0 && (
          <p class="doc">
            A cue fades to a preset, glides a cursor or fires a trigger. Capture some presets, and then add a cue for
            each.
          </p>
        )}
        {cues.map(([id, cue], index) => (
          <div key={id}>
            <div class="entry" aria-current={id === current} style={{ '--done': id === current ? (progress ?? 0) : 0 }}>
              <button
                class="icon"
                aria-label={`Jump to cue ${index + 1}`}
                data-target={`/cue/${id}`}
                onClick={() => show.press(`/cue/${id}`, 1)}
              >
                {index + 1}
              </button>
              <button
                class="quiet grow opens"
                aria-expanded={open === id}
                onClick={() => setOpen(open === id ? undefined : id)}
              >
                <span class="grow">{cue.name || patch.presets?.[cue.preset ?? '']?.name || 'Cue'}</span>
                <small>{summary(patch, cue)}</small>
                {open === id ? <ChevronDown size={13} /> : <ChevronRight size={13} />}
              </button>
            </div>
            {open === id && <CueForm {...props} id={id} cue={cue} />}
          </div>
        ))}
        {!patch.timeline && cues.length > 0 && (
          <p class="doc">To have cues go at times in a piece of music, add markers on the timeline (F4).</p>
        )}
      </div>
    </>
  );
}

function summary(
  { timeline }: Patch,
  { wait, fade, follow, at, key, beats, glide, waitsForGo, locate, transport }: Cue,
): string {
  const time = (what: string, length: number | undefined): string | false =>
    length !== undefined && `${what} ${formatNumber(length)} ${beats ? 'beats' : 's'}`;
  const stamp = at !== undefined && timeline && `${waitsForGo ? 'waits ' : ''}at ${formatNumber(at)} s`;
  return [
    key && `key ${key}`,
    stamp,
    time('wait', wait || undefined),
    time(glide ? 'glide' : 'fade', fade),
    locate !== undefined && `to ${formatNumber(locate)} s`,
    transport,
    time('next after', follow),
  ]
    .filter(Boolean)
    .join(' · ');
}
