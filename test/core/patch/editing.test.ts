import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { format } from '../../../src/apps/format';
import { compile } from '../../../src/core/compile/compile';
import { nudged, placeOf, valueAt } from '../../../src/core/node/slider';
import { excerpt, insert } from '../../../src/core/patch/clipboard';
import * as edits from '../../../src/core/patch/edits';
import { History } from '../../../src/core/patch/history';
import { acceptPatch } from '../../../src/core/patch/read';
import { GraphMirror } from '../../../src/editor/canvas/mirror';
import { cardsOf } from '../../../src/editor/cards';
import { withPlaces } from '../../../src/editor/moves/arrange';
import { offersFor } from '../../../src/editor/moves/offers';
import { whyCannotWire } from '../../../src/editor/moves/wires';
import { wrapText } from '../../../src/editor/wrap-text';
import { firstFound } from '../../support/palette';
import { patchOf } from '../../support/rig';

const reading = { catalog, notices: new Map(), previews: true, measure: (text) => 6 * text.length };
const TYPES = [...catalog.keys(), 'future/thing'];
const start = () =>
  patchOf({
    noise: { type: 'generator/noise', at: [0, 0] },
    screen: { type: 'output/screen', at: [200, 0], inputs: { source: 'noise.out' } },
  });

/** Turns four random numbers into an edit, sensible or not. */
function randomEdit(patch, [what, a, b, c]) {
  const pick = (list, by) => list[by % list.length];
  const ids = Object.keys(patch.nodes);
  const id = pick(ids, a);
  const other = pick(ids, b);
  if (!id) return (draft) => edits.addNode(draft, { type: pick(TYPES, a), at: [b, c] });
  const ports = (node, side) => [...Object.keys(catalog.get(patch.nodes[node].type)?.[side] ?? {}), 'stray'];
  const input = pick(ports(id, 'inputs'), c);
  const wire = (draft) => edits.connect(draft, `${other}.${pick(ports(other, 'outputs'), a)}`, id, input);
  return pick(
    [
      (draft) => edits.addNode(draft, { type: pick(TYPES, a), at: [b, c] }),
      (draft) => edits.removeNodes(draft, [id]),
      (draft) => edits.moveNode(draft, id, [b - 500, c]),
      (draft) => edits.setParam(draft, id, input, b % 5 ? b / 100 : undefined),
      (draft) => edits.setLabel(draft, id, b % 2 ? `<b>${b}` : ''),
      (draft) => edits.setListed(draft, id, 'exposed', input, b % 2 === 0),
      (draft) => edits.setDepth(draft, id, input, b),
      (draft) => edits.disconnect(draft, id, Object.keys(patch.nodes[id].inputs ?? {})[0] ?? input),
      (draft) => insert(draft, excerpt(patch, [id, other]), [10, 10]),
      wire,
      wire,
      wire,
    ],
    what,
  );
}

function onCanvas(mirror) {
  const wireOf = (link) => `${link.origin_id}.${mirror.node(link.origin_id).outputs[link.origin_slot].name}`;
  return Object.fromEntries(
    mirror.nodes.map(({ id, pos, inputs }) => [
      id,
      {
        at: [pos[0], pos[1]],
        inputs: Object.fromEntries(
          inputs.filter(({ link }) => link).map(({ name, link }) => [name, wireOf(mirror.links[link])]),
        ),
      },
    ]),
  );
}

test('random edits leave the canvas equal to the document, and undoing them all restores the start', () => {
  const moves = fc.array(fc.tuple(fc.nat(13), fc.nat(999), fc.nat(999), fc.nat(999)), { minLength: 20, maxLength: 80 });
  const property = fc.property(moves, (list) => {
    const mirror = new GraphMirror();
    const history = new History(start(), (patch) => {
      mirror.reconcile(cardsOf(patch, reading));
      const expected = Object.entries(patch.nodes).map(([id, { at, inputs = {} }]) => [id, { at, inputs }]);
      expect(onCanvas(mirror)).toEqual(Object.fromEntries(expected));
    });
    const gestures = [undefined, {}, {}];
    for (const move of list) {
      if (move[0] === 12) history.undo();
      else if (move[0] === 13) history.redo();
      else history.edit(randomEdit(history.patch, move), gestures[move[3] % 3]);
    }
    const end = history.patch;
    compile(acceptPatch(end, 'The result', format), catalog);
    let steps = 0;
    for (; history.canUndo; steps++) history.undo();
    expect(history.patch).toEqual(start());
    for (; steps > 0; steps--) history.redo();
    expect(history.patch).toEqual(end);
  });
  fc.assert(property, { seed: 2, numRuns: 80 });
});

test('a drag is one undo step, and the next drag is another', () => {
  const history = new History(start());
  for (const gesture of [{}, {}]) {
    for (let step = 0; step < 50; step++) {
      history.edit(
        (draft) => edits.setParam(draft, 'noise', 'scale', (draft.nodes.noise.params?.scale ?? 0) + 1),
        gesture,
      );
    }
  }
  history.undo();
  expect(history.patch.nodes.noise.params).toEqual({ scale: 50 });
  history.undo();
  expect([history.patch, history.canUndo]).toEqual([start(), false]);
});

test('an edit past the limit of nodes changes nothing', () => {
  const nodes = Object.fromEntries(Array.from({ length: 4999 }, (_, at) => [`n${at}`, { type: 'x' }]));
  const history = new History(patchOf(nodes));
  expect(() => history.edit((draft) => insert(draft, start(), [0, 0]))).toThrow(/at most 5000/);
  expect(Object.keys(history.patch.nodes)).toHaveLength(4999);
});

test('a wire is refused if it closes a loop, unless the loop waits a step', () => {
  const patch = patchOf({
    a: { type: 'colour/invert' },
    b: { type: 'colour/invert', inputs: { source: 'a.out' } },
    held: { type: 'image/feedback', inputs: { next: 'b.out' } },
    lfo: { type: 'value/lfo' },
  });
  const ask = (from, node, name) => whyCannotWire(patch, catalog, { node: from, name: 'out' }, { node, name });
  expect(ask('b', 'a', 'source')).toMatch(/loop/);
  expect(ask('held', 'a', 'source')).toBeUndefined();
  expect(ask('a', 'lfo', 'speed')).toMatch(/not a field/);
});

test('nodes without places are laid out along their wires, none on another', () => {
  const { nodes } = withPlaces(
    patchOf({
      screen: { type: 'output/screen', inputs: { source: 'mix.out' } },
      mix: { type: 'colour/mix', inputs: { a: 'a.out', b: 'b.out' } },
      a: { type: 'generator/noise' },
      b: { type: 'image/feedback', inputs: { next: 'mix.out' } },
    }),
    catalog,
  );
  expect(new Set(Object.values(nodes).map(({ at }) => String(at))).size).toBe(4);
  expect(nodes.b.at[0]).toBeLessThan(nodes.mix.at[0]);
  expect(nodes.mix.at[0]).toBeLessThan(nodes.screen.at[0]);
});

test.each([
  ['cam', 'input/camera'],
  ['blur', 'image/convolution'],
  ['trails', 'image/feedback'],
  ['kaleid', 'space/kaleidoscope'],
  ['Color', 'value/colour'],
  ['screen', 'output/screen'],
  ['jit.brcosa', 'colour/brightness-contrast'],
  ['Lookup TOP', 'colour/palette'],
])('searching for %s finds %s first', (query, type) => {
  expect(firstFound(query)).toBe(type);
});

test('a loose wire is offered only what fits', () => {
  const patch = patchOf({ noise: { type: 'generator/noise' } });
  const types = (side, name) =>
    offersFor({ catalog, patch, scope: '', libraryPatches: [] }, { side, node: 'noise', name }).map(
      ({ node }) => node.type,
    );
  expect(types('output', 'out')).toContain('colour/invert');
  expect(types('output', 'out')).not.toContain('value/lfo');
  expect(types('input', 'speed')).toContain('value/lfo');
  expect(types('input', 'speed')).not.toContain('colour/invert');
});

test('every slider reaches both of its ends, and an arrow key always moves it', () => {
  for (const [type, { inputs }] of catalog) {
    for (const [name, port] of Object.entries(inputs).filter(([, { slider }]) => slider)) {
      const middle = valueAt(0.5, port);
      expect(placeOf(valueAt(0, port), port), `${type} ${name}`).toBeCloseTo(0, 1);
      expect(placeOf(valueAt(1, port), port), `${type} ${name}`).toBeCloseTo(1, 1);
      expect(nudged(middle, -1, port, false), `${type} ${name}`).toBeLessThan(middle);
    }
  }
});

test('text wraps at spaces, breaks long words, and says when it is cut', () => {
  const wrap = (text, most) => wrapText(text, 24, most, (line) => line.length);
  expect(wrap('one two three four five six\nseven', 5)).toEqual(['one two three four five', 'six', 'seven']);
  expect(wrap('x'.repeat(10_000), 2)).toEqual(['x'.repeat(24), `${'x'.repeat(24)}…`]);
});
