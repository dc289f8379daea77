import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { plainDefinition } from '../../src/core/compile/definitions';

const definitionWith = (channels) => plainDefinition(catalog, { type: 'output/lamps', params: { channels } });

test('a channel that the field does not drive is an input, which takes no name that the node has', () => {
  const usual = Object.keys(definitionWith('dimmer').inputs);
  const { inputs } = definitionWith('dimmer, gobo at 12, width');
  expect(Object.keys(inputs).filter((name) => !usual.includes(name))).toEqual(['gobo', 'width2']);
  expect(inputs.gobo).toMatchObject({ default: 12, min: 0, max: 255 });
});

test('a list that cannot be read is a fault of the node', () => {
  expect(definitionWith('dimmer at 300').fault.message).toMatch(/Channel 1.*300/);
});
