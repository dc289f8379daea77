import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { current, produce } from 'immer';
import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { format } from '../../src/apps/format';
import { compile } from '../../src/core/compile/compile';
import { definitionOf } from '../../src/core/compile/definitions';
import { headersOf } from '../../src/core/compile/subpatch-headers';
import { excerpt, insert } from '../../src/core/patch/clipboard';
import { collapse, exposePort, makeUnique, unpack } from '../../src/core/patch/collapse';
import { addNode, removeNodes, setParam } from '../../src/core/patch/edits';
import { History } from '../../src/core/patch/history';
import { readPatch } from '../../src/core/patch/parse';
import { acceptPatch } from '../../src/core/patch/read';
import { nodeOf, nodesAt } from '../../src/core/patch/schema';
import { writePatch } from '../../src/core/patch/write';
import { cardsOf } from '../../src/editor/cards';
import { whyCannotWire } from '../../src/editor/moves/wires';
import { capturableAddresses } from '../../src/features/cues/capture';
import { patchOf, rig, watch } from '../support/rig';

const headers = (draft) => headersOf(current(draft), catalog, format);
const edited = (patch, edit) => produce(patch, (draft) => void edit(draft));
const example = (name) => readPatch(readFileSync(`patches/${name}.json`, 'utf8'), name, format);
const maths = (inputs, params) => ({ type: 'value/maths', inputs, params });
/** Gives a + b, where b is 1 unless it is set. */
const adder = {
  title: 'Add',
  nodes: {
    a: { type: 'canvas/inlet' },
    b: { type: 'canvas/inlet', label: 'More', at: [0, 50] },
    sum: maths({ a: 'a.out', b: 'b.out' }, { operation: 'add' }),
    out: { type: 'canvas/outlet', inputs: { source: 'sum.out' } },
  },
};
const twice = {
  first: { type: 'subpatch/add', params: { a: 10 } },
  second: { type: 'subpatch/add', params: { b: 5 }, inputs: { a: 'first.out' } },
};
const adders = () => watch(twice, 'second.out', 'number', { sections: { subpatches: { add: adder } } });

/** What a patch does, without its ids. */
function behaviour(patch) {
  const { passes, graph, live, diagnostics } = compile(acceptPatch(patch, 'It', format), catalog);
  const values = live.map((id) => JSON.stringify([graph.get(id).type, graph.get(id).values, graph.get(id).depths]));
  return { diagnostics, sources: passes.map(({ source }) => source).toSorted(), values: values.toSorted() };
}

/** Every address in a patch's presets, cues and mappings, as the port that it reaches. */
function reached(patch) {
  const { presets = {}, cues = {}, mappings = {} } = patch;
  const addresses = [
    ...Object.values(presets).flatMap(({ values }) => Object.keys(values)),
    ...Object.values(cues).flatMap(({ glide }) => (glide ? `${glide.node}.x` : [])),
    ...Object.values(mappings).map(({ target }) => target),
  ];
  return addresses.map((address) => address.replace(/^[^.]*/, (id) => nodeOf(patch, id)?.type)).toSorted();
}

test.each(['choreography', 'cosmoscope', 'midi'])(
  'collapsing and unpacking parts of %s, at any depth, changes no pass, no value and no cue',
  (name) => {
    const start = example(name);
    const before = behaviour(start);
    const addresses = reached(start);
    const moves = fc.array(fc.tuple(fc.nat(2), fc.nat(2 ** 20), fc.nat(9)), { minLength: 3, maxLength: 6 });
    const property = fc.property(moves, (list) => {
      const history = new History(start);
      let scope = '';
      for (const [what, bits, which] of list) {
        const nodes = Object.entries(nodesAt(history.patch, scope)).filter(
          ([, { type }]) => !/(in|out)let$/.test(type),
        );
        const chosen = nodes.filter((_, at) => (bits >> at) & 1).map(([id]) => scope + id);
        const instances = nodes.filter(([, { type }]) => type.startsWith('subpatch/'));
        const [instance] = instances[which % instances.length] ?? [];
        if (what === 1 && instance) history.edit((draft) => unpack(draft, scope + instance, headers(draft)));
        else if (what === 2 && instance) scope += `${instance}/`;
        else if (chosen.length > 0) history.edit((draft) => collapse(draft, chosen, headers(draft), 'Part'));
      }
      const saved = readPatch(writePatch(history.patch, format), name, format);
      expect(behaviour(saved)).toEqual(before);
      expect(reached(saved)).toEqual(addresses);
      while (history.canUndo) history.undo();
      expect(history.patch).toEqual(start);
    });
    fc.assert(property, { seed: 6, numRuns: 25 });
  },
);

test('each instance has its own values, stored or live, and an edit inside changes both', () => {
  const { run, show, edit, gpu } = adders();
  expect(run()).toEqual([16]);
  const { compiles } = gpu;
  show.press('first.b', 2);
  expect(run()).toEqual([17]);
  show.live.release('first.b');
  edit((patch) => setParam(patch, 'second', 'b', 7));
  expect([run()[0], gpu.compiles]).toEqual([18, compiles]);
  edit((patch) => setParam(patch, 'first/sum', 'operation', 'multiply'));
  expect(run()).toEqual([70]);
});

test('a subpatch’s ports have the ranges and the values of what they feed, settings too', () => {
  let id;
  const patch = edited(example('chain'), (draft) => {
    const [wave] = Object.entries(draft.nodes).find(([, { type }]) => type === 'generator/oscillator');
    id = collapse(draft, [wave], headers(draft), 'Wave');
    setParam(draft, `${id}/${wave}`, 'frequency', 7);
    for (const name of ['frequency', 'wave']) exposePort(draft, 'inlet', headers(draft), `${id}/${wave}`, name);
    setParam(draft, id, 'wave', 'saw');
  });
  expect(definitionOf(patch, catalog, id).inputs).toMatchObject({
    frequency: { default: 7 },
    wave: { kind: 'choice' },
  });
  const { graph, passes } = compile(patch, catalog);
  expect([...graph.values()].find(({ type }) => type === 'generator/oscillator').values.wave).toBe('saw');
  expect(passes).toHaveLength(1);
});

test('removing an inlet or an outlet takes its wires and values from every instance', () => {
  const patch = edited(patchOf(twice, { subpatches: { add: adder } }), (draft) =>
    removeNodes(draft, ['first/b', 'first/out']),
  );
  expect(patch.nodes).toEqual({ first: { type: 'subpatch/add', params: { a: 10 } }, second: { type: 'subpatch/add' } });
});

test('pasting shares a subpatch that is the same, and keeps apart one that differs', () => {
  const start = patchOf(twice, { subpatches: { add: adder } });
  const same = edited(start, (draft) => insert(draft, excerpt(start, ['first']), [0, 0]));
  expect(Object.keys(same.subpatches)).toEqual(['add']);
  const changed = edited(start, (draft) => setParam(draft, 'first/sum', 'operation', 'max'));
  const both = edited(changed, (draft) => insert(draft, excerpt(start, ['first']), [0, 0]));
  expect(Object.values(both.subpatches)).toEqual([changed.subpatches.add, adder]);
  const apart = edited(start, (draft) => {
    makeUnique(draft, 'second');
    removeNodes(draft, ['second/sum']);
  });
  expect([nodeOf(apart, 'first/sum'), nodeOf(apart, 'second/sum')]).toEqual([adder.nodes.sum, undefined]);
});

test('a subpatch that contains itself is refused as an edit, and is a fault of its own in a file', () => {
  const start = patchOf(twice, { subpatches: { add: adder } });
  expect(() => edited(start, (draft) => addNode(draft, { type: 'subpatch/add' }, 'first/'))).toThrow(/contain itself/);
  const subpatches = { a: { nodes: { b: { type: 'subpatch/b' } } }, b: { nodes: { a: { type: 'subpatch/a' } } } };
  const { scheduler } = rig(
    { it: { type: 'subpatch/a' }, meter: { type: 'test/meter' } },
    { sections: { subpatches } },
  );
  expect(scheduler.diagnostics).toEqual([
    { node: 'it', severity: 'error', message: 'A subpatch cannot contain itself.' },
  ]);
  expect(scheduler.plan.passes).toHaveLength(1);
});

test.each([
  [15, 9, /at most 10000 nodes/],
  [400, 1, /at most 16 deep/],
])('%i levels of %i subpatches each are refused without being opened', (depth, width, message) => {
  const level = (at) =>
    Object.fromEntries(Array.from({ length: width }, (_, n) => [n, { type: `subpatch/s${at + 1}` }]));
  const subpatches = Object.fromEntries(Array.from({ length: depth }, (_, at) => [`s${at}`, { nodes: level(at) }]));
  const patch = acceptPatch(patchOf({ it: { type: 'subpatch/s0' } }, { subpatches }), 'It', format);
  expect(compile(patch, catalog).diagnostics).toMatchObject([{ node: 'it', message }]);
});

test('a loop through a subpatch is judged by what is inside', () => {
  const through = (type, input) => ({
    nodes: {
      in: { type: 'canvas/inlet' },
      it: { type, inputs: { [input]: 'in.out' } },
      out: { type: 'canvas/outlet', inputs: { source: 'it.out' } },
    },
  });
  const ask = (inner) => {
    const nodes = { sub: { type: 'subpatch/s' }, a: { type: 'colour/invert', inputs: { source: 'sub.out' } } };
    const patch = patchOf(nodes, { subpatches: { s: inner } });
    return whyCannotWire(patch, catalog, { node: 'a', name: 'out' }, { node: 'sub', name: 'in' });
  };
  expect(ask(through('colour/invert', 'source'))).toMatch(/loop/);
  expect(ask(through('image/feedback', 'next'))).toBeUndefined();
});

test('a bypassed node or subpatch hands its input on, and a frame changes nothing', () => {
  const { run, edit } = adders();
  edit((patch) =>
    Object.assign(patch.nodes, { frame: { type: 'canvas/frame' }, second: { ...twice.second, bypass: true } }),
  );
  expect(run()).toEqual([11]);
  edit((patch) => {
    delete patch.nodes.second.bypass;
    patch.subpatches.add.nodes.sum.bypass = true;
  });
  expect(run()).toEqual([10]);
});

test('undo inside a subpatch spares what a controller has stored since', () => {
  const history = new History(patchOf(twice, { subpatches: { add: adder } }));
  history.edit((draft) => setParam(draft, 'first/sum', 'a', 1));
  history.amend((draft) => setParam(draft, 'first/sum', 'b', 2));
  history.undo();
  expect(nodeOf(history.patch, 'first/sum').params).toEqual({ operation: 'add', b: 2 });
});

test('a wire or a value for an input that a subpatch lacks is reported', () => {
  const nodes = { one: maths(), it: { type: 'subpatch/add', params: { c: 1 }, inputs: { d: 'one.out' } } };
  expect(compile(patchOf(nodes, { subpatches: { add: adder } }), catalog).diagnostics).toMatchObject([
    { node: 'it', severity: 'error', message: 'A wire leads to "d", which is not an input. Its inputs are a, b.' },
    { node: 'it', severity: 'warning', message: expect.stringContaining('no parameter "c"') },
  ]);
});

test('a subpatch that a file lacks is named as such', () => {
  const [{ message }] = compile(patchOf({ it: { type: 'subpatch/gone' } }), catalog).diagnostics;
  expect(message).toMatch(/^The patch has no subpatch "gone"/);
});

test('one subpatch’s fault of nesting is not laid on another', () => {
  const chain = Array.from({ length: 20 }, (_, at) => [
    `s${at}`,
    { nodes: at ? { it: { type: `subpatch/s${at - 1}` } } : {} },
  ]);
  const subpatches = { ...Object.fromEntries(chain), ring: { nodes: { it: { type: 'subpatch/ring' } } } };
  const nodes = { a: { type: 'subpatch/ring' }, b: { type: 'subpatch/s19' }, c: { type: 'subpatch/s5' } };
  expect(compile(patchOf(nodes, { subpatches }), catalog).diagnostics).toMatchObject([
    { node: 'a', message: 'A subpatch cannot contain itself.' },
    { node: 'b', message: 'Subpatches nest at most 16 deep.' },
  ]);
});

test('unpacking hands a preset and a mapping to all that an input fed, and the cue list its clock', () => {
  const nodes = { ...adder.nodes, sum: maths({ a: 'a.out', b: 'a.out' }) };
  const start = patchOf(
    { it: { type: 'subpatch/add' } },
    {
      subpatches: { add: { nodes } },
      presets: { one: { name: 'One', order: 1, values: { 'it.a': 3 } } },
      mappings: { knob: { kind: 'cc', number: 1, target: 'it.a' } },
      timeline: { clock: 'it.out' },
    },
  );
  const { presets, mappings, timeline, ...patch } = edited(start, (draft) => unpack(draft, 'it', headers(draft)));
  const [id] = Object.keys(patch.nodes);
  expect(presets.one.values).toEqual({ [`${id}.a`]: 3, [`${id}.b`]: 3 });
  expect(Object.values(mappings)).toEqual(
    ['a', 'b'].map((name) => ({ kind: 'cc', number: 1, target: `${id}.${name}` })),
  );
  expect(timeline.clock).toBe(`${id}.out`);
});

test('a port has one name inside and out, which is its own and has no made-up id in it', () => {
  const inlet = (y) => ({ type: 'canvas/inlet', at: [0, y] });
  const nodes = {
    'inlet-a1b2': inlet(0),
    'inlet-c3d4': inlet(1),
    'inlet-e5f6': inlet(2),
    one: { type: 'colour/invert', inputs: { source: 'inlet-a1b2.out' } },
    two: { type: 'colour/tint', inputs: { source: 'inlet-c3d4.out' } },
  };
  const patch = patchOf({ it: { type: 'subpatch/pair' } }, { subpatches: { pair: { nodes } } });
  const cards = cardsOf(patch, { catalog, scope: 'it/', notices: new Map(), previews: false, measure: () => 0 });
  const titles = Object.values(definitionOf(patch, catalog, 'it').inputs).map(({ title }) => title);
  expect(titles).toEqual(['Source', 'Source 2', 'Inlet']);
  expect(cards.slice(0, 3).map(({ title }) => title)).toEqual(titles);
});

test('a new preset takes the values inside subpatches, but not those that run the show', () => {
  const nodes = { dial: { type: 'value/number' }, out: { type: 'control/metasurface' } };
  const { show } = rig({ it: { type: 'subpatch/box' } }, { sections: { subpatches: { box: { nodes } } } });
  for (const chosen of [[], ['it']])
    expect(capturableAddresses(show.live, catalog, chosen, false)).toEqual(['it/dial.value']);
});

test.each([
  [false, 9, 1],
  [true, 2, 0],
])(
  'with bypass %s, a metasurface leaves a value at %d, and a node without its file has %d notices',
  (bypass, value, said) => {
    const nodes = {
      dial: { type: 'value/number', params: { value: 2 } },
      surface: { type: 'control/metasurface', bypass },
      sound: { type: 'input/sound-file', bypass },
    };
    const presets = { one: { name: 'One', order: 1, values: { 'dial.value': 9 }, places: { surface: [0, 0] } } };
    const soundFile = () => ({ notice() {}, load() {}, played() {}, analyse() {}, stop() {}, reset() {}, duration: 0 });
    const { show, scheduler, run } = rig(nodes, { sections: { presets }, devices: { soundFile } });
    run();
    show.press('surface.x', 0.5);
    run(120);
    expect([show.live.value('dial.value'), scheduler.notices().length]).toEqual([value, said]);
  },
);
