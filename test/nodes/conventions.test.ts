// What docs/writing-a-node.md promises of names and units, held across every node.
import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';

const portsOf = (side) =>
  [...catalog].flatMap(([type, node]) => Object.entries(node[side]).map(([name, port]) => ({ type, name, ...port })));
const inputs = portsOf('inputs');
const addresses = (ports) => ports.map(({ type, name }) => `${type}.${name}`);

test('names are camel case, and spelt the British way', () => {
  const odd = ({ name }) => !/^[a-z][a-zA-Z0-9]*$/.test(name) || /color|center|gray|[^s]ize/i.test(name);
  expect(addresses([...inputs, ...portsOf('outputs')].filter(odd))).toEqual([]);
});

test('a number has one unit wherever its name appears, but for three that measure either space or time', () => {
  const numbers = inputs.filter(({ kind }) => kind === 'number');
  const unitsOf = (name) =>
    new Set(numbers.filter((port) => port.name === name).map(({ unit }) => (unit === '/s' ? 'Hz' : unit)));
  const mixed = new Set(numbers.map(({ name }) => name).filter((name) => unitsOf(name).size > 1));
  expect([...mixed].toSorted()).toEqual(['length', 'offset', 'speed']);
});

test.each([
  ['centre', 'vector'],
  ['pivot', 'vector'],
  ['move', 'vector'],
  ['stretch', 'vector'],
  ['bounds', 'vector'],
  ['direction', 'number'],
  ['threshold', 'number'],
  ['softness', 'number'],
  ['amount', 'number'],
  ['edges', 'choice'],
  ['reset', 'event'],
  ['trigger', 'event'],
  ['rules', 'rule'],
])('%s is always a %s', (name, kind) => {
  expect([...new Set(inputs.filter((port) => port.name === name).map((port) => port.kind))]).toEqual([kind]);
});

test('a source comes first', () => {
  const late = [...catalog].filter(([, node]) => Object.keys(node.inputs).indexOf('source') > 0);
  expect(late.map(([type]) => type)).toEqual([]);
});

test('a node with a phase has a speed in hertz and a time', () => {
  const whole = ({ type }) => catalog.get(type).inputs.speed?.unit === 'Hz' && catalog.get(type).inputs.time?.clock;
  expect(addresses(inputs.filter((port) => port.name === 'phase' && !whole(port)))).toEqual([]);
});

test('a slider lies within the hard range, and holds the default', () => {
  const fits = ({ slider: [low, high], min = -Infinity, max = Infinity, default: value }) =>
    min <= low && high <= max && [value].flat().every((each) => low <= each && each <= high);
  expect(addresses(inputs.filter((port) => port.slider && !fits(port)))).toEqual([]);
});
