import { choice, colour, defineProcess, number, output, text, toggle, vector, asset } from '../../src/core/node';

export default defineProcess({
  doc: 'Lettering on a transparent ground.',
  aliases: ['type', 'words', 'title', 'caption', 'font', 'letters'],
  inputs: {
    text: text('What it says, on one line or several.', { default: 'Fieldwork', multiline: true }),
    font: choice('The family of letters. Sans looks the same on every machine.', ['sans', 'serif', 'mono']),
    file: {
      ...asset('A TTF, OTF, WOFF or WOFF2 font to use instead. You can also drop one on the canvas.', 'font'),
      title: 'Font file',
    },
    weight: number('How heavy the strokes are: 400 is regular and 700 is bold.', {
      default: 700,
      min: 100,
      max: 900,
      integer: true,
      rate: 'uniform',
    }),
    italic: toggle('Slants the letters.', { default: false }),
    align: choice('How the lines line up with each other.', ['left', 'centre', 'right'], { default: 'centre' }),
    leading: number('From one line to the next, as a multiple of the size.', {
      default: 1.2,
      min: 0,
      max: 10,
      slider: [0.7, 2],
      rate: 'uniform',
    }),
    size: number('The size of the type, in field units.', {
      default: 0.5,
      min: 0.001,
      slider: [0.05, 2],
      curve: 'log',
    }),
    centre: vector('Where the middle of the text lies.', { default: [0, 0, 0] }),
    colour: colour('The colour of the letters.', { default: '#ffffff' }),
  },
  outputs: { out: output('field', 'The letters.') },
  pictures: ['letters'],
  uniforms: { height: 'float' },
  bodies: {
    out: (inputs, { pictures: { letters }, uniforms }) => `
      vec2 extent = vec2(${letters.aspect}, 1.0) * ${uniforms.height} * ${inputs.size};
      return ${inputs.colour} * ${letters(`0.5 + (p.xy - ${inputs.centre}.xy) / extent`)};`,
  },
  create: ({ devices }) => {
    const letters = devices.text();
    return {
      feeds: { letters },
      step: ({ text: words, file, font, weight, italic, align, leading }) => ({
        height: letters.set({ text: words, file, font, weight, italic, align, leading }),
      }),
    };
  },
});
