import { defineProcess, float, output, points } from '../../src/core/node';

/** As many as one population can hold. Joining a join to itself doubles it, which would soon stall any device. */
const MOST = 4_000_000;

export default defineProcess({
  doc: 'Makes two populations one, so that they can share a view and a drawing.',
  aliases: ['merge', 'combine', 'concatenate', 'add points'],
  inputs: { a: points('The first points.'), b: points('Those that follow them.') },
  outputs: { out: output('points', 'All of them.') },
  pointCount: (_, given) => {
    const a = given('a');
    const b = given('b');
    return { out: { count: Math.min(a.count + b.count, MOST), weight: Math.max(a.weight, b.weight) } };
  },
  bodies: {
    out: ({ a, b }) => {
      if (a.count + b.count > MOST) throw new Error('Together they are more than 4,000,000 points. Lower a count.');
      const heavier = Math.max(a.weight, b.weight) || 1;
      return `
        if (index < ${a.count}) point = ${a('index')};
        else point = ${b(`index - ${a.count}`)};
        // A population has one weight, so those that counted for less are made fainter instead.
        point.colour.a *= index < ${a.count} ? ${float(a.weight / heavier)} : ${float(b.weight / heavier)};
        return point;`;
    },
  },
});
