import { defineProcess, number, time } from '../../src/core/node';
import { Analysis } from '../../src/features/sound/analysis';
import { ANALYSIS_OUTPUTS, ANALYSIS_BODIES, ANALYSIS_INPUTS } from '../../src/features/sound/devices';

export default defineProcess({
  doc: 'Listens to a microphone or a line input, and never plays it. Until you choose one, a silent beat stands in.',
  aliases: [
    'microphone',
    'audio in',
    'line in',
    'adc',
    'fft',
    'spectrum',
    'beat detection',
    'beat tracking',
    'bpm',
    'music',
  ],
  inputs: {
    ...ANALYSIS_INPUTS,
    channel: number('Which channel of the input, counting from 1. At 0 it hears them all together.', {
      default: 0,
      min: 0,
      max: 32,
      integer: true,
      slider: [0, 8],
      rate: 'uniform',
    }),
    time: { ...time(), doc: 'Moves the stand-in. The clock, unless a value is wired here.' },
  },
  outputs: ANALYSIS_OUTPUTS,
  pictures: ['sound'],
  bodies: ANALYSIS_BODIES,
  create: ({ id, devices }) => {
    const sound = devices.soundInput(id, Analysis);
    return {
      feeds: { sound },
      get beatSource() {
        return sound.follower;
      },
      step: (inputs) => sound.analyse(inputs.time, inputs.channel, inputs),
      sleep: () => sound.sleep(),
      reset: () => sound.reset(),
    };
  },
});
