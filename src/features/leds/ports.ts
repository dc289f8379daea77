// What the nodes for LEDs and for lamps have in common.
import { count, number, text } from '../../core/node';
import type { NumberPort, TextPort } from '../../core/node/ports';

export const uniform = { rate: 'uniform' } as const;

export const outputPorts = {
  brightness: number('The share of full power.', { default: 1, min: 0, max: 1, ...uniform }),
  gamma: number('Makes linear lights match a screen. Set it to 1 if the controller or the lamp applies its own.', {
    default: 2.2,
    min: 0.1,
    max: 5,
    slider: [1, 3],
    ...uniform,
  }),
  scale: number('How large the layout is there.', {
    default: 1,
    min: 0.001,
    slider: [0.1, 4],
    curve: 'log',
    ...uniform,
  }),
  universe: count('The first universe.', { default: 1, min: 0, max: 63_999, slider: [0, 64] }),
  priority: count('The highest wins where two sources send one universe.', {
    default: 100,
    min: 0,
    max: 200,
    only: { protocol: ['sacn'] },
  }),
  latency: number('Holds frames back this long, to match a slower projector or sound system.', {
    default: 0,
    unit: 'ms',
    min: 0,
    max: 2000,
    slider: [0, 300],
    ...uniform,
  }),
};

export function addressPort(doc: string): TextPort {
  return text(doc, { default: '', commitsOnFinish: true, isNetworkAddress: true });
}

export function ratePort(max: number): NumberPort {
  return number('Frames sent in a second.', { default: 40, unit: 'Hz', min: 1, max, ...uniform });
}
