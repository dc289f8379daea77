import { produce } from 'immer';
import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { addNode } from '../../src/core/patch/edits';
import { cardsOf } from '../../src/editor/cards';
import { aligned, neighbour, spread, tidied } from '../../src/editor/moves/placing';
import { removeAndHeal, replace } from '../../src/editor/moves/rewiring';
import { patchOf } from '../support/rig';

const chain = patchOf({
  noise: { type: 'generator/noise', at: [300, 10] },
  lfo: { type: 'value/lfo', at: [20, 0] },
  mix: {
    type: 'colour/mix',
    at: [0, 400],
    params: { amount: 0.2 },
    inputs: { b: 'noise.out', amount: 'lfo.out' },
    depths: { amount: 2 },
  },
  tint: { type: 'colour/tint', at: [30, 20], inputs: { source: 'mix.out' } },
  invert: { type: 'colour/invert', at: [900, 30], inputs: { source: 'tint.out' } },
  screen: { type: 'output/screen', at: [100, 700], inputs: { source: 'invert.out' } },
});
const cards = cardsOf(chain, { catalog, notices: new Map(), previews: true, measure: () => 0 });
const replaced = (id, type) =>
  produce(chain, (draft) => replace(draft, chain, catalog, id, addNode(draft, { type }), catalog.get(type))).nodes;

function overlapping(places) {
  const moved = cards.map(({ id, size }) => ({ id, size, at: places.get(id) }));
  const meet = (a, b) =>
    [0, 1].every((axis) => a.at[axis] < b.at[axis] + b.size[axis] && b.at[axis] < a.at[axis] + a.size[axis]);
  return moved.filter((a) => moved.some((b) => a !== b && meet(a, b))).map(({ id }) => id);
}

test('deleting a run of nodes heals the wire across all of them', () => {
  const healed = (...ids) => produce(chain, (draft) => removeAndHeal(draft, chain, catalog, ids)).nodes.screen.inputs;
  expect(healed('invert', 'tint')).toEqual({ source: 'mix.out' });
  expect(healed('invert', 'tint', 'mix')).toEqual({ source: 'noise.out' });
  expect(healed('invert', 'tint', 'mix', 'noise')).toBeUndefined();
});

test('a replacement keeps the id, and the wires and values that it has a place for', () => {
  expect(replaced('mix', 'colour/invert').mix).toEqual({
    ...chain.nodes.mix,
    type: 'colour/invert',
    inputs: { source: 'noise.out', amount: 'lfo.out' },
  });
  const { mix, tint } = replaced('mix', 'layout/ring');
  expect([mix, tint.inputs]).toEqual([{ type: 'layout/ring', at: [0, 400] }, undefined]);
});

test('aligning, spreading and tidying leave no card on another', async () => {
  for (const axis of [0, 1]) {
    expect(new Set([...aligned(cards, axis).values()].map((at) => at[axis]))).toEqual(new Set([0]));
    expect(overlapping(aligned(cards, axis))).toEqual([]);
  }
  expect(overlapping(spread(cards))).toEqual([]);
  const places = await tidied(cards);
  expect(overlapping(places)).toEqual([]);
  const lefts = ['noise', 'mix', 'tint', 'invert', 'screen'].map((id) => places.get(id)[0]);
  expect(lefts).toEqual([...new Set(lefts)].toSorted((a, b) => a - b));
});

test('the arrows step to the nearest card that way, and stop at the edge', () => {
  expect(
    [
      [1, 0],
      [0, 1],
      [0, -1],
    ].map((way) => neighbour(cards, cards[0], way)?.id),
  ).toEqual(['invert', 'tint', 'lfo']);
  expect(neighbour(cards, cards[4], [1, 0])).toBeUndefined();
});
