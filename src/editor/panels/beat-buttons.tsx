// The buttons by which a person corrects the beat. Each can be learned to a control.
import type { VNode } from 'preact';
import type { Show } from '../../core/show/show';
import type { Tempo } from '../../core/show/tempo';
import { TEMPO_ACTIONS } from '../../core/show/tempo-knobs';

const WORDS = {
  '/tap': 'Tap',
  '/downbeat': 'One',
  '/earlier': 'Earlier',
  '/later': 'Later',
  '/halve': '÷ 2',
  '/double': '× 2',
};
/** A tempo track's beat is moved by dragging its first key instead. */
const MOVE_THE_BEAT = new Set(['/downbeat', '/earlier', '/later']);
/** Below this confidence, a beat that is heard is called unsure. */
const SURE = 0.3;

export function BeatButtons({ show }: { show: Pick<Show, 'press' | 'tempo'> }): VNode {
  return (
    <div class="beat-buttons" role="group" aria-label="Correct the beat">
      {Object.entries(WORDS).map(([target, word]) => (
        <button
          key={target}
          data-target={target}
          title={TEMPO_ACTIONS[target]?.label}
          disabled={show.tempo.leader === 'tempo map' && MOVE_THE_BEAT.has(target)}
          onClick={() => show.press(target, 1)}
        >
          {word}
        </button>
      ))}
    </div>
  );
}

export function hearingOf({ bpm, confidence }: Pick<NonNullable<Tempo['heard']>, 'bpm' | 'confidence'>): {
  isSure: boolean;
  words: string;
} {
  const isSure = bpm !== undefined && confidence >= SURE;
  return {
    isSure,
    words: bpm === undefined ? 'No beat heard yet' : isSure ? 'Hearing the beat' : 'Unsure of the beat, and running on',
  };
}
