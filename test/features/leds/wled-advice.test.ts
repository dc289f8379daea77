import { expect, test } from 'vitest';
import { webServerOf } from '../../../src/features/leds/destination';
import { adviceFor } from '../../../src/features/leds/wled-advice';
import { fakeWled, wledPages } from '../../support/wled';
import { bench } from './bridge-rig';

async function asked(context, change = () => {}) {
  const pages = wledPages();
  change(pages);
  const wled = await fakeWled(pages);
  context.onTestFinished(wled.close);
  const { received, closed } = await (await bench(context)).page({ wled: '127.0.0.1', port: wled.port });
  await closed;
  return { answer: received[0], requests: wled.asked };
}

test('a WLED with its defaults takes plain rows, no white and its own universe, and will dim and relight', async (context) => {
  const { answer, requests } = await asked(context);
  expect(requests).toEqual(['GET /json/si', 'GET /json/cfg']);
  expect(JSON.stringify(answer)).not.toContain('Private');
  expect(adviceFor(answer, 'artnet')).toEqual({
    output: { order: 'RGB', white: 'none', universe: 0, packing: 'whole pixels' },
    count: 32,
    matrix: { columns: 8, rows: 4, serpentine: false, start: 'top left', along: 'rows' },
    cautions: ['dims everything to 50%', '850 mA', 'its own effect 2.5 s after'].map((words) =>
      expect.stringContaining(words),
    ),
  });
  expect(adviceFor(answer, 'sacn').cautions.at(-1)).toContain('listens on port 6454');
});

test('one that leaves wiring, white and brightness to us is given them, with nothing to look out for', async (context) => {
  const { answer } = await asked(context, ({ '/json/si': { state }, '/json/cfg': config }) => {
    state.on = false;
    Object.assign(config.hw.led, { maxpwr: 0, rgbwm: 0 });
    Object.assign(config.if.live, { rlm: false, maxbri: true, 'no-gc': false });
  });
  expect(adviceFor(answer, 'ddp')).toEqual({
    output: { order: 'RGB', white: 'last', gamma: 1 },
    count: 32,
    matrix: { columns: 8, rows: 4, serpentine: true, start: 'bottom left', along: 'columns' },
    cautions: [],
  });
});

test('settings behind a PIN are said to be unknown', async (context) => {
  const { answer } = await asked(context, (pages) => (pages['/json/cfg'] = 401));
  expect(adviceFor(answer, 'artnet')).toMatchObject({
    output: { order: 'RGB', white: 'none' },
    cautions: expect.arrayContaining([expect.stringContaining('could not be read')]),
  });
});

test.for([302, '<html>A router</html>', '{"state":{}}', ' '.repeat(300_000)])(
  'what is not WLED is refused, and no redirect is followed (%#)',
  async (page, context) => {
    const { answer, requests } = await asked(context, (pages) => (pages['/json/si'] = page));
    expect([answer, requests]).toEqual([{ message: expect.stringContaining('not as WLED does') }, ['GET /json/si']]);
  },
);

test.each([
  ['wled.local:4048', 'ddp', 80],
  ['http://wled.local:8080/settings', 'ddp', 8080],
  ['wled.local:8080', 'wled', 8080],
])('the page of %s over %s is at port %i', (address, protocol, port) => {
  expect(webServerOf(address, protocol)).toEqual({ host: 'wled.local', port });
});
