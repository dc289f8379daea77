// Finding nodes and examples, and following an example's wires.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { format } from '../../src/apps/format';
import { postOrder } from '../../src/core/compile/post-order';
import { readPatch } from '../../src/core/patch/parse';
import { laneFor } from '../../src/editor/canvas/routing';
import { cardsOf } from '../../src/editor/cards';
import pictured from '../../src/editor/help/pictures/nodes.json';
import { choiceOf } from '../../src/editor/moves/offers';
import { search } from '../../src/editor/search';
import { SECTIONS } from '../../src/features/library/ui/sections';
import { EXAMPLE_FILES } from '../support/examples';

const choices = [...catalog].map(([type, definition]) => choiceOf({ node: { type }, definition }, () => {}));

test.each([
  ['bloom', 'finish/bloom'],
  ['vignette', 'finish/vignette'],
  ['grain', 'finish/grain'],
  ['glitch', 'finish/glitch'],
  ['rgb shift', 'finish/chromatic-shift'],
  ['reaction', 'growth/reaction-diffusion'],
  ['sdf', 'distance/'],
  ['plexus', 'points/plexus'],
  ['halftone', 'finish/dither'],
  ['lut', 'finish/lut'],
  ['zoom blur', 'finish/motion-blur'],
  ['curl noise', 'force/curl'],
  ['physarum', 'growth/slime'],
])('"%s" finds %s first', (word, type) => {
  expect(search(choices, word)[0].nodeType).toContain(type);
});

test('every node that can be seen has a picture, from `npm run pictures`', () => {
  expect(pictured).toEqual(
    [...catalog].flatMap(([type, { annotation, boundary }]) => (annotation || boundary ? [] : type)),
  );
});

test.each(EXAMPLE_FILES)('%s has a section and a line about it, and a wire runs back only to close a loop', (name) => {
  const patch = readPatch(readFileSync(`patches/${name}`, 'utf8'), name, format);
  expect(Object.values(SECTIONS).flat()).toContain(name.replace('.json', ''));
  expect(patch.about).toMatch(/\.$/);
  const cards = cardsOf(patch, { catalog, notices: new Map(), previews: true, measure: (text) => 6 * text.length });
  const sourcesOf = (id) => Object.values(patch.nodes[id].inputs ?? {}).map((wire) => wire.split('.')[0]);
  const cardOf = (wanted) => cards.find(({ id }) => id === wanted);
  const runsBack = (from, to) => cardOf(from).at[0] + cardOf(from).size[0] > cardOf(to).at[0];
  const closesLoop = (from, to) => postOrder([from], sourcesOf).includes(to);
  expect(
    cards.flatMap(({ id }) => sourcesOf(id).filter((from) => runsBack(from, id) && !closesLoop(from, id))),
  ).toEqual([]);
});

test('a wire goes round the cards in its way, by the nearest gap', () => {
  const cards = [
    [100, -50, 100, 100],
    [250, 0, 100, 80],
    [100, 100, 100, 300],
  ];
  expect(laneFor([0, 60], [400, 70], cards, 1)).toBe(90);
  expect(laneFor([400, -40], [0, -30], cards, 0)).toBe(-64);
  expect(laneFor([0, -90], [400, -70], cards, 0)).toBeUndefined();
});
