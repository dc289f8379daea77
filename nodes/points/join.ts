import { defineProcess, float, output, points } from '../../src/core/node';

/** The most points that a population can hold. Joining a join to itself doubles it, which would soon stall any GPU. */
const MOST_POINTS = 4_000_000;

export default defineProcess({
  doc: 'Makes two populations one, so that they can share a view and a drawing.',
  aliases: ['merge', 'combine', 'concatenate', 'add points'],
  inputs: { a: points('The first points.'), b: points('Those that follow them.') },
  outputs: { out: output('points', 'All of them.') },
  pointCount: (_, given) => {
    const a = given('a');
    const b = given('b');
    return { out: { count: Math.min(a.count + b.count, MOST_POINTS), weight: Math.max(a.weight, b.weight) } };
  },
  bodies: {
    out: ({ a, b }) => {
      if (a.count + b.count > MOST_POINTS)
        throw new Error('Together they are more than 4,000,000 points. Lower a count.');
      const maxWeight = Math.max(a.weight, b.weight) || 1;
      return `
        if (index < ${a.count}) point = ${a('index')};
        else point = ${b(`index - ${a.count}`)};
        // A population has a single weight, so the points with the lower weight are made fainter instead.
        point.colour.a *= index < ${a.count} ? ${float(a.weight / maxWeight)} : ${float(b.weight / maxWeight)};
        return point;`;
    },
  },
});
