import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { withMediaFolder } from '../../../src/core/host/media-folder';
import { listen } from '../../../src/core/host/server';

const home = mkdtempSync(join(tmpdir(), 'fieldwork-media-'));
const root = join(home, 'clips');
for (const folder of ['clips/Größe 100%', 'clips/.hidden', 'clips-other'])
  mkdirSync(join(home, folder), { recursive: true });
for (const path of ['secret', 'clips-other/secret', 'clips/.hidden/secret', 'clips/.secret'])
  writeFileSync(join(home, path), 'secret');
writeFileSync(join(root, 'Größe 100%/a#1.mp4'), '0123456789');
writeFileSync(join(root, 'page.html'), '<script></script>');
symlinkSync('../secret', join(root, 'out.mp4'));
symlinkSync('../clips-other', join(root, 'other'));
symlinkSync('.secret', join(root, 'hidden.mp4'));
symlinkSync('Größe 100%/a#1.mp4', join(root, 'in.mp4'));
symlinkSync('.', join(root, 'circle'));
const site = await listen(await withMediaFolder(root, (_, response) => response.writeHead(418).end()), 0);
afterAll(async () => {
  await site.close();
  rmSync(home, { recursive: true });
});

/** The path goes as it is written, which `fetch` would tidy. */
async function get(path, headers = { 'sec-fetch-site': 'same-origin' }) {
  const [response] = await once(
    request({ host: '127.0.0.1', port: new URL(site.url).port, path, headers }).end(),
    'response',
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('it lists its own files, and serves them in ranges, as nothing that a browser would run', async () => {
  expect(JSON.parse((await get('/media-folder/')).body).toSorted()).toEqual([
    'Größe 100%/a#1.mp4',
    'in.mp4',
    'page.html',
  ]);
  const path = `/media-folder/${encodeURIComponent('Größe 100%')}/a%231.mp4`;
  expect(await get(path, { 'sec-fetch-site': 'same-origin', range: 'bytes=2-4' })).toMatchObject({
    status: 206,
    body: '234',
  });
  expect((await get('/media-folder/in.mp4')).body).toBe('0123456789');
  expect((await get('/media-folder/page.html')).headers).toMatchObject({
    'content-type': 'application/octet-stream',
    'x-content-type-options': 'nosniff',
  });
  expect((await get('/index.html')).status).toBe(418);
});

test.each([
  '../secret',
  '%2e%2e/secret',
  '..%2fsecret',
  '..%5csecret',
  '../clips-other/secret',
  'circle/../secret',
  `/${home}/secret`,
  encodeURIComponent(`${home}/secret`),
  'out.mp4',
  'other/secret',
  'hidden.mp4',
  '.secret',
  '.hidden/secret',
  'in.mp4%00',
  '%',
  'circle',
])('a path that leads outside, or to something hidden, is refused: %#', async (path) => {
  expect(await get(`/media-folder/${path}`)).toMatchObject({ status: 404, body: '' });
});

test.each([
  {},
  { 'sec-fetch-site': 'cross-site' },
  { 'sec-fetch-site': 'same-site' },
  { 'sec-fetch-site': 'same-origin', host: 'elsewhere.example' },
])('no page but its own is answered: %o', async (headers) => {
  expect([(await get('/media-folder/', headers)).status, (await get('/media-folder/in.mp4', headers)).status]).toEqual([
    403, 403,
  ]);
});

test('a folder that is not there, or is a file, is named', async () => {
  await expect(withMediaFolder(join(home, 'none'), () => {})).rejects.toThrow(/none: no such file/);
  await expect(withMediaFolder(join(home, 'secret'), () => {})).rejects.toThrow(/secret: it is not a folder/);
});
