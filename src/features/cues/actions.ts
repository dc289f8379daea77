// The targets `/go`, `/back`, `/jump` (to the cue with that number, from 1), `/cue/ID` and `/preset/ID`, as knobs.
import type { Patch } from '../../core/patch/schema';
import type { Knob } from '../../core/show/control-api';
import { triggerKnob } from '../../core/show/knobs';
import type { CueRunner } from './cues';
import { inOrder } from './sections';

export function cueKnobOf(
  target: string,
  patch: Patch,
  cues: CueRunner,
  recall: (preset: string) => void,
): Knob | undefined {
  const [, kind, id = ''] = /^\/(\w+)(?:\/(.+))?$/s.exec(target) ?? [];
  const number = kind === 'cue' ? inOrder(patch.cues).findIndex(([other]) => other === id) + 1 : 0;
  const preset = kind === 'preset' && Object.hasOwn(patch.presets ?? {}, id) ? patch.presets?.[id] : undefined;
  if (number > 0)
    return triggerKnob(`Cue ${number}`, () => (number === cues.number + 1 ? cues.go() : cues.jump(number)));
  if (preset) return triggerKnob(`Preset ${preset.name}`, () => recall(id));
  switch (target) {
    case '/go':
      return triggerKnob('Go', () => cues.go());
    case '/back':
      return triggerKnob('Back', () => cues.back());

    case '/jump': {
      const count = Object.keys(patch.cues ?? {}).length;
      const last = Math.max(2, count);
      const set = (given: number): void => {
        const to = Math.round(given);
        if (to === cues.number + 1 && to <= count) cues.go();
        else cues.jump(to);
      };
      return {
        kind: 'choice',
        label: 'Cue number',
        range: { min: 1, max: last, slider: [1, last], integer: true },
        get: () => cues.number,
        set,
      };
    }
    default:
      return undefined;
  }
}
