// An ISF input as an ordinary port.
import { titleOf } from '../../../core/node/names';
import {
  choice,
  colour,
  field,
  number,
  toggle,
  trigger,
  vector,
  type Port,
  type Range,
} from '../../../core/node/ports';
import { clamp } from '../../../core/node/values';
import { colourDefault, sliderFor } from '../declared';
import type { IsfInput } from './header';

/** A `varying` number, point or colour also takes a field. */
export function portOf(input: IsfInput, varying: boolean): Port {
  const title = input.LABEL?.trim().slice(0, 60) || titleOf(input.NAME.replaceAll('_', ' ').trim());
  return { ...untitledPort(input, varying ? 'varying' : 'uniform'), title };
}

/** The options of a menu, made distinct, and the number that each stands for. */
export function menuOf({ TYPE, VALUES, LABELS }: IsfInput): Map<string, number> {
  const menu = new Map<string, number>();
  const seen = new Set<string>();
  for (const [index, value] of TYPE === 'long' ? VALUES.entries() : []) {
    let label =
      String(LABELS[index] ?? '')
        .trim()
        .slice(0, 60) || String(value);
    while (seen.has(label.toLowerCase())) label += ` (${index + 1})`;
    seen.add(label.toLowerCase());
    menu.set(label, value);
  }
  return menu;
}

/** A point with no stated range is a position on the picture. Its port runs from 0 to 1, and the shader gets pixels. */
export function isPicturePosition({ TYPE, DEFAULT, MIN, MAX }: IsfInput): boolean {
  return TYPE === 'point2D' && MIN.length + MAX.length === 0 && DEFAULT.every((part) => part >= 0 && part <= 1);
}

function untitledPort(input: IsfInput, rate: 'varying' | 'uniform'): Port {
  const { NAME, TYPE, DEFAULT } = input;
  const doc = `${NAME} in the shader.`;
  const [first, ...others] = menuOf(input);
  if (first) {
    const [initial] = [first, ...others].find(([, value]) => value === DEFAULT[0]) ?? first;
    return { ...choice(doc, [first[0], ...others.map(([label]) => label)], { default: initial }), rate: 'uniform' };
  }
  const range: Range = isPicturePosition(input) ? { slider: [0, 1] } : rangeOf(input);
  const [x = clamp(0, range.min, range.max), y = x] = DEFAULT;
  switch (TYPE) {
    case 'float':
    case 'long':
      return number(doc, { ...range, default: x, rate, integer: TYPE === 'long' || undefined });
    case 'point2D':
      return { ...vector(doc, { ...range, default: [x, y, clamp(0, range.min, range.max)], rate }), flat: true };
    case 'color':
      return { ...colour(doc, { default: DEFAULT.length > 2 ? colourDefault(DEFAULT) : '#ffffff' }), rate };
    case 'bool':
      return toggle(doc, { default: x > 0 });
    case 'event':
      return trigger(doc);
    case 'image':
      return field(doc);
    case 'cube':
      return field(`${doc} It is a cube map, so wire a panorama here.`);
    case 'audio':
      return field(`${doc} Wire the waveform of a sound here.`, { default: '#808080' });
    case 'audioFFT':
      return field(`${doc} Wire the spectrum of a sound here.`, { default: '#000000' });
  }
}

/** Shaders rely on the stated range, so it is a hard limit. Some have a default outside it, or state it backwards. */
function rangeOf({ TYPE, DEFAULT, MIN, MAX }: IsfInput): Range {
  const all = [...DEFAULT, ...MIN, ...MAX];
  const min = MIN.length > 0 ? Math.min(...all) : undefined;
  const max = MAX.length > 0 ? Math.max(...all) : undefined;
  const [from, to] = sliderFor(all, TYPE === 'long' ? 'int' : 'float');
  const slider = [min ?? from, max ?? to] as const;
  return { min, max, slider: slider[0] < slider[1] ? slider : [from, to] };
}
