import { count, defineProcess, edges, field, number, output, resolution, stageBuffer } from '../../src/core/node';

export default defineProcess({
  doc: 'Shows what is moving: bright where the picture has just changed, and black where it is still.',
  aliases: ['frame difference', 'motion', 'movement', 'change', 'absdiff'],
  inputs: {
    source: field('What to watch.'),
    gain: number('How much the change is brightened.', { default: 3, unit: '×', min: 0, slider: [0, 10] }),
    threshold: number('This much of a change is ignored, which hides the noise of a camera.', {
      default: 0.03,
      min: 0,
      slider: [0, 0.3],
    }),
    steps: count('How many sixtieths of a second it looks back. Less than a frame of the camera flickers.', {
      default: 4,
      min: 1,
      max: 30,
    }),
    resolution: resolution(),
    edges: edges(),
  },
  outputs: { out: output('field', 'The change in red, green and blue, as seen over black.') },
  uniforms: { now: 'float', before: 'float' },
  buffers: (settings, stage) => ({
    past: { ...stageBuffer(settings, stage), state: true, layers: settings.steps + 1 },
  }),
  kernels: [{ writes: 'past', layer: 'now', glsl: ({ source }) => `premultiply(${source('p')})` }],
  bodies: {
    out: ({ gain, threshold }, { buffers: { past }, uniforms: { now, before } }) => `
      vec3 change = abs(${past('p', now)}.rgb - ${past('p', before)}.rgb);
      return vec4(${gain} * max(change - ${threshold}, 0.0), 1.0);`,
  },
  create: () => {
    let step = -1;
    return {
      step: ({ steps }) => {
        step++;
        return { now: step % (steps + 1), before: Math.max(0, step - steps) % (steps + 1) };
      },
      reset: () => void (step = -1),
    };
  },
});
