// An edit that should change nothing changes no value, and what is saved or shared is the look on screen.
import alea from 'alea';
import { describe, expect, test } from 'vitest';
import { flatten } from '../../../src/core/compile/flatten';
import { nodeOf, nodesAt } from '../../../src/core/patch/schema';
import { exposedOf } from '../../../src/core/show/exposed';
import { Mutator } from '../../../src/editor/controls/mutator';
import { offersFor } from '../../../src/editor/moves/offers';
import { editorOf } from '../../support/editor';
import { playerOf } from '../../support/rig';

const lfo = (params, more) => ({ type: 'value/lfo', params: { wave: 'saw', ...params }, ...more });
const add = (inputs, more) => ({ type: 'value/maths', inputs, ...more, params: { operation: 'add', ...more?.params } });
const meter = (number) => ({ type: 'test/meter', inputs: { number } });
const read = (editor, frames = 1) => editor.run(frames).at(-1).number;
const preset = (values, more) => ({ name: '', order: 1, values, ...more });

test.each([1, 2, 3, 4])(
  'with seed %i, a patch that is collapsed, unpacked and undone runs as one that is left alone',
  (seed) => {
    const nodes = {
      wave: lfo({ speed: 0.7 }),
      dice: { type: 'value/random', params: { speed: 9 } },
      smooth: { type: 'value/smooth', inputs: { source: 'dice.out' } },
      one: add({ a: 'wave.out', b: 'smooth.out' }, { depths: { b: 0.5 }, params: { b: 3 } }),
      two: add({ a: 'one.out', b: 'smooth.out' }),
      meter: meter('two.out'),
    };
    const presets = { slow: preset({ 'wave.high': 4, 'dice.low': -2 }) };
    const edited = editorOf(nodes, { presets });
    const control = editorOf(nodes, { presets });
    const random = alea(seed);
    const { session, nesting, patching } = edited;
    for (const editor of [edited, control]) {
      editor.run(50);
      editor.turn('wave', 'speed', 0.11);
      playerOf(editor.show).recall('slow', 3);
    }
    let undoable = 0;
    for (let step = 0; step < 80; step++) {
      const scope = session.scope.value;
      const before = session.patch.value;
      const ids = Object.keys(nodesAt(before, scope))
        .filter((id) => id !== 'meter')
        .map((id) => scope + id);
      const [instance] = ids.filter((id) => nodeOf(before, id).type.startsWith('subpatch/'));
      const move = Math.floor(random() * 6);
      session.select(ids.filter(() => random() < 0.5));
      if (move === 0 && instance) nesting.unpack(instance);
      else if (move === 1) session.enter(instance ? `${instance}/` : '');
      else if (move === 2 && undoable-- > 0) session.undo();
      else if (move === 3 && session.selection.value.length > 0) {
        patching.remove();
        edited.scheduler.prepare();
        session.undo();
      } else if (scope.split('/').length < 4) nesting.collapse();
      undoable = Math.max(0, undoable) + Number([0, 4, 5].includes(move) && session.patch.value !== before);
      expect(read(edited, 3), `step ${step}`).toBe(read(control, 3));
    }
    const saved = edited.reopen();
    const fresh = control.reopen();
    expect(read(saved, 30)).toBe(read(fresh, 30));
  },
);

test('a simulation keeps its textures through collapsing, unpacking, and a delete that is undone', () => {
  const editor = editorOf({
    trail: { type: 'image/feedback', inputs: { next: 'tint.out' } },
    tint: { type: 'colour/tint', inputs: { source: 'trail.out' } },
    screen: { type: 'output/screen', inputs: { source: 'tint.out' } },
  });
  const { session, gpu, run } = editor;
  run(3);
  const textures = gpu.stateTargets;
  const { compiles } = gpu;
  let clears = 0;
  gpu.clear = (target) => (clears += Number(textures.has(target)));
  const id = editor.collapse('trail', 'tint');
  run(2);
  editor.nesting.unpack(id);
  run(2);
  expect(gpu.compiles).toBe(compiles);
  session.select(['trail']);
  editor.patching.remove();
  run(2);
  session.undo();
  run(2);
  expect([textures.size, gpu.stateTargets, clears]).toEqual([2, textures, 0]);
});

describe('a stopped phase', () => {
  function stopped() {
    const editor = editorOf({ wave: lfo({ speed: 0.3 }), meter: meter('wave.out') });
    const before = read(editor, 100);
    editor.turn('wave', 'speed', 0);
    const after = read(editor, 20);
    expect([before > 0.4, after]).toEqual([true, expect.closeTo(before, 12)]);
    return [editor, after];
  }

  test('is there after a reload, inside a subpatch, and in a copy', () => {
    const [editor, value] = stopped();
    expect(read(editor.reopen(), 9)).toBe(value);
    editor.collapse('wave');
    expect([read(editor), read(editor.reopen(), 9)]).toEqual([value, value]);
    editor.patching.duplicate();
    editor.session.edit((patch) => (patch.nodes.meter.inputs.number = `${editor.session.selection.value[0]}.out`));
    expect(read(editor, 2)).toBe(value);
  });

  test('comes back when starting it again is undone, and goes on from there when it is not', () => {
    const [editor, value] = stopped();
    editor.turn('wave', 'speed', 0.06);
    expect(read(editor, 61) - value).toBeCloseTo(0.06, 2);
    expect(editor.session.patch.value.nodes.wave.stoppedAt).toBeUndefined();
    editor.session.undo();
    expect(read(editor)).toBe(value);
  });

  test.each([
    [
      'a controller',
      ({ show, run }) => (show.knob('wave.speed').set(0, 'MIDI'), run(36), show.storeSettled(Infinity)),
      'stored',
    ],
    ['a preset', ({ show }) => playerOf(show).recall('still', 0), 'shared'],
    ['a wire', (editor) => editor.turn('dial', 'value', 0), 'shared'],
  ])('is kept when %s stopped it', (by, stop, how) => {
    const inputs = by === 'a wire' ? { speed: 'dial.out' } : undefined;
    const editor = editorOf(
      {
        dial: { type: 'value/number', params: { value: 0.3 } },
        wave: lfo({ speed: 0.3 }, { inputs }),
        meter: meter('wave.out'),
      },
      { presets: { still: preset({ 'wave.speed': 0 }) } },
    );
    editor.run(100);
    stop(editor);
    const value = read(editor, 5);
    const { session } = editor;
    expect([value > 0.4, read(editor.reopen(how === 'stored' ? undefined : session.onScreen()), 9)]).toEqual([
      true,
      expect.closeTo(value, 12),
    ]);
    session.suspend();
    const reloaded = editor.reopen(undefined, session.bookmark.value.id);
    reloaded.session.resumePerformance();
    expect(read(reloaded, 9)).toBeCloseTo(value, 12);
  });

  test('is each use’s own, and two uses of a subpatch draw other numbers', () => {
    const editor = editorOf({
      wave: lfo({ speed: 0.3 }),
      dice: { type: 'value/random' },
      sum: add({ a: 'wave.out', b: 'dice.out' }),
      meter: meter('sum.out'),
    });
    const { session, scheduler, patching, nesting } = editor;
    const first = editor.collapse('wave', 'dice', 'sum');
    nesting.expose({ side: 'input', node: `${first}/wave`, name: 'speed' });
    patching.duplicate();
    const [second] = session.selection.value;
    session.edit(({ nodes }) =>
      Object.assign(nodes, { both: add({ a: `${first}.out`, b: `${second}.out` }), meter: meter('both.out') }),
    );
    for (const id of [first, second]) {
      editor.run(40);
      editor.turn(id, 'speed', 0);
    }
    const outputs = ({ scheduler: running }, node) => [first, second].map((id) => running.result(`${id}/${node}.out`));
    editor.run(2);
    for (const node of ['wave', 'dice']) expect(new Set(outputs({ scheduler }, node)).size).toBe(2);
    const reopened = editor.reopen();
    reopened.run(2);
    expect(outputs(reopened, 'wave')).toEqual(outputs(editor, 'wave'));
  });
});

describe('live values', () => {
  const NODES = {
    dial: { type: 'value/number', params: { value: 0.2 }, exposed: ['value'] },
    meter: meter('dial.out'),
  };
  const recalled = (nodes = NODES, presets = {}) => {
    const editor = editorOf(nodes, { presets: { ...presets, loud: preset({ 'dial.value': 0.9 }) } });
    editor.run(2);
    playerOf(editor.show).recall('loud', 0);
    return editor;
  };

  test('come back when a Mutate is undone, and the stored ones after that', () => {
    const editor = recalled();
    const { session, catalog } = editor;
    new Mutator(editor.session).mutate(exposedOf(session.patch.value, catalog));
    expect(read(editor)).not.toBe(0.9);
    expect([1, 2].map(() => (session.undo(), read(editor)))).toEqual([0.9, 0.2]);
  });

  test('go into what is shared, and not into what is stored', () => {
    const editor = recalled();
    expect([read(editor.reopen(editor.session.onScreen())), read(editor.reopen())]).toEqual([0.9, 0.2]);
  });

  test('that lie over a metasurface are shared too, and a typed one is stored', () => {
    const surface = { type: 'control/metasurface' };
    const editor = recalled(
      { ...NODES, surface },
      { quiet: preset({ 'dial.value': 0.5 }, { places: { surface: [0, 0] } }) },
    );
    expect([read(editor.reopen(editor.session.onScreen()), 3), read(editor.reopen(), 3)]).toEqual([0.9, 0.5]);
    editor.turn('dial', 'value', 0.7);
    expect(read(editor.reopen(), 3)).toBe(0.7);
    editor.run(60);
    editor.turn('surface', 'x', 0.5);
    expect([read(editor, 60), read(editor.reopen(), 3)]).toEqual([0.5, 0.5]);
  });

  test('that differ between two uses of a subpatch are both shared', () => {
    const subpatches = {
      box: { nodes: { dial: NODES.dial, out: { type: 'canvas/outlet', inputs: { source: 'dial.out' } } } },
    };
    const nodes = {
      a: { type: 'subpatch/box' },
      b: { type: 'subpatch/box' },
      sum: add({ a: 'a.out', b: 'b.out' }),
      meter: meter('sum.out'),
    };
    const editor = editorOf(nodes, { subpatches, presets: { p: preset({ 'a/dial.value': 1, 'b/dial.value': 10 }) } });
    playerOf(editor.show).recall('p', 0);
    expect([read(editor), read(editor.reopen(editor.session.onScreen()))]).toEqual([11, 11]);
  });

  test('give way to a version that is restored, unless the patch is locked', () => {
    const editor = recalled();
    const { session } = editor;
    session.lock(true);
    expect([session.restore(session.patch.value), read(editor)]).toEqual([false, 0.9]);
    session.lock(false);
    expect([session.restore(session.patch.value), read(editor)]).toEqual([true, 0.2]);
  });
});

describe('a subpatch’s ports', () => {
  const DISPLACED = {
    picture: { type: 'generator/checker' },
    ripples: { type: 'generator/noise' },
    displace: { type: 'space/displace', inputs: { by: 'ripples.out', source: 'picture.out' } },
    screen: { type: 'output/screen', inputs: { source: 'displace.out' } },
  };
  const shown = ({ session, catalog }) => flatten(session.patch.value, catalog).nodes.screen.inputs.source;

  test.each(['toggleBypass', 'removeAndHeal'])('follow the sockets’ order, so %s hands on the picture', (move) => {
    const editor = editorOf(DISPLACED);
    editor.collapse('displace');
    editor.patching[move]();
    expect(shown(editor)).toBe('picture.out');
  });

  test('follow it when they are made one by one, too', () => {
    const editor = editorOf({ ...DISPLACED, displace: { type: 'space/displace' } });
    const id = editor.collapse('displace');
    for (const name of ['by', 'amount', 'source'])
      editor.nesting.expose({ side: 'input', node: `${id}/displace`, name });
    expect(Object.keys(editor.patching.definitionFor(nodeOf(editor.session.patch.value, id)).inputs)).toEqual([
      'source',
      'by',
      'amount',
    ]);
  });

  const INLET = { type: 'canvas/inlet' };
  const boxWithInlet = (inputs) => ({
    box: {
      nodes: {
        in: INLET,
        sum: add(inputs, { params: { a: 3, b: 40 } }),
        out: { type: 'canvas/outlet', inputs: { source: 'sum.out' } },
      },
    },
  });
  const INSTANCE = { it: { type: 'subpatch/box' }, meter: meter('it.out') };

  test('drive every parameter that they feed at their default too, and unpack so', () => {
    const editor = editorOf(INSTANCE, { subpatches: boxWithInlet({ a: 'in.out', b: 'in.out' }) });
    expect([3, 5, 3].map((value) => (editor.turn('it', 'in', value), read(editor)))).toEqual([6, 10, 6]);
    editor.nesting.unpack('it');
    expect(read(editor)).toBe(6);
  });

  test('keep their default when they are wired to a socket further up', () => {
    const editor = editorOf(INSTANCE, { subpatches: boxWithInlet({ b: 'in.out' }) });
    editor.patching.join({ side: 'output', node: 'it/in', name: 'out' }, { side: 'input', node: 'it/sum', name: 'a' });
    expect(read(editor)).toBe(80);
  });

  test('show that a wire is added to a value, and turn both', () => {
    const sum = add({ a: 'dial.out', b: 'dial.out' }, { params: { b: 10 }, depths: { b: 2 }, exposed: ['b'] });
    const editor = editorOf({ dial: { type: 'value/number', params: { value: 1 } }, sum, meter: meter('sum.out') });
    const id = editor.collapse('sum');
    expect([nodeOf(editor.session.patch.value, id), read(editor)]).toMatchObject([
      { depths: { b: 2 }, exposed: ['b'] },
      13,
    ]);
    editor.turn(id, 'b', 20);
    expect(read(editor)).toBe(23);
  });

  test.each(['it/out', 'it/in'])('keep their wires and values outside when %s is cut and pasted', (port) => {
    const editor = editorOf(
      { ...INSTANCE, it: { ...INSTANCE.it, params: { in: 7 } } },
      { subpatches: boxWithInlet({ a: 'in.out' }) },
    );
    const { session, patching } = editor;
    session.enter('it/');
    session.select([port]);
    const copied = patching.copy();
    patching.cut();
    expect(read(editor)).not.toBe(47);
    patching.paste(copied, [500, 500]);
    expect(read(editor)).toBe(47);
  });
});

test('a subpatch is saved under the name that it was given, once, with the values of that use', async () => {
  const editor = editorOf({ dial: { type: 'value/number' }, meter: meter('dial.out') });
  const { session, nesting, catalog } = editor;
  const id = editor.collapse('dial');
  nesting.expose({ side: 'input', node: `${id}/dial`, name: 'value' });
  nesting.label(id, 'Glow', {});
  for (const value of [0.3, 0.6]) {
    editor.turn(id, 'value', value);
    await nesting.saveToLibrary(id);
  }
  const libraryPatches = (await session.library.list()).flatMap(({ patch }) => (patch.offers ? patch : []));
  expect(libraryPatches.map(({ title }) => title)).toEqual(['Glow']);
  for (const { patch } of [session, editorOf({}).session]) {
    const offers = offersFor({ catalog, patch: patch.value, scope: '', libraryPatches: libraryPatches }).filter(
      ({ node }) => node.label,
    );
    expect(offers.map(({ node }) => [node.label, node.params])).toEqual([['Glow', { value: 0.6 }]]);
  }
});

test('code with a typo keeps running its last good version inside a subpatch', () => {
  const editor = editorOf({
    own: { type: 'code/glsl' },
    screen: { type: 'output/screen', inputs: { source: 'own.out' } },
  });
  editor.run(3);
  const { source } = editor.scheduler.plan.passes[0];
  editor.turn('own', 'code', 'vec4 main(vec3 p) {');
  editor.run(3);
  editor.collapse('own');
  editor.run(3);
  expect(editor.scheduler.plan.passes[0].source).toBe(source);
});
