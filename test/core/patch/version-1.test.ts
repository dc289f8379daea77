// What users stored with format version 1 has to open whole in every later release. The fixtures never change: if one of
// these fails, mend the code, or raise the version and write a migration.
import { expect, test } from 'vitest';
import { format } from '../../../src/apps/format';
import { readPatch } from '../../../src/core/patch/parse';
import { ValidationCopy } from '../../../src/features/rooms/host/validation-copy';
import { readArchive } from '../../support/archive';
import { frozenFiles } from '../../support/frozen';
import { complaints, countTypes, expectDefaults } from './every-node';

const stored = frozenFiles(1);
const everyNode = readPatch(String(stored('every-node.json')), 'It', format);

test('a patch with every node, parameter and output opens without complaint', () => {
  expect(countTypes(everyNode)).toBe(150);
  expect(complaints(everyNode)).toEqual([]);
});

test('a parameter that a patch leaves out still has the default that this one spells out', () => {
  expectDefaults(everyNode);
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
