import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { format } from '../../../src/apps/format';
import { readBundle, writeBundle } from '../../../src/core/patch/bundle';
import { hashOf } from '../../../src/core/patch/hash';
import { LIMITS } from '../../../src/core/patch/limits';
import { readPatch } from '../../../src/core/patch/parse';
import { writePatch } from '../../../src/core/patch/write';
import { patchOf } from '../../support/rig';

const good = patchOf({ a: { type: 'generator/noise', at: [1, 2], params: { scale: 4 } } });
const text = JSON.stringify(good, null, 2);
const bytes = (string) => new TextEncoder().encode(string);
const read = (...parts) => readBundle(new Blob(parts), 'p.json', format);

describe('a file that is not a good patch is refused with its cause', () => {
  const many = Object.fromEntries(Array.from({ length: LIMITS.nodes + 1 }, (_, at) => [`n${at}`, { type: 'x' }]));
  test.each([
    ['', /p\.json is empty/],
    ['<svg/>', /not a Fieldwork patch/],
    ['{"nodes": []}', /not a Fieldwork patch/],
    [text.replace('"version": 3', '"version": 4'), /newer Fieldwork/],
    [text.replace('"version": 3', '"version": 0'), /version must be a whole number from 1 to 3/],
    [text.replace('"scale": 4', '"scale": 4;'), /not valid JSON at line 12: invalid character ';'/],
    [text.replace('4', '1e999'), /"scale" is Infinity/],
    [JSON.stringify({ ...good, nodes: [] }), /nodes must be an object/],
    [JSON.stringify({ ...good, stage: [9000, 10] }), /stage\.0 must be a whole number of pixels from 1 to 8192/],
    [JSON.stringify(patchOf({ a: {} })), /nodes\.a\.type is missing/],
    [JSON.stringify(patchOf({ 'a.b': { type: 'x' } })), /not a usable id/],
    [text.replace('"a"', '"__proto__"'), /reserved/],
    [JSON.stringify(patchOf(many)), /5001 nodes; the limit is 5000/],
    [text.replace('4', `${'['.repeat(50_000)}${']'.repeat(50_000)}`), /nested more than 32/],
  ])('case %#', (content, message) => expect(read(content)).rejects.toThrow(message));

  test('wherever it is cut short', () => {
    for (let length = 1; length < text.length; length++) {
      expect(() => readPatch(text.slice(0, length), 'p.json', format), `at ${length}`).toThrow(/cut short/);
    }
  });

  test('by its size, before it is read', async () => {
    await expect(read(new Uint8Array(LIMITS.patchBytes + 1))).rejects.toThrow(/17 MB; the limit is 16 MB/);
    const bomb = zipSync({ 'patch.json': new Uint8Array(LIMITS.patchBytes + 1) });
    await expect(read(bomb)).rejects.toThrow(/the limit is 16 MB/);
  });
});

test('a byte order mark and Windows line ends change nothing', async () => {
  expect((await read('\uFEFF', text.replaceAll('\n', '\r\n'))).patch).toEqual(good);
});

test('comments and trailing commas change nothing', async () => {
  expect((await read('// Mine\n', text.replace('4', '4, /* more? */'))).patch).toEqual(good);
});

test('unknown nodes and keys survive a round trip', () => {
  const patch = patchOf(
    { a: { type: 'future/thing', mood: { deep: [1, null] }, inputs: { x: 'b.y' } } },
    { future: [{ go: 1 }] },
  );
  expect(readPatch(writePatch(patch, format), 'p', format)).toEqual(patch);
});

test('a patch is written in one order, whatever its history', () => {
  const a = { type: 'x', params: { p: 1, q: 2 } };
  const b = { at: [0, 0], type: 'y' };
  const other = { nodes: { b, a: { params: { q: 2, p: 1 }, type: 'x' } }, version: 3, format: 'fieldwork' };
  expect(writePatch(other, format)).toBe(writePatch(patchOf({ a, b }), format));
});

describe('a patch with media', async () => {
  const content = new Blob(['pixels'], { type: 'image/png' });
  const hash = await hashOf(content);
  const patch = { ...good, assets: { [hash]: { name: 'a.png', type: 'image/png' } } };

  test('comes back whole from its export', async () => {
    const back = await read(await writeBundle({ patch, assets: new Map([[hash, content]]) }, format));
    expect([back.patch, await back.assets.get(hash).text()]).toEqual([patch, 'pixels']);
  });

  test('opens after being unzipped and zipped again', async () => {
    const zip = zipSync({
      'piece/patch.json': bytes(writePatch(patch, format)),
      [`piece/assets/${hash}`]: bytes('pixels'),
    });
    expect((await read(zip)).assets.size).toBe(1);
  });

  test('is refused if its media is not what its name says, or the zip is cut short', async () => {
    const zip = zipSync({ 'patch.json': bytes(writePatch(patch, format)), [`assets/${hash}`]: bytes('other') });
    await expect(read(zip)).rejects.toThrow(/"a.png" has been altered/);
    await expect(read(zip.slice(0, -30))).rejects.toThrow(/damaged or cut short/);
  });
});
