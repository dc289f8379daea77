import { readFileSync, readdirSync } from 'node:fs';
import { produce } from 'immer';
import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { format } from '../../src/apps/format';
import { compile } from '../../src/core/compile/compile';
import { acceptPatch } from '../../src/core/patch/read';
import { emptyPatch } from '../../src/core/patch/schema';
import { graphsOf } from '../../src/core/patch/subpatches';
import { cardsOf } from '../../src/editor/cards';
import { SUBJECT, exampleOf } from '../../src/editor/help/example';
import { pasteExampleEdit } from '../../src/editor/help/paste';
import { withPlaces } from '../../src/editor/moves/arrange';
import { pastePresets } from '../../src/features/cues/edits';

const [stock, recipes] = ['stock', 'examples'].map((name) =>
  JSON.parse(readFileSync(`src/editor/help/examples/${name}.json`, 'utf8')),
);
const exampleFor = (type) => exampleOf(type, catalog, stock, recipes[type]);
const cardsIn = (patch) => cardsOf(patch, { catalog, notices: new Map(), previews: true, measure: () => 0 });
const nodesShowing = (patch, kind) =>
  Object.values(patch.nodes).filter(({ type }) => catalog.get(type)?.shows === kind);

function pasted(example, patch) {
  return produce(
    patch,
    (draft) =>
      void pasteExampleEdit(example, { patch, scope: '', cards: cardsIn(patch), catalog }, [
        { pasteExample: pastePresets },
      ])(draft),
  );
}

function expectToRun(example, type) {
  const plan = compile(acceptPatch(example, type, format), catalog);
  expect(plan.diagnostics).toEqual([]);
  expect(nodesShowing(example, 'field').length + nodesShowing(example, 'layout').length).toBe(1);
  expect(plan.passes.length).toBeGreaterThan(0);
  return plan;
}

test.each([...catalog])(
  'the example of %s compiles cleanly, is small, and runs that node',
  (type, { annotation, boundary }) => {
    const example = exampleFor(type);
    const plan = expectToRun(example, type);
    const nodes = graphsOf(example).flatMap((graph) => Object.values(graph));
    expect(nodes.map((node) => node.type)).toContain(type);
    expect(nodes.length).toBeLessThanOrEqual(10);
    if (!annotation && !boundary) expect(plan.live).toContain(SUBJECT);
    for (const [name, port] of Object.entries(catalog.get(type).inputs)) {
      const file = port.kind === 'asset' && example.nodes[SUBJECT].params?.[name];
      if (file) expect(readdirSync('src/editor/help/examples/media')).toContain(file);
    }
  },
);

test.each([...catalog].filter(([, { shows, annotation, boundary }]) => !shows && !annotation && !boundary))(
  'the rule alone would give %s an example',
  (type) => {
    expect(expectToRun(exampleOf(type, catalog, stock), type).live).toContain(SUBJECT);
  },
);

test('every written example is of a node that exists', () => {
  expect(Object.keys(recipes).filter((type) => !catalog.has(type))).toEqual([]);
});

test('the rule sweeps a node that does nothing at its defaults', () => {
  const { nodes } = exampleOf('colour/hue-saturation', catalog, stock);
  expect(nodes[SUBJECT].inputs).toEqual({ source: 'bands.out', hue: 'sweep.out' });
  expect(nodes.sweep.params).toMatchObject({ low: -90, high: 90 });
});

test('a subpatch gets an example from its inlets and outlets', () => {
  const example = exampleOf('subpatch/mandala', catalog, stock, { patch: recipes['canvas/inlet'].patch });
  expect(example.nodes[SUBJECT].inputs).toEqual({ picture: 'bands.out', sides: 'sweep.out' });
  expect(expectToRun(example, 'mandala').live).toContain('it/mirrors');
});

test('pasting leaves one screen, takes it only if it was free, and covers nothing', () => {
  const example = exampleFor('space/kaleidoscope');
  const blank = { ...emptyPatch(), nodes: { screen: { type: 'output/screen', at: [0, 0] } } };
  const busy = withPlaces(exampleFor('colour/blend'), catalog);
  for (const [patch, source] of [
    [emptyPatch(), /^kaleidoscope-/],
    [blank, /^kaleidoscope-/],
    [busy, /^it\.out$/],
  ]) {
    const after = pasted(example, patch);
    expect(nodesShowing(after, 'field').map(({ inputs }) => inputs.source)).toEqual([expect.stringMatching(source)]);
    expect(compile(after, catalog).diagnostics).toEqual([]);
  }
  const added = cardsIn(pasted(example, busy)).filter(({ id }) => !busy.nodes[id]);
  const bottom = Math.max(...cardsIn(busy).map(({ at, size }) => at[1] + size[1]));
  expect(Math.min(...added.map(({ at }) => at[1]))).toBeGreaterThan(bottom);
});

test('an example’s presets follow its nodes to their new ids, and its cues stay behind', () => {
  const { nodes, presets } = pasted(exampleFor('control/metasurface'), emptyPatch());
  const keys = Object.values(presets).flatMap(({ values, places }) => Object.keys({ ...values, ...places }));
  expect(keys).toHaveLength(9);
  expect(keys.filter((key) => !nodes[key.split('.')[0]])).toEqual([]);
  expect(pasted(exampleFor('control/cues'), emptyPatch()).cues).toBeUndefined();
});
