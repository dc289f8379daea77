// Go, Back and the presets, in the controls view.
import type { VNode } from 'preact';
import { inOrder } from '../sections';
import type { CueProps } from './props';

export function CueButtons({ session, monitor, player }: CueProps): VNode {
  const patch = session.patch.value;
  const cues = inOrder(patch.cues);
  const presets = inOrder(patch.presets);
  const number = cues.length > 0 && monitor.now.value >= 0 ? player.list.number : 0;
  const name = cues[number - 1]?.[1].name;
  return (
    <>
      {cues.length > 0 && (
        <section aria-label="Cues">
          <div class="buttons">
            <button onClick={() => player.list.go()}>Go</button>
            <button onClick={() => player.list.back()}>Back</button>
            <small class="grow">
              {number > 0 ? `Cue ${number} of ${cues.length}` : 'At the top'}
              {name && ` · ${name}`}
            </small>
          </div>
        </section>
      )}
      {presets.length > 0 && (
        <section>
          <h2>Presets</h2>
          <div class="buttons">
            {presets.map(([id, preset]) => (
              <button key={id} onClick={() => player.recall(id)}>
                <span class="grow">{preset.name || 'Untitled'}</span>
              </button>
            ))}
          </div>
        </section>
      )}
    </>
  );
}
