import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nodeReference } from '../../scripts/node-reference.js';
import { catalog } from '../../src/apps/catalog';
import { format } from '../../src/apps/format';
import { compile } from '../../src/core/compile/compile';
import { readParam } from '../../src/core/node/params';
import { readPatch } from '../../src/core/patch/parse';
import { cardsOf } from '../../src/editor/cards';
import { EXAMPLE_FILES } from '../support/examples';

const tests = readdirSync('test/nodes')
  .map((name) => readFileSync(`test/nodes/${name}`, 'utf8'))
  .join('\n');

test.each([...catalog])('%s has a test, and a header that is whole', (type, { doc, inputs, outputs, annotation }) => {
  expect(annotation === 'note' || tests.includes(`'${type}'`)).toBe(true);
  for (const described of [{ doc }, ...Object.values(inputs), ...Object.values(outputs)]) {
    expect(described.doc).toMatch(/^\S.*[.?]$/);
  }
  for (const [name, port] of Object.entries(inputs)) {
    expect(readParam(port, port.default).problem, name).toBeUndefined();
    for (const setting of Object.keys(port.only ?? {})) expect(inputs[setting].rate).toBe('structural');
  }
});

test('docs/nodes.md is what `npm run docs` writes', () => {
  const headers = [...catalog].map(([type, definition]) => ({ type, ...definition }));
  expect(readFileSync('docs/nodes.md', 'utf8').replaceAll('\r', '')).toBe(nodeReference(headers));
});

test.each(EXAMPLE_FILES)('%s compiles cleanly, has a note, and has no node on top of another', (name) => {
  const patch = readPatch(readFileSync(`patches/${name}`, 'utf8'), name, format);
  expect(compile(patch, catalog).diagnostics).toEqual([]);
  const cards = cardsOf(patch, { catalog, notices: new Map(), previews: true, measure: (text) => 6 * text.length });
  expect(cards.some(({ shape }) => shape === 'note')).toBe(true);
  const overlap = (a, b) =>
    a.shape !== 'frame' &&
    b.shape !== 'frame' &&
    [0, 1].every((axis) => a.at[axis] < b.at[axis] + b.size[axis] && b.at[axis] < a.at[axis] + a.size[axis]);
  expect(cards.flatMap((a) => cards.filter((b) => a !== b && overlap(a, b)).map((b) => `${a.id} on ${b.id}`))).toEqual(
    [],
  );
});
