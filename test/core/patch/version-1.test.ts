// What users stored with format version 1 has to open whole in every later release. The fixtures never change: if one of
// these fails, mend the code, or raise the version and write a migration.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { format } from '../../../src/apps/format';
import { compile } from '../../../src/core/compile/compile';
import { readParam } from '../../../src/core/node/params';
import { readPatch } from '../../../src/core/patch/parse';
import { ValidationCopy } from '../../../src/features/rooms/host/validation-copy';
import { readArchive } from '../../support/archive';

const stored = (name) => readFileSync(`test/fixtures/version-1/${name}`);
const everyNode = readPatch(String(stored('every-node.json')), 'It', format);
/** An inlet and an outlet say that they are in no subpatch. */
const complaints = (patch) =>
  compile(patch, catalog).diagnostics.filter(({ node }) => !/^canvas-(in|out)let$/.test(node));

test('a patch with every node, parameter and output opens without complaint', () => {
  expect(new Set(Object.values(everyNode.nodes).map(({ type }) => type)).size).toBe(150);
  expect(complaints(everyNode)).toEqual([]);
});

test('a parameter that a patch leaves out still has the default that this one spells out', () => {
  for (const [id, { type, params = {} }] of Object.entries(everyNode.nodes)) {
    for (const [name, value] of Object.entries(params)) {
      const port = catalog.get(type).inputs[name];
      expect(readParam(port, undefined).value, `${id}.${name}`).toEqual(readParam(port, value).value);
    }
  }
});

test('a library comes back with its patches, versions, bin, pictures and media', async () => {
  const { patches, assets } = await readArchive(stored('library.zip'), 'It');
  const titles = ['A remix', 'In the bin', 'Garden', 'Choreography', 'Cosmoscope', 'Every node'];
  expect(patches.map(({ patch }) => patch.title)).toEqual(titles);
  expect(patches.flatMap(({ patch }) => complaints(patch))).toEqual([]);
  const [{ patch, versions, thumbnail }, { binned }] = patches;
  expect([versions.length, versions.some(({ name }) => name === 'Before the moth')]).toEqual([2, true]);
  expect([patch.ancestry[0].author, thumbnail.size, binned]).toEqual(['Fieldwork', 10_847, true]);
  expect([...assets.keys()]).toEqual(Object.keys(patch.assets));
});

test('a patch on a room’s shelf opens as it was put there', () => {
  expect(new ValidationCopy(stored('shelf.yjs')).read(format)).toEqual(everyNode);
});
