// liblo's `oscsend` plays a patch that `fieldwork play` is running, and its LEDs are read from the wire.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import which from 'which';
import { receiver } from '../../support/receiver';

const DDP_HEADER_BYTES = 10;
const PATCH = {
  format: 'fieldwork',
  version: 3,
  nodes: {
    wash: { type: 'generator/constant', params: { colour: '#ff0000' } },
    strip: { type: 'layout/strip', params: { count: 2 } },
    leds: { type: 'output/leds', params: { gamma: 1 }, inputs: { source: 'wash.out', layout: 'strip.out' } },
  },
};

test('oscsend changes the bytes that fieldwork play sends to its LEDs', async ({ onTestFinished }) => {
  if (!which.sync('oscsend', { nothrow: true }))
    throw new Error('This test needs oscsend: apt-get install liblo-tools');
  const folder = mkdtempSync(join(tmpdir(), 'fieldwork-oscsend-'));
  const path = join(folder, 'patch.json');
  writeFileSync(path, JSON.stringify(PATCH));
  const leds = await receiver();
  const free = await receiver();
  free.close();
  const flags = ['--osc-port', String(free.port), '--send', `ddp://127.0.0.1:${leds.port}`];
  const player = spawn(process.execPath, ['bin/fieldwork.js', 'play', path, ...flags]);
  const ended = once(player, 'close');
  let stderrText = '';
  player.stderr.on('data', (text) => (stderrText += text));
  onTestFinished(async () => {
    player.kill();
    await ended;
    leds.close();
    rmSync(folder, { recursive: true });
  });

  /** `message` is sent until it shows, since the first may come before the port is open. */
  const shows = (colour: number[], message?: string) =>
    vi.waitFor(
      () => {
        if (message) execFileSync('oscsend', ['127.0.0.1', String(free.port), ...message.split(' ')]);
        expect([...(leds.packets.at(-1)?.subarray(DDP_HEADER_BYTES) ?? [])], stderrText).toEqual([
          ...colour,
          ...colour,
        ]);
      },
      { timeout: 60_000, interval: 100 },
    );

  await shows([255, 0, 0]);
  await shows([51, 0, 0], '/leds/brightness f 0.2');
  await shows([255, 0, 0], '/*/bright* i 1');
  await shows([0, 255, 0], '/wash/colour s #00ff00');
  await shows([0, 51, 255], '/wash/colour fff 0 0.2 1');
  await shows([102, 51, 255], '/wash/colour/r d 0.4');
  await shows([255, 51, 102], '/leds/order s BGR');
  player.kill('SIGINT');
  expect(await ended).toEqual([0, null]);
});
