import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { listen } from '../../../src/core/host/server';
import { receiver } from '../../support/receiver';

// Playwright forces colour, and Node warns if the user has forbidden it.
const env = { ...process.env, FORCE_COLOR: undefined };
const fieldwork = (...args) => spawnSync(process.execPath, ['bin/fieldwork.js', ...args], { encoding: 'utf8', env });

function file(name, content) {
  const path = test.info().outputPath(name);
  writeFileSync(
    path,
    typeof content === 'string' ? content : JSON.stringify({ format: 'fieldwork', version: 3, nodes: content }),
  );
  return path;
}

function render(...args) {
  const out = test.info().outputPath('out.png');
  expect(fieldwork('render', ...args, '--size', '128x64', '--out', out)).toMatchObject({ status: 0, stderr: '' });
  return PNG.sync.read(readFileSync(out));
}

const difference = (a, b) => a.data.reduce((sum, byte, at) => sum + Math.abs(byte - b.data[at]), 0) / a.data.length;

test('nodes lists headers, and check lists passes and diagnostics', () => {
  const noise = JSON.parse(fieldwork('nodes', '--json').stdout).find(({ type }) => type === 'generator/noise');
  expect(noise).toMatchObject({
    doc: expect.any(String),
    inputs: { scale: { kind: 'number' } },
    outputs: { out: { kind: 'field' } },
  });
  const good = fieldwork('check', 'patches/chain.json', '--json');
  expect([good.status, JSON.parse(good.stdout)]).toMatchObject([
    0,
    { passes: [{ reason: 'output' }], diagnostics: [] },
  ]);
  const bad = fieldwork('check', file('bad.json', { odd: { type: 'no/such' } }), '--json');
  expect([bad.status, JSON.parse(bad.stdout).diagnostics]).toMatchObject([1, [{ node: 'odd', severity: 'error' }]]);
});

test('bad input exits with 1 and one line, and bad usage with 2', () => {
  const out = ['--out', test.info().outputPath('out.png')];
  for (const [args, message] of [
    [['check', 'nowhere.json'], /^nowhere\.json: no such file/],
    [['check', file('cut.json', '{"format": "fieldwork", "no')], /cut\.json is cut short/],
    [['render', 'patches/chain.json', ...out, '--set', 'hue.hew=3'], /no such parameter/],
    [['render', 'patches/mirror.json', ...out, '--camera', file('not.webm', 'words')], /not\.webm/],
  ]) {
    const { status, stderr } = fieldwork(...args);
    expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
  }
  for (const args of [
    ['chek'],
    ['check'],
    ['render', 'patches/chain.json'],
    ['render', 'p', ...out, '--size', '9000x2'],
  ]) {
    expect(fieldwork(...args).status).toBe(2);
  }
});

test('render writes the colour that was set, at the size that was asked', () => {
  const patch = file('grey.json', {
    flat: { type: 'generator/constant' },
    screen: { type: 'output/screen', inputs: { source: 'flat.out' } },
  });
  const { width, height, data } = render(patch, '--set', 'flat.colour=#808080');
  expect([width, height, ...data.subarray(0, 4)]).toEqual([128, 64, 128, 128, 128, 255]);
});

test('render is repeatable, and a video as the camera changes the mirror', { tag: '@slow' }, () => {
  const mirror = (...more) => render('patches/mirror.json', '--frames', '12', ...more);
  const standIn = mirror();
  const filmed = mirror('--camera', 'test/fixtures/counter.webm');
  expect(difference(filmed, mirror('--camera', 'test/fixtures/counter.webm'))).toBe(0);
  expect(difference(filmed, standIn)).toBeGreaterThan(1);
});

test('serve refuses a busy port, and answers only to its own name', async () => {
  const taken = await listen(() => {}, 0);
  const { port } = new URL(taken.url);
  expect(fieldwork('serve', '--port', port, '--no-open')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is in use'),
  });
  taken.close();
  const server = spawn(process.execPath, ['bin/fieldwork.js', '--port', port, '--no-open']);
  try {
    await once(server.stdout, 'data');
    const status = async (host) =>
      (await once(request({ host: '127.0.0.1', port, headers: { host } }).end(), 'response'))[0].statusCode;
    expect([await status(`localhost:${port}`), await status('elsewhere.example')]).toEqual([200, 403]);
  } finally {
    server.kill();
  }
});

test('render shows the twin of a patch that has only LEDs, and layout reads a file', { tag: '@slow' }, () => {
  const twin = render('patches/holohedron.json');
  expect(twin.data.filter((byte, at) => at % 4 < 3 && byte > 100).length).toBeGreaterThan(300);
  expect(difference(twin, render('patches/holohedron.json', '--frames', '60'))).toBeGreaterThan(1);
  expect(JSON.parse(fieldwork('layout', file('two.csv', 'X;Y\n1,5;2\n3;4'), '--json').stdout)).toMatchObject({
    count: 2,
    leds: [{ index: 0, position: [1.5, 2, 0] }, { index: 1 }],
  });
});

test('play sends where it is told, with another layout, and a signal leaves the LEDs black', async () => {
  const ddp = await receiver();
  const layout = file('three.csv', '0,0\n1,0\n0,1');
  const args = ['play', 'patches/holohedron.json', '--layout', layout, '--send', `ddp://127.0.0.1:${ddp.port}`];
  const player = spawn(process.execPath, ['bin/fieldwork.js', ...args]);
  const exit = once(player, 'exit');
  try {
    await expect.poll(() => new Set(ddp.packets.map((packet) => packet.toString('hex', 10))).size).toBeGreaterThan(5);
  } finally {
    player.kill('SIGINT');
  }
  expect(await exit).toEqual([0, null]);
  await expect.poll(() => [...ddp.packets.at(-1).subarray(10)]).toEqual(Array(9).fill(0));
});

test('play sends nothing to a patch’s own address unless it is armed', { tag: '@slow' }, async () => {
  const ddp = await receiver();
  const play = (...more) =>
    fieldwork('play', 'patches/wled.json', '--set', `leds.address=127.0.0.1:${ddp.port}`, '--seconds', '1', ...more);
  expect(play()).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(
      `^[-\\d]{10} [:\\d]{8} leds: not sending. --arm would send to ddp://127.0.0.1:${ddp.port}.\n$`,
    ),
  });
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(ddp.packets).toEqual([]);
  expect(play('--arm').status).toBe(0);
  await expect.poll(() => ddp.packets.length).toBeGreaterThan(0);
  expect(play('--send', 'http://127.0.0.1')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('write ddp://'),
  });
});
