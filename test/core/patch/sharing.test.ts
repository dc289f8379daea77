import { existsSync, readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { produce } from 'immer';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { format } from '../../../src/apps/format';
import { isLoopback } from '../../../src/core/browser/offline';
import { readBundle, writeBundle } from '../../../src/core/patch/bundle';
import { removeNodes } from '../../../src/core/patch/edits';
import { hashOf, hashOfPatch } from '../../../src/core/patch/hash';
import { LIMITS } from '../../../src/core/patch/limits';
import { isLink, readLink, writeLink } from '../../../src/core/patch/link';
import { embedInPng } from '../../../src/core/patch/png';
import { acceptPatch } from '../../../src/core/patch/read';
import { markAsRemix, revert, withParent } from '../../../src/core/patch/remix';
import { timesToDrop } from '../../../src/core/storage/versions';
import { autoWire } from '../../../src/editor/moves/auto-wire';
import { writeArchive } from '../../../src/features/library/archive';
import { describeChanges } from '../../../src/features/library/ui/wording';
import { readArchive } from '../../support/archive';
import { EXAMPLE_FILES } from '../../support/examples';

const patchOf = (nodes, more = {}) => ({ format: 'fieldwork', version: 3, nodes, ...more });
const examples = EXAMPLE_FILES;
const PATCH = patchOf({ noise: { type: 'generator/noise', at: [0, 0] } }, { title: 'Été 🌊', author: 'Ada' });
const picture = new Blob(['pixels'], { type: 'image/png' });
const hash = await hashOf(picture);
const WITH_MEDIA = patchOf(
  { image: { type: 'input/image', params: { file: hash } } },
  { assets: { [hash]: { name: 'a.png', type: 'image/png' } } },
);

describe('a link', () => {
  test('holds any title, as zlib that another reader can inflate', async () => {
    const property = fc.asyncProperty(fc.string({ unit: 'grapheme' }), async (title) => {
      const link = await writeLink({ ...PATCH, title });
      expect(link).toMatch(/^#patch=[\w-]+$/);
      expect(JSON.parse(inflateSync(Buffer.from(link.slice(7), 'base64url'))).title).toBe(title);
      expect(await readLink(link, format)).toEqual({ ...PATCH, title });
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('survives being wrapped and ending a sentence', async () => {
    const link = `https://example.org/?controls${await writeLink(PATCH)}`;
    const mangled = ` ${link.slice(0, 60)}\r\n${link.slice(60, 90)}%20${link.slice(90)}).`;
    expect([isLink(mangled), isLink(JSON.stringify({ title: link }))]).toEqual([true, false]);
    expect(await readLink(mangled, format)).toEqual(PATCH);
  });

  test('is refused wherever it is cut', async () => {
    const link = await writeLink(PATCH);
    for (let end = 7; end < link.length; end++)
      await expect(readLink(link.slice(0, end), format)).rejects.toThrow(/cut short/);
  });

  test('is refused as soon as it inflates past the limit', async () => {
    // Its end is missing, so a reader that went on to the end would call it cut short.
    const bomb = deflateSync(Buffer.alloc(4 * LIMITS.patchBytes, ' ')).subarray(0, -100);
    await expect(readLink(`#patch=${bomb.toString('base64url')}`, format)).rejects.toThrow(
      /more than the limit of 16 MB/,
    );
    await expect(readLink(`#patch=${'A'.repeat(LIMITS.linkCharacters + 1)}`, format)).rejects.toThrow(
      /longer than the limit/,
    );
  });

  test('is known to point at this machine alone', () => {
    const names = ['localhost', 'a.localhost', '127.0.0.1', '[::1]', 'localhost.example.org', '127.example.org'];
    expect(names.filter((hostname) => isLoopback({ hostname }))).toEqual(names.slice(0, 4));
  });
});

describe('a PNG', () => {
  const plain = new Blob([PNG.sync.write(new PNG({ width: 3, height: 2 }))]);

  test('carries a patch with its media, and is still a picture', async () => {
    const png = await embedInPng(
      plain,
      await writeBundle({ patch: WITH_MEDIA, assets: new Map([[hash, picture]]) }, format),
    );
    expect(PNG.sync.read(Buffer.from(await png.arrayBuffer())).width).toBe(3);
    const { patch, assets } = await readBundle(png, 'a.png', format);
    expect([patch, await assets.get(hash).text()]).toEqual([WITH_MEDIA, 'pixels']);
    await expect(readBundle(png.slice(0, -40), 'a.png', format)).rejects.toThrow(
      'The patch in a.png is damaged or cut short.',
    );
    await expect(readBundle(plain, 'a.png', format)).rejects.toThrow(/no patch in it/);
  });
});

describe('a library zip', () => {
  const versions = [{ patch: WITH_MEDIA, savedAt: 1, name: 'First' }];
  const patches = [
    { patch: PATCH, savedAt: 5, received: true, versions },
    { patch: PATCH, savedAt: 6, binned: true, versions: [] },
  ];
  const written = async () => (await writeArchive(patches, async () => picture, format)).zip;
  const read = async (zip) => readArchive(zip, 'all.zip');
  const repacked = async (change) => {
    const files = unzipSync(new Uint8Array(await (await written()).arrayBuffer()));
    change(files);
    return zipSync({ folder: files });
  };

  test('holds patches of one title, their versions, and media that only a version uses', async () => {
    const archive = await read(await written());
    expect([archive.patches, archive.faults, [...archive.assets.keys()]]).toEqual([patches, [], [hash]]);
  });

  test('gives up all that is sound when one file is not', async () => {
    const archive = await read(await repacked((files) => (files['patches/1 Ete.json'] = strToU8('{"format"'))));
    expect(archive.patches.map(({ patch }) => patch)).toEqual([WITH_MEDIA, PATCH]);
    expect(archive.faults).toEqual([expect.stringContaining('1 Ete.json is cut short')]);
  });

  test('is refused if it is too new', async () => {
    const index = strToU8('{"format":"fieldwork-library","version":2}');
    await expect(read(await repacked((files) => (files['library.json'] = index)))).rejects.toThrow(/newer Fieldwork/);
  });

  test.each([
    [100, /damaged/],
    [2 ** 30 + 1, /unpacks to 1,025 MB; the limit is 1,024 MB/],
  ])('refuses a file of two million bytes that claims to be %i', async (claimedSize, message) => {
    const big = [new Uint8Array(2e6), { level: claimedSize > 100 ? 0 : 6 }];
    const zip = Buffer.from(await repacked((files) => (files[`assets/${hash}`] = big)));
    zip.writeUInt32LE(claimedSize, zip.lastIndexOf(`folder/assets/${hash}`) - 46 + 24);
    const { faults, assets = new Map() } = await read(zip).catch((error) => ({ faults: [error.message] }));
    expect([faults, assets.size]).toEqual([[expect.stringMatching(message)], 0]);
  });
});

describe('a remix', () => {
  const remix = (source, edit = () => {}) => produce(source, (draft) => void (markAsRemix(draft, source), edit(draft)));

  test('holds only the credits and the hash of each of the nearest fifty', () => {
    let patch = PATCH;
    let parent;
    for (let nth = 1; nth <= 60; nth++) patch = remix((parent = patch), (draft) => (draft.title = `No. ${nth}`));
    const nearest = { title: 'No. 59', author: 'Ada', hash: hashOfPatch(parent) };
    expect([patch.ancestry.length, patch.ancestry[0], patch.parent]).toEqual([50, nearest, undefined]);
  });

  test('knows its parent in any order of keys, and from any other patch', () => {
    const reordered = Object.fromEntries(Object.entries({ ...PATCH, version: 1 }).toReversed());
    expect(hashOfPatch(reordered)).toBe(hashOfPatch(PATCH));
    expect(hashOfPatch({ ...PATCH, title: 'Other' })).not.toBe(hashOfPatch(PATCH));
  });

  test('of version 1 keeps the parent that it carries, and gains its hash', () => {
    const parent = { ...PATCH, version: 1 };
    const old = { ...parent, ancestry: [{ author: 'Ada' }, { author: 'Bo' }], parent };
    const ancestry = [{ author: 'Ada', hash: hashOfPatch(parent) }, { author: 'Bo' }];
    expect(acceptPatch(old, '', format)).toEqual({ ...old, version: 3, ancestry });
  });

  test('can carry the most deeply nested parent', () => {
    const deep = acceptPatch({ ...PATCH, more: JSON.parse('['.repeat(31) + ']'.repeat(31)) }, '', format);
    expect(acceptPatch(withParent(remix(deep), deep), '', format).parent).toEqual(deep);
  });

  test('drops media that only its parent uses', () => {
    expect(remix(WITH_MEDIA, (draft) => removeNodes(draft, ['image'])).assets).toBeUndefined();
  });

  test('keeps its credits when a version is restored', () => {
    const patch = remix(PATCH, (draft) => Object.assign(draft, { author: 'Bo', stage: [8, 8] }));
    expect(produce(patch, (draft) => revert(draft, PATCH))).toEqual({
      ...PATCH,
      author: 'Bo',
      ancestry: patch.ancestry,
    });
  });

  test('says what changed, inside subpatches too', () => {
    const before = patchOf(
      { one: { type: 'subpatch/s', at: [0, 0] }, old: { type: 'colour/invert' } },
      {
        subpatches: { s: { title: 'Glow', nodes: { n: { type: 'generator/noise', params: { scale: 4 } } } } },
        cues: { c: { order: 1, name: 'Dawn', fade: 1 } },
      },
    );
    const after = remix(before, (draft) => {
      delete draft.nodes.old;
      draft.nodes.screen = { type: 'output/screen', inputs: { source: 'one.out' } };
      draft.nodes.one.at = [9, 9];
      draft.subpatches.s.nodes.n.params.scale = 7;
      draft.cues.c.fade = 2;
      draft.stage = [8, 8];
    });
    expect(describeChanges(before, after, { catalog, format })).toEqual([
      { kind: 'Added', title: 'Screen', lines: [{ what: 'Source wire', to: 'Glow' }] },
      { kind: 'Removed', title: 'Invert', lines: [] },
      { kind: 'Changed', title: 'Noise', within: 'Glow', lines: [{ what: 'Scale', from: '4', to: '7' }] },
      { kind: 'Changed', title: 'Cue “Dawn”', lines: [{ what: 'Fade', from: '1', to: '2' }] },
      {
        kind: 'Changed',
        title: 'The patch',
        lines: [{ what: 'Stage', from: '1024 × 512', to: '8 × 8' }, { what: '1 node moved on the canvas' }],
      },
    ]);
    expect(describeChanges(before, remix(before), { catalog, format })).toEqual([]);
    const loose = patchOf({ screen: { type: 'output/screen', inputs: { source: 'constructor.out' } } });
    expect(describeChanges(patchOf({}), loose, { catalog, format })[0].lines).toEqual([
      { what: 'Source wire', to: 'constructor' },
    ]);
  });
});

test('automatic versions keep the first, the latest few, and some from every age', () => {
  let kept = [];
  for (let time = 0; time <= 2000; time++) {
    const dropped = timesToDrop([...kept, time], 30);
    kept = [...kept, time].filter((one) => !dropped.includes(one));
  }
  expect([kept.length, kept[0], ...kept.slice(-3)]).toEqual([30, 0, 1998, 1999, 2000]);
  for (const age of [4, 16, 64, 256])
    expect(kept.some((time) => 2000 - time >= age && 2000 - time < 4 * age)).toBe(true);
});

test('a dropped layout goes to the selected LED output, or else to one that has none', () => {
  const wired = (selection) => {
    const patch = patchOf({
      ring: { type: 'layout/ring' },
      busy: { type: 'output/leds', inputs: { layout: 'ring.out' } },
      free: { type: 'output/leds' },
      file: { type: 'layout/file' },
    });
    autoWire(patch, catalog, 'file', selection);
    return [patch.nodes.busy.inputs.layout, patch.nodes.free.inputs?.layout];
  };
  expect(wired(['busy'])).toEqual(['file.out', undefined]);
  expect(wired(['ring'])).toEqual(['ring.out', 'file.out']);
});

// RFC 9110 asks all who handle links to take 8,000 characters.
test.each(examples)('%s has a thumbnail, and fits a link that can be passed on', async (file) => {
  expect(existsSync(`src/features/library/ui/thumbnails/${file.replace('.json', '.webp')}`), 'npm run thumbnails').toBe(
    true,
  );
  expect((await writeLink(JSON.parse(readFileSync(`patches/${file}`, 'utf8')))).length).toBeLessThan(8000);
});
