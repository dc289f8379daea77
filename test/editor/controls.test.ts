import { readFileSync } from 'node:fs';
import alea from 'alea';
import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { format } from '../../src/apps/format';
import { defaultValue, readParam } from '../../src/core/node/params';
import { placeOf } from '../../src/core/node/slider';
import { parseColour } from '../../src/core/node/values';
import { readPatch } from '../../src/core/patch/parse';
import { emptyPatch, nodeOf } from '../../src/core/patch/schema';
import { exposedOf } from '../../src/core/show/exposed';
import { canMutate, mutated } from '../../src/editor/controls/mutate';
import { EXAMPLE_FILES } from '../support/examples';

const addresses = (patch) =>
  exposedOf(patch, catalog).flatMap(({ id, ports }) => ports.map(([name]) => `${id}.${name}`));
const mutable = [...catalog].flatMap(([type, definition]) =>
  Object.entries(definition.inputs).flatMap(([name, port]) =>
    canMutate(definition, port) ? { type, name, port } : [],
  ),
);

test.each(EXAMPLE_FILES)('%s has controls, and some of them mutate', (name) => {
  const patch = readPatch(readFileSync(`patches/${name}`, 'utf8'), name, format);
  expect(addresses(patch).length).toBeGreaterThanOrEqual(3);
  expect(addresses(patch)).toHaveLength(Object.values(patch.nodes).flatMap(({ exposed = [] }) => exposed).length);
  const groups = exposedOf(patch, catalog);
  for (const { id, ports } of groups) {
    for (const [param, port] of ports.filter(([, { kind }]) => kind === 'number')) {
      const place = placeOf(readParam(port, nodeOf(patch, id).params?.[param]).value, port);
      expect(place >= 0 && place <= 1, `${id}.${param} lies on its slider`).toBe(true);
    }
  }
  expect(groups.some(({ definition, ports }) => ports.some(([, port]) => canMutate(definition, port)))).toBe(true);
});

test('controls are found inside subpatches, and those that could do nothing are left out', () => {
  const noise = { type: 'generator/noise', exposed: ['scale', 'speed', 'phase', 'time', 'roughness', 'unknown'] };
  const patch = {
    ...emptyPatch(),
    nodes: {
      lfo: { type: 'value/lfo', exposed: ['low'], bypass: true },
      noise: { ...noise, inputs: { scale: 'lfo.out', phase: 'lfo.out' }, depths: { phase: 1 } },
      box: { type: 'subpatch/s', label: 'Box', at: [100, 0] },
    },
    subpatches: { s: { nodes: { inner: { type: 'generator/rings', exposed: ['frequency'] } } } },
  };
  expect(addresses(patch)).toEqual(['noise.speed', 'noise.phase', 'box/inner.frequency']);
  expect(exposedOf(patch, catalog)[1].title).toBe('Box › Rings');
});

test('a long run of mutations stays valid, within each slider, and moves by small steps', () => {
  const random = alea('mutate');
  const faults = new Set();
  for (const { type, name, port } of mutable) {
    let value = defaultValue(port);
    const seen = new Set();
    for (let press = 0; press < 40; press++) {
      const { value: next, problem } = readParam(port, mutated(port, value, random));
      const [from, to] = port.kind === 'number' ? [value, next].map((each) => placeOf(each, port)) : [0, 0];
      if (problem || to < -1e-9 || to > 1 + 1e-9) faults.add(`${type} ${name} is out of range`);
      if (!port.integer && from >= 0 && from <= 1 && Math.abs(to - from) > 0.18) faults.add(`${type} ${name} leaps`);
      seen.add(String((value = next)));
    }
    if (port.kind === 'number' && seen.size < 2) faults.add(`${type} ${name} is stuck`);
  }
  expect([...faults]).toEqual([]);
});

test('a small speed keeps its direction, and a long trail never becomes endless', () => {
  const random = alea('walls');
  const [{ speed }, { keep }] = ['generator/noise', 'image/feedback'].map((type) => catalog.get(type).inputs);
  for (let press = 0; press < 200; press++) {
    expect(mutated(speed, 0.05, random)).toBeGreaterThan(0);
    expect(mutated(keep, 0.995, random)).toBeLessThan(1);
  }
});

test('a colour changes its hue and nothing else', () => {
  const before = parseColour('#3f8cff80');
  const after = parseColour(mutated(catalog.get('colour/tint').inputs.colour, before, alea('hue')));
  const tones = (colour) => [Math.min(...colour.slice(0, 3)), Math.max(...colour.slice(0, 3)), colour[3]];
  expect(after).not.toEqual(before);
  expect(tones(after)).toEqual(tones(before));
});

test('nothing that sends, loads or sets the amount of work is mutated', () => {
  const names = mutable.map(({ type, name }) => `${type} ${name}`);
  expect(names).toContain('colour/palette ramp');
  expect(mutable.filter(({ port }) => ['count', 'text', 'asset'].includes(port.kind))).toEqual([]);
  for (const name of [
    'output/leds brightness',
    'control/midi-out value',
    'input/sound-file volume',
    'input/camera resolution',
    'points/draw resolution',
    'surface/pressure iterations',
  ])
    expect(names).not.toContain(name);
});
