import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { format } from '../../src/apps/format';
import { compile } from '../../src/core/compile/compile';
import { History } from '../../src/core/patch/history';
import { readPatch } from '../../src/core/patch/parse';
import { writePatch } from '../../src/core/patch/write';
import { cardsOf } from '../../src/editor/cards';
import { Arranging } from '../../src/editor/moves/arranging';
import { Nesting } from '../../src/editor/moves/nesting';
import { offersFor } from '../../src/editor/moves/offers';
import { Patching } from '../../src/editor/moves/patching';
import { patchOf } from '../support/rig';

/** The editing actions, over a stub of as much of a session as they use. */
function setUp(nodes, more) {
  const history = new History(patchOf(nodes, more));
  const session = {
    patch: {
      get value() {
        return history.patch;
      },
    },
    opened: { value: 1 },
    scope: { value: '' },
    selection: { value: [] },
    catalog,
    format,
    identityOf: (id) => id,
    settingKey: (id) => id,
    select: (ids) => (session.selection.value = ids),
    edit: (edit) => history.edit(edit),
    editAndSelect: (edit) => history.edit((draft) => void session.select(edit(draft))),
  };
  const patching = new Patching(session, catalog);
  const replace = (id, type) => {
    const offers = offersFor({ catalog, patch: history.patch, scope: session.scope.value, libraryPatches: [] });
    patching.replace(
      offers.find(({ node }) => node.type === type),
      id,
    );
  };
  return { history, session, patching, replace, nesting: new Nesting(session, catalog) };
}

const through = {
  nodes: {
    source: { type: 'canvas/inlet' },
    invert: { type: 'colour/invert', inputs: { source: 'source.out' } },
    out: { type: 'canvas/outlet', inputs: { source: 'invert.out' } },
  },
};
const boxed = {
  noise: { type: 'generator/noise' },
  box: { type: 'subpatch/through', inputs: { source: 'noise.out' } },
  screen: { type: 'output/screen', inputs: { source: 'box.out' } },
};

test('a node that is cut, and pasted into a subpatch, keeps its presets and mappings, which a copy does not take', () => {
  const { history, session, patching } = setUp(
    { ...boxed, lfo: { type: 'value/lfo', at: [0, 0] }, lfo2: { type: 'value/lfo' } },
    {
      subpatches: { through },
      presets: { one: { name: 'One', order: 1, values: { 'lfo.rate': 2, 'lfo2.rate': 3 } } },
      mappings: { knob: { kind: 'cc', target: 'lfo.rate' } },
    },
  );
  session.select(['lfo']);
  const clipboard = readPatch(writePatch(patching.copy(), format), '', format);
  patching.cut();
  session.scope.value = 'box/';
  patching.paste(clipboard);
  history.undo();
  patching.paste(clipboard);
  const [id] = session.selection.value;
  patching.paste(clipboard);
  expect(history.patch.presets.one.values).toEqual({ [`${id}.rate`]: 2, 'lfo2.rate': 3 });
  expect(history.patch.mappings.knob.target).toBe(`${id}.rate`);
});

test('a pasted node is not wired to a namesake of its source that does not fit', () => {
  const pasted = (type) => {
    const { history, session, patching } = setUp({ it: { type } });
    patching.paste(patchOf({ invert: { type: 'colour/invert', inputs: { source: 'it.out' } } }));
    return history.patch.nodes[session.selection.value[0]].inputs;
  };
  expect([pasted('generator/noise'), pasted('layout/ring')]).toEqual([{ source: 'it.out' }, undefined]);
});

test.each([
  ['code/expression', { code: 'sin(x)' }, 'code/glsl'],
  ['control/osc-in', { address: '/fader' }, 'output/leds'],
  ['input/image', { file: 'a'.repeat(64) }, 'input/video'],
])('what suits only %s does not go to its replacement', (type, params, next) => {
  const { history, replace } = setUp({ it: { type, params } });
  replace('it', next);
  expect(history.patch.nodes).toEqual({ it: { type: next } });
});

test('a node that is replaced by its own kind keeps its code, and a note is never left bypassed', () => {
  const it = { type: 'code/expression', params: { code: 'sin(x)' }, bypass: true };
  const { history, replace } = setUp({ it });
  replace('it', it.type);
  expect(history.patch.nodes).toEqual({ it });
  replace('it', 'canvas/note');
  expect(history.patch.nodes).toEqual({ it: { type: 'canvas/note' } });
});

test('replacing an inlet or an outlet takes its wires from the instances', () => {
  const { history, session, replace } = setUp(boxed, { subpatches: { through } });
  session.scope.value = 'box/';
  replace('box/source', 'generator/rings');
  replace('box/out', 'colour/tint');
  expect(compile(history.patch, catalog).diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('a node takes no seat on a wire that leads to what it reads', () => {
  const { patching } = setUp({
    noise: { type: 'generator/noise' },
    invert: { type: 'colour/invert', inputs: { source: 'noise.out' } },
    tint: { type: 'colour/tint', inputs: { source: 'invert.out' } },
    mix: { type: 'colour/mix', inputs: { b: 'invert.out' } },
  });
  const ports = ['invert', 'tint'].map((node) => patching.splicePorts('mix', { side: 'input', node, name: 'source' }));
  expect(ports).toEqual([undefined, ['a', 'out']]);
});

test('the nodes of a bypassed subpatch are unpacked bypassed', () => {
  const { history, session, nesting } = setUp({ box: { ...boxed.box, bypass: true } }, { subpatches: { through } });
  nesting.unpack('box');
  expect(history.patch.nodes[session.selection.value[0]].bypass).toBe(true);
});

test('a frame is collapsed with what it holds, and a note beside them does not cost the outlet', () => {
  const { history, session, nesting } = setUp({
    frame: { type: 'canvas/frame', at: [0, 0], params: { width: 700, height: 300 } },
    noise: { type: 'generator/noise', at: [20, 50] },
    note: { type: 'canvas/note', at: [300, 50] },
    rings: { type: 'generator/rings', at: [900, 50] },
  });
  const value = cardsOf(history.patch, { catalog, notices: new Map(), previews: false, measure: () => 0 });
  session.select(['frame']);
  new Arranging(session, { cards: { value } }, catalog).selectFramed();
  nesting.collapse();
  expect(Object.keys(Object.values(history.patch.subpatches)[0].nodes)).toEqual(['frame', 'noise', 'note', 'out']);
});

test.each([
  ['makes room on a short one', 200, [0, 180, 360, 560]],
  ['moves nothing on a long one', 600, [0, 180, 600, 800]],
  ['moves nothing on one that runs backwards', -50, [0, 100, -50, 150]],
])('a node that is added on a wire %s', (_, end, lefts) => {
  const { history, session, patching } = setUp({
    noise: { type: 'generator/noise', at: [0, 0] },
    tint: { type: 'colour/tint', at: [end, 0], inputs: { source: 'noise.out' } },
    screen: { type: 'output/screen', at: [end + 200, 0], inputs: { source: 'tint.out' } },
  });
  const offers = offersFor({ catalog, patch: history.patch, scope: '', libraryPatches: [] });
  const invert = offers.find(({ node }) => node.type === 'colour/invert');
  patching.addOnWire(invert, [100, 0], { side: 'input', node: 'tint', name: 'source' });
  const ids = ['noise', ...session.selection.value, 'tint', 'screen'];
  expect(ids.map((id) => history.patch.nodes[id].at[0])).toEqual(lefts);
});
