import { angle, clamp, colour, defineValue, number, output, wrap, type Colour } from '../../src/core/node';

/** Returns the hue in sixths of the colour wheel, from red. */
function hueOf([red, green, blue]: Colour, brightest: number, range: number): number {
  if (range === 0) return 0;
  if (brightest === red) return (green - blue) / range;
  return brightest === green ? 2 + (blue - red) / range : 4 + (red - green) / range;
}

export default defineValue({
  doc: 'One colour, whose hue, saturation and brightness other values can move.',
  aliases: ['color', 'swatch', 'picker', 'hsv', 'hsb'],
  inputs: {
    colour: colour('The colour to start from.', { default: '#ff5c38' }),
    hue: angle('How far to turn it around the colour wheel: 120° takes red to green.'),
    saturation: number('How rich it is: 0 is colourless, and 1 leaves it alone.', {
      default: 1,
      min: 0,
      slider: [0, 2],
    }),
    brightness: number('Multiplies its light: 0 is black, and 1 leaves it alone.', {
      default: 1,
      min: 0,
      slider: [0, 2],
    }),
  },
  outputs: { out: output('colour', 'The colour.') },
  value: ({ colour: picked, hue, saturation, brightness }) => {
    const [red, green, blue, alpha] = picked;
    const brightest = Math.max(red, green, blue);
    const range = brightest - Math.min(red, green, blue);
    const turnedHue = hueOf(picked, brightest, range) + hue / 60;
    // Saturation stops increasing once the weakest channel reaches 0.
    const chroma = Math.min(range * saturation, Math.max(brightest, range));
    const channel = (peak: number): number => {
      const hueDistance = Math.abs(wrap(turnedHue - peak + 3, 6) - 3);
      return (brightest - chroma * clamp(hueDistance - 1, 0, 1)) * brightness;
    };
    return { out: [channel(0), channel(2), channel(4), alpha] as const };
  },
});
