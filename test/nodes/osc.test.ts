import { fromBuffer } from 'osc-min';
import { describe, expect, test } from 'vitest';
import { until } from '../features/leds/bridge-rig';
import { hubBench } from '../features/osc/rig';
import { rig, watch } from '../support/rig';

describe('in', () => {
  async function listening(context, output, input) {
    const { hub } = await hubBench(context);
    const nodes = { it: { type: 'control/osc-in', params: { address: '/pad/1', start: 7 } } };
    const running = watch(nodes, `it.${output}`, input, { devices: hub.devices });
    return { ...running, hub, first: running.run()[0], hear: (address, ...args) => hub.receive({ address, args }) };
  }

  test('it holds the last number at its address, or at a pattern that matches it', async (context) => {
    const { first, hear, run, hub } = await listening(context, 'out', 'number');
    hear('/pad/1', 0.25);
    hear('/pad/2', 0.5);
    hear('/pad/1');
    expect([first, ...run(2)]).toEqual([7, 0.25, 0.25]);
    hear('/pad/*', 1);
    expect(run()).toEqual([1]);
    expect(hub.notUnderstood).toBe(1);
  });

  test('several numbers are a vector', async (context) => {
    const { hear, run } = await listening(context, 'vector', 'vector');
    hear('/pad/1', 0.25, 0.5);
    expect(run()).toEqual([[0.25, 0.5, 0]]);
  });

  test.for([
    ['pressed', [0.5, 1]],
    ['received', [0.5, 0, 1]],
  ])('%s fires once for each message that it should', async ([output, events], context) => {
    const { hear, run } = await listening(context, output, 'event');
    for (const args of [[0.5], [0], []]) hear('/pad/1', ...args);
    expect(run(2)).toEqual([events, []]);
  });

  test('it says that OSC is off, and offers to listen', async (context) => {
    const { scheduler } = await listening(context, 'out', 'number');
    expect(scheduler.notices()).toMatchObject([{ node: 'it', action: { label: 'Listen on port 8000' } }]);
  });
});

describe('out', () => {
  async function aimed(context, params = {}) {
    const { hub, udp, armed } = await hubBench(context);
    const { port, packets } = await udp();
    const nodes = { it: { type: 'control/osc-out', params: { destination: `127.0.0.1:${port}`, ...params } } };
    const running = rig(nodes, { devices: hub.devices });
    const [output] = hub.outputs;
    const notice = () => running.scheduler.instance('it').notice();
    const arm = async () => {
      notice().action.run();
      await until(() => output.connection);
    };
    /** All that has been sent, which is known once a last message of our own has come after it. */
    const received = async () => {
      output.sender.send({ address: '/end', type: 'float', numbers: [] });
      await until(() => packets.at(-1)?.includes('/end'));
      return packets.slice(0, -1).map((bytes) => fromBuffer(bytes).args.map(({ type, value }) => `${type} ${value}`));
    };
    running.run(3);
    return { ...running, url: `osc://127.0.0.1:${port}`, output, armed, udp, notice, arm, received };
  }

  test('it sends nothing until it is armed, and then each change once', async (context) => {
    const { url, output, armed, notice, arm, run, set, received } = await aimed(context, { value: 0.5 });
    expect(notice()).toMatchObject({ message: `Not sending to ${url} yet.`, action: { label: 'Arm' } });
    expect(output.sender).toBeUndefined();
    await arm();
    run(10);
    set('it', { value: 2 });
    run(10);
    expect(await received()).toEqual([['float 0.5'], ['float 2']]);
    expect([...armed]).toEqual([url]);
  });

  test('another destination must be armed afresh, and an old button does not arm it', async (context) => {
    const { url, output, notice, arm, run, set, udp } = await aimed(context);
    const { action } = notice();
    await arm();
    set('it', { destination: `127.0.0.1:${(await udp()).port}` });
    run();
    action.run();
    expect(output.sender).toBeUndefined();
    set('it', { destination: url });
    run();
    expect(notice().action.label).toBe('Disarm');
  });

  test('a value keeps to its rate, and the last one goes', async (context) => {
    const { arm, run, set, received } = await aimed(context, { send: 'integer', rate: 10 });
    await arm();
    for (let value = 0; value < 15; value++) {
      set('it', { value: value + 0.2 });
      run();
    }
    run(20);
    expect((await received()).flat()).toEqual(['integer 0', 'integer 6', 'integer 12', 'integer 14']);
  });

  test.for([
    [{ send: 'vector', vector: [1, 2, 3] }, ['float 1', 'float 2', 'float 3']],
    [{ send: 'colour', colour: '#ff0000' }, ['float 1', 'float 0', 'float 0', 'float 1']],
  ])('it sends %j', async ([params, args], context) => {
    const { arm, run, received } = await aimed(context, params);
    await arm();
    run(2);
    expect(await received()).toEqual([args]);
  });

  test('it sends each event, but none from before it was armed', async (context) => {
    const { arm, run, fire, received } = await aimed(context, { send: 'event' });
    fire('it', 'event');
    run();
    await arm();
    fire('it', 'event');
    fire('it', 'event');
    run(2);
    expect(await received()).toEqual([['float 1'], ['float 1']]);
  });

  test.for(['127.0.0.1', '127.0.0.1:99999', '127.1:9000'])('%s is no destination', async (destination, context) => {
    const { notice } = await aimed(context, { destination });
    expect(notice()).toEqual({ severity: 'error', message: expect.stringContaining('is not a destination') });
  });
});
