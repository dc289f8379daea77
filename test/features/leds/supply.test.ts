import { PassThrough } from 'node:stream';
import { afterEach, expect, test, vi } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { unlimitedOutputs } from '../../../src/features/leds/host/options';
import { askForSupplies } from '../../../src/features/leds/host/supply';

afterEach(() => vi.useRealTimers());

function terminal(typed, isTTY = true) {
  const [stdin, stderr] = [0, 1].map(() => Object.assign(new PassThrough(), { isTTY }));
  stdin.write(typed);
  return { stdin, stderr };
}

test('only LEDs that will send, and that have no limit, are asked about', () => {
  const leds = (params, inputs = {}) => ({ type: 'output/leds', params, inputs });
  const nodes = {
    bare: leds({ address: 'a' }),
    limited: leds({ address: 'b', supply: 2 }),
    wired: leds({ address: 'c' }, { supply: 'lfo.out' }),
    nowhere: leds({}),
    lfo: { type: 'value/lfo' },
    lamps: { type: 'output/lamps', params: { address: 'd' } },
  };
  const unlimited = (armed) => unlimitedOutputs({ format: 'fieldwork', version: 3, nodes }, armed, catalog);
  expect([unlimited('all'), unlimited({ bare: 'ddp://a:4048' }), unlimited({})]).toEqual([['bare'], ['bare'], []]);
});

test('a terminal is asked for each supply, and a slip arms nothing', async () => {
  expect(Object.fromEntries(await askForSupplies(['a', 'b'], terminal('2,5 A\n0\n')))).toEqual({ a: 2.5, b: 0 });
  await expect(askForSupplies(['a'], terminal('five\n'))).rejects.toThrow('not a number of amps');
});

test('an installation is not kept waiting', async () => {
  const piped = terminal('5\n', false);
  expect([(await askForSupplies(['a'], piped)).size, piped.stderr.read()]).toEqual([0, null]);
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const asking = askForSupplies(['a'], terminal(''));
  vi.advanceTimersByTime(30_000);
  expect((await asking).size).toBe(0);
});
