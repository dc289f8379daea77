import {
  NO_EVENTS,
  STEP_SECONDS,
  defineValue,
  number,
  output,
  reset,
  time,
  toggle,
  trigger,
} from '../../src/core/node';

const SECONDS = { unit: 's', min: 0, slider: [0, 4] } as const;
/** Sums of 1/60 s are inexact. This tolerance keeps a stage from ending a step late. */
const ROUNDING = 1e-9;

interface Envelope {
  stage: 'rest' | 'attack' | 'decay' | 'sustain' | 'release';
  level: number;
  /** The level at which the stage began. */
  from: number;
  /** The share of the stage that has passed. */
  progress: number;
  held: boolean;
  time?: number;
}

export default defineValue({
  doc: 'Rises to 1, falls to a level while it is held, and then dies away, as a note does.',
  aliases: ['adsr', 'attack', 'decay', 'flash', 'pulse', 'fade'],
  inputs: {
    trigger: trigger('Plays it through once, rising from wherever it is.', { socket: true }),
    held: toggle('Starts it and keeps it up, like a key. Letting go releases it.', { default: false, socket: true }),
    attack: number('How long it takes to rise to 1.', { ...SECONDS, default: 0.02 }),
    decay: number('How long it takes to fall to the sustain.', { ...SECONDS, default: 0.15 }),
    sustain: number('Where it stays while it is held.', { default: 0.5, min: 0, max: 1 }),
    release: number('How long it takes to die away.', { ...SECONDS, default: 0.5 }),
    reset: reset('Drops it to 0 at once.'),
    time: time(),
  },
  outputs: {
    out: output('number', 'Its level, from 0 to 1.'),
    ended: output('event', 'Fires when it has died away.'),
  },
  state: (): Envelope => ({ stage: 'rest', level: 0, from: 0, progress: 0, held: false }),
  value: ({ trigger: events, held, attack, decay, sustain, release, time: now }, state) => {
    const begin = (stage: Envelope['stage']): void =>
      void Object.assign(state, { stage, from: state.level, progress: 0 });
    if (events.length > 0 || (held && !state.held)) begin('attack');
    else if (!held && (state.held || state.stage === 'sustain')) begin('release');
    const elapsed = state.time === undefined ? STEP_SECONDS : Math.max(0, now - state.time);
    Object.assign(state, { held, time: now });

    if (state.stage === 'sustain') state.level = sustain;
    if (state.stage === 'sustain' || state.stage === 'rest') return { out: state.level, ended: NO_EVENTS };
    const stages = {
      attack: [attack, 1, 'decay'],
      decay: [decay, sustain, 'sustain'],
      release: [release, 0, 'rest'],
    } as const;
    const [seconds, target, next] = stages[state.stage];
    state.progress += seconds > 0 ? elapsed / seconds : 1;
    // Each stage outputs its target for one step, so that the shortest attack still reaches 1.
    const finished = state.progress >= 1 - ROUNDING;
    state.level = finished ? target : state.from + (target - state.from) * state.progress;
    if (finished) begin(next);
    return { out: state.level, ended: finished && next === 'rest' ? [1] : NO_EVENTS };
  },
});
