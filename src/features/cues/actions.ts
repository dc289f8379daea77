// The targets that belong to the show itself, such as `/go` and `/bpm`, as knobs.
import type { Patch } from '../../core/patch/schema';
import { inOrder } from './sections';
import type { Knob } from '../../core/show/control-api';
import type { Cues } from './cues';
import { UNIT } from '../../core/show/knobs';
import { BPM, type Tempo } from '../../core/show/tempo';

interface Reach {
  patch: Patch;
  cues: Cues;
  tempo: Tempo;
  recall(preset: string): void;
  setBpm(bpm: number): void;
  tap(): void;
}

function trigger(label: string, run: () => void): Knob {
  return { kind: 'trigger', label, range: UNIT, get: () => 0, set: run };
}

export function actionOf(target: string, { patch, cues, tempo, recall, setBpm, tap }: Reach): Knob | undefined {
  const [, kind, id = ''] = /^\/(\w+)(?:\/(.+))?$/s.exec(target) ?? [];
  const number = kind === 'cue' ? inOrder(patch.cues).findIndex(([other]) => other === id) + 1 : 0;
  const preset = kind === 'preset' && Object.hasOwn(patch.presets ?? {}, id) ? patch.presets?.[id] : undefined;
  if (number > 0) return trigger(`Cue ${number}`, () => (number === cues.number + 1 ? cues.go() : cues.jump(number)));
  if (preset) return trigger(`Preset ${preset.name}`, () => recall(id));
  switch (target) {
    case '/go':
      return trigger('Go', () => cues.go());
    case '/back':
      return trigger('Back', () => cues.back());
    case '/tap':
      return trigger('Tap', tap);
    case '/bpm':
      return { kind: 'number', label: 'Tempo', range: BPM, get: () => tempo.bpm, set: setBpm };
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
