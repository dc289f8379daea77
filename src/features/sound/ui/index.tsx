// In the inspector of a node that listens: the beat that it hears, and whether the tempo follows that.
import type { VNode } from 'preact';
import { setTempo } from '../../../core/patch/edits';
import { TEMPO_ACTIONS } from '../../../core/show/tempo-knobs';
import type { EditorFeature } from '../../../editor/feature';
import type { Monitor } from '../../../editor/monitor';
import { BeatButtons, hearingOf } from '../../../editor/panels/beat-buttons';
import type { Session } from '../../../editor/session';
import { SOUND_FILE_NODE, SOUND_NODE } from '../devices';
import './sound.css';

export function soundUi(session: Session, monitor: Monitor): EditorFeature {
  const { show } = session;
  const isFollowed = (id: string): boolean => session.patch.value.tempo?.sound === id;
  const Hearing = ({ id }: { id: string }): VNode => {
    const source =
      monitor.now.value >= 0 && !monitor.idle.value.has(id)
        ? show.scheduler.instance(id)?.process?.beatSource
        : undefined;
    const { isSure, words } = source ? hearingOf(source) : { isSure: false, words: 'Not listening' };
    return (
      <span class="grow">
        <i class={isSure ? 'lamp on' : source?.bpm ? 'lamp unsure' : 'lamp'} /> {words}
        {source?.bpm && <small> {source.bpm.toFixed(1)} bpm</small>}
      </span>
    );
  };
  const Part = ({ id }: { id: string }): VNode => (
    <div class="hearing">
      <div>
        <Hearing id={id} />
        <label>
          <input
            type="checkbox"
            checked={isFollowed(id)}
            disabled={session.locked.value}
            onChange={() =>
              session.edit((draft) =>
                setTempo(draft, isFollowed(id) ? { sound: undefined } : { sound: id, clock: undefined }),
              )
            }
          />
          The tempo follows it
        </label>
      </div>
      {isFollowed(id) && <BeatButtons show={show} />}
    </div>
  );
  const InControls = (): VNode | null => {
    const id = session.patch.value.tempo?.sound;
    return id === undefined ? null : (
      <div class="hearing">
        <Hearing id={id} />
        <BeatButtons show={show} />
      </div>
    );
  };
  return {
    nodeParts: [{ types: [SOUND_NODE, SOUND_FILE_NODE], Part }],
    slots: { controls: InControls },
    commands: Object.entries(TEMPO_ACTIONS).map(([target, { label }]) => ({
      label,
      group: 'Show',
      run: () => show.press(target, 1),
    })),
  };
}
