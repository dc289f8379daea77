// The look on screen where two features meet: live values, subpatches, stopped phases, versions and reloads.
import { expect, test } from 'vitest';
import { flatten } from '../../../src/core/compile/flatten';
import { editorOf } from '../../support/editor';
import { playerOf } from '../../support/rig';

const screen = (source) => ({ type: 'output/screen', inputs: { source } });
const noise = (params = {}, more = {}) => ({ type: 'generator/noise', params, ...more });
const blend = (base, layer) => ({ type: 'colour/blend', inputs: { base, layer } });
const outlet = (source) => ({ type: 'canvas/outlet', inputs: { source } });
const scaled = noise({}, { inputs: { scale: 'scale.out' } });
const inlet = { type: 'canvas/inlet' };
const plain = { noise: noise(), screen: screen('noise.out') };
const preset = (values) => ({ presets: { look: { values } } });

function recalled(nodes, sections, id) {
  const editor = editorOf(nodes, sections, id);
  editor.run(3);
  playerOf(editor.show).recall('look', 0);
  editor.run(3);
  return editor;
}

function runningScales(editor, ids) {
  editor.run(3);
  return ids.map((id) => editor.scheduler.instance(id).inputs.scale);
}

test('a node that is stopped through a wire opens again as it stood', () => {
  const editor = editorOf({
    ...plain,
    number: { type: 'value/number', params: { value: 1 } },
    noise: noise({}, { inputs: { speed: 'number.out' } }),
  });
  editor.run(120);
  editor.turn('number', 'value', 0);
  editor.run(30);
  editor.session.checkpoint();
  const reopened = editor.reopen();
  reopened.run(5);
  expect(reopened.scheduler.instance('noise').motion).toBeCloseTo(2, 1);
});

test('a page that crashes comes back with what was edited since it was last hidden', () => {
  const editor = recalled(plain, preset({ 'noise.scale': 8 }), 'crashed');
  editor.session.suspend();
  editor.turn('noise', 'scale', 3);
  editor.session.edit((patch) => void (patch.tempo = { bpm: 90 }));
  editor.session.checkpoint();
  const reopened = editor.reopen(undefined, 'crashed');
  reopened.session.resumePerformance();
  expect([runningScales(reopened, ['noise']), reopened.show.tempo.bpm]).toEqual([[3], 90]);
});

test('undoing Restore brings back the look that was on screen', () => {
  const editor = recalled(plain, preset({ 'noise.scale': 8 }));
  const version = editor.session.patch.value;
  editor.session.restore(version);
  expect(runningScales(editor, ['noise'])).toEqual([2]);
  editor.session.undo();
  expect(runningScales(editor, ['noise'])).toEqual([8]);
});

test('a link keeps a live value that one use of a subpatch has on a subpatch inside it', () => {
  const use = { type: 'subpatch/outer' };
  const editor = recalled(
    { a: use, b: use, blend: blend('a.out', 'b.out'), screen: screen('blend.out') },
    {
      subpatches: {
        outer: { nodes: { inner: { type: 'subpatch/inner' }, out: outlet('inner.out') } },
        inner: { nodes: { scale: inlet, noise: scaled, out: outlet('noise.out') } },
      },
      ...preset({ 'a/inner.scale': 8 }),
    },
  );
  expect(runningScales(editor.reopen(editor.session.onScreen()), ['a/inner/noise', 'b/inner/noise'])).toEqual([8, 2]);
});

test.each([
  [{ 'box/one.scale': 8 }, [8, 4]],
  [{ 'box/two.scale': 8 }, [4, 8]],
  [{ 'box/one.scale': 8, 'box/two.scale': 6 }, [8, 6]],
  [{ 'box.scale': 8 }, [8, 8]],
])('a link keeps %o, where one inlet feeds two parameters', (values, expected) => {
  const nodes = {
    scale: inlet,
    one: scaled,
    two: scaled,
    blend: blend('one.out', 'two.out'),
    out: outlet('blend.out'),
  };
  const editor = recalled(
    { box: { type: 'subpatch/both', params: { scale: 4 } }, screen: screen('box.out') },
    { subpatches: { both: { nodes } }, ...preset(values) },
  );
  expect(runningScales(editor.reopen(editor.session.onScreen()), ['box/one', 'box/two'])).toEqual(expected);
});

test('unpacking a bypassed subpatch keeps its stopped phases', () => {
  const editor = editorOf({ ...plain, noise: noise({ speed: 1 }) });
  editor.run(100);
  const id = editor.collapse('noise');
  editor.turn(`${id}/noise`, 'speed', 0);
  editor.run(5);
  const { motion } = editor.scheduler.instance(`${id}/noise`);
  editor.session.edit((patch) => void (patch.nodes[id].bypass = true));
  editor.nesting.unpack(id);
  expect(motion).toBeGreaterThan(1);
  expect(editor.session.patch.value.nodes.noise.stoppedAt).toBe(motion);
});

test('what was cut is pasted as a copy once it is back, though under another id', () => {
  const editor = editorOf({ ...plain, random: { type: 'value/random' } });
  editor.session.select(['random']);
  const copied = editor.patching.copy();
  editor.patching.cut();
  editor.session.undo();
  const id = editor.collapse('random');
  editor.patching.paste(copied);
  expect(editor.session.identityOf(`${id}/random`)).toBe('random');
});

test('a subpatch that is saved under another name does not replace the first', async () => {
  const editor = editorOf(plain);
  const id = editor.collapse('noise');
  for (const name of ['Clouds', 'Cells']) {
    editor.nesting.label(id, name, {});
    await editor.nesting.saveToLibrary(id);
  }
  const titles = (await editor.session.library.list()).flatMap(({ patch }) => (patch.offers ? patch.title : []));
  expect(titles.toSorted()).toEqual(['Cells', 'Clouds']);
});

test('stored identities do not add up without bound', () => {
  const box = (type) => ({ type, identity: 'x'.repeat(4096) });
  const subpatches = { outer: { nodes: { box: box('subpatch/inner') } }, inner: { nodes: { noise: noise() } } };
  const { session, catalog } = editorOf({ box: box('subpatch/outer') }, { subpatches });
  const [identity] = flatten(session.patch.value, catalog).identities.values();
  expect(identity.length).toBeLessThan(1024);
});
