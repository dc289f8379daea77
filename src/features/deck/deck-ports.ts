// The inputs of the Deck node. Those of a layer or a wire carry its number, as `opacity2` does.
import { BLEND_MODES } from '../../core/node/blend-modes';
import { edges } from '../../core/node/flat';
import { field, number, choice, text, count, type Ports } from '../../core/node/ports';
import { DECK_LIMITS } from './devices';

export const LAYER_NUMBERS = Array.from({ length: DECK_LIMITS.layers }, (_, index) => index + 1);
export const WIRE_NUMBERS = Array.from({ length: DECK_LIMITS.wires }, (_, index) => index + 1);

const COLUMN = {
  min: 0,
  max: DECK_LIMITS.columns,
  slider: [0, 16],
  integer: true,
  discrete: true,
  rate: 'uniform',
} as const;

function layerInputs(layer: number): Ports {
  const only = { layers: LAYER_NUMBERS.slice(layer - 1) };
  return {
    [`slot${layer}`]: number('The column that the layer plays, or 0 for none. Changing it launches that slot.', {
      ...COLUMN,
      default: 0,
      only,
    }),
    [`opacity${layer}`]: number('How much the layer counts.', { default: 1, min: 0, max: 1, only }),
    [`blend${layer}`]: choice('How it combines with the layers below.', BLEND_MODES, { only }),
    [`side${layer}`]: choice('The side of the crossfader on which it shows.', ['both', 'A', 'B'], { only }),
    [`advance${layer}`]: choice('Whether it goes on to another slot by itself.', ['never', 'in order', 'shuffled'], {
      only,
    }),
    [`every${layer}`]: number(
      'How long each slot then plays. At 0, a clip plays to its end, and any other slot for 16.',
      {
        default: 0,
        unit: 'beats',
        min: 0,
        slider: [0, 64],
        integer: true,
        rate: 'uniform',
        only: { ...only, [`advance${layer}`]: ['in order', 'shuffled'] },
      },
    ),
    [`keys${layer}`]: text('Letters or digits that launch its slots, in order, such as qwerty.', { default: '', only }),
  };
}

function wireInputs(wire: number): Ports {
  const name = `wire${wire}`;
  return {
    [name]: field('Any field, as a slot. Wiring it offers a socket for the next.', {
      with: wire > 1 ? `wire${wire - 1}` : undefined,
    }),
    [`wireLayer${wire}`]: count('The layer of that slot.', { default: 1, min: 1, max: DECK_LIMITS.layers, with: name }),
    [`wireColumn${wire}`]: count('Its column. If that is taken, it has the next free one.', {
      default: 1,
      min: 1,
      max: DECK_LIMITS.columns,
      with: name,
    }),
  };
}

const OWN_INPUTS = {
  crossfader: number('From side A at 0 to side B at 1.', { default: 0.5, min: 0, max: 1 }),
  quantise: choice('When a launch takes effect: at once, or on the next of these.', [
    'at once',
    'beat',
    'bar',
    'phrase',
  ]),
  phrase: number('The length of a phrase.', {
    default: 4,
    unit: 'bars',
    min: 1,
    slider: [1, 16],
    integer: true,
    rate: 'uniform',
    only: { quantise: ['phrase'] },
  }),
  transition: choice('How a slot takes the place of the last.', ['cut', 'fade', 'wipe']),
  duration: number('How long that takes.', {
    default: 1,
    unit: 's',
    min: 0,
    slider: [0, 8],
    rate: 'uniform',
    only: { transition: ['fade', 'wipe'] },
  }),
  wipe: field('The new slot comes first where this is darkest. Unwired, it comes from the left.', {
    only: { transition: ['wipe'] },
    needed: ({ transition }) => transition === 'wipe',
  }),
  softness: number('The width of the wipe’s edge.', { default: 0.1, min: 0, max: 1, only: { transition: ['wipe'] } }),
  column: number('Changing this launches that column in every layer.', { ...COLUMN, default: 0 }),
  columnKeys: text('Letters or digits that launch the columns, in order, such as 12345678.', { default: '' }),
  edges: edges('mirror'),
  layers: count('How many layers it has. The first lies lowest.', { default: 3, min: 1, max: DECK_LIMITS.layers }),
};

export const DECK_INPUTS: typeof OWN_INPUTS = Object.assign(
  {},
  OWN_INPUTS,
  ...LAYER_NUMBERS.map(layerInputs),
  ...WIRE_NUMBERS.map(wireInputs),
);

/** The layer in which a wire's slot lies. */
export function layerOfWire(settings: Readonly<Record<string, unknown>>, wire: number): number {
  return Math.min(Number(settings[`wireLayer${wire}`]), Number(settings.layers));
}
