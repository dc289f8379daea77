import { choice, count, defineLayout, number, toggle } from '../../src/core/node';
import { MOST_LEDS, layoutOf } from '../../src/features/leds/layouts/layout';

/** The wire's length is measured in this many pieces. */
const PIECES = 2000;

/** Returns the share of the way up at which each of `leds` lies, if they are evenly spaced along the wire. */
function spacedAlongWire(leds: number, lengthAt: (share: number) => number): Float64Array {
  const lengths = Array.from({ length: PIECES }, (_, piece) => lengthAt((piece + 0.5) / PIECES));
  const gap = lengths.reduce((sum, length) => sum + length) / Math.max(1, leds - 1);
  let piece = 0;
  let passed = 0;
  return Float64Array.from({ length: leds }, (_, led) => {
    while (piece < PIECES - 1 && passed + (lengths[piece] as number) < led * gap) passed += lengths[piece++] as number;
    return (piece + (led * gap - passed) / (lengths[piece] as number)) / PIECES;
  });
}

export default defineLayout({
  doc: 'LEDs on a cone, as on a tree: one string that is wound round it, or strands that run up its sides.',
  aliases: ['tree', 'christmas', 'mega tree', 'spiral', 'helix', 'cylinder', 'led'],
  inputs: {
    count: count('How many LEDs.', { default: 500, min: 1, max: MOST_LEDS, slider: [1, 5000] }),
    pattern: choice('How the wire runs, from the bottom at the front.', ['spiral', 'strands']),
    turns: number('How often it goes round.', {
      default: 12,
      min: 0,
      max: 1000,
      slider: [0, 60],
      only: { pattern: ['spiral'] },
    }),
    strands: count('How many strands share the LEDs.', {
      default: 10,
      min: 1,
      max: 1000,
      slider: [1, 64],
      only: { pattern: ['strands'] },
    }),
    serpentine: toggle('Every other strand runs down.', { default: true, only: { pattern: ['strands'] } }),
    radius: number('Its radius at the bottom, where it is 2 tall.', {
      default: 0.6,
      min: 0,
      max: 1000,
      slider: [0, 1],
    }),
    top: number('Its radius at the top, as a share of that. At 1 it is a cylinder.', { default: 0, min: 0, max: 1 }),
    clockwise: toggle('Which way it goes round, as seen from above.', { default: false }),
  },
  layout: ({ count: leds, pattern, turns, strands, serpentine, radius, top, clockwise }) => {
    const radiusAt = (share: number): number => radius * (1 - (1 - top) * share);
    const placeAt = (share: number, round: number): [number, number, number] => {
      const angle = (clockwise ? -2 : 2) * Math.PI * round;
      return [radiusAt(share) * Math.sin(angle), 2 * share - 1, radiusAt(share) * Math.cos(angle)];
    };
    if (pattern === 'spiral') {
      const shares = spacedAlongWire(leds, (share) =>
        Math.hypot(2, radius * (1 - top), 2 * Math.PI * turns * radiusAt(share)),
      );
      return layoutOf(leds, (index) => placeAt(shares[index] as number, turns * (shares[index] as number)));
    }
    const perStrand = Math.ceil(leds / strands);
    return layoutOf(leds, (index) => {
      const strand = Math.floor(index / perStrand);
      const share = (index % perStrand) / Math.max(1, perStrand - 1);
      return placeAt(serpentine && strand % 2 === 1 ? 1 - share : share, strand / strands);
    });
  },
});
