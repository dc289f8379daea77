// Where the models run, with workers that take as long as the test says.
import { afterEach, expect, test, vi } from 'vitest';
import { WorkerDetector } from '../../../src/features/tracking/browser/detector';

const machine = vi.hoisted(() => ({ milliseconds: {}, workers: new Set() }));

vi.mock('../../../src/features/tracking/browser/running-models', () => ({
  RunningModels: class {
    ready = Promise.resolve();

    constructor(_subject, processor) {
      this.processor = processor;
      machine.workers.add(this);
    }

    async find() {
      this.milliseconds = machine.milliseconds[this.processor];
      if (!this.milliseconds) throw new Error('It broke.');
      return { detections: [this.processor] };
    }

    end = () => machine.workers.delete(this);
    retire = this.end;
  },
}));

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Returns a function that runs the show for some seconds, and then gives the processor that answered last. */
function start(milliseconds, { exact = false, isFallbackAdapter = false } = {}) {
  vi.useFakeTimers();
  vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => ({ info: { isFallbackAdapter } }) } });
  Object.assign(machine, { milliseconds, workers: new Set() });
  const detector = new WorkerDetector('bodies', { exact, onLoaded() {} });
  const run = async (seconds, rates = { CPU: 60, GPU: 60 }) => {
    let processor;
    for (const end = performance.now() + 1000 * seconds; performance.now() < end;) {
      [processor] = (await detector.find('camera', {}, {})).detections;
      await vi.advanceTimersByTimeAsync(Math.round(1000 / (rates[processor] ?? 60)));
      detector.frameDrawn(performance.now());
    }
    return processor;
  };
  return { detector, run };
}

test('it starts on the CPU, moves to a quicker GPU, and moves back if the show slows', async () => {
  const { run } = start({ CPU: 80, GPU: 20 });
  expect([await run(1), await run(10), machine.workers.size]).toEqual(['CPU', 'GPU', 1]);
  expect([await run(15, { CPU: 60, GPU: 35 }), machine.workers.size]).toEqual(['CPU', 1]);
});

test.each([
  ['is slower', { CPU: 80, GPU: 200 }, {}],
  ['fails', { CPU: 80 }, {}],
  ['is emulated', { CPU: 80, GPU: 20 }, { isFallbackAdapter: true }],
  ['would make a render differ', { CPU: 80, GPU: 20 }, { exact: true }],
])('a GPU that %s is not used', async (_, milliseconds, options) => {
  const { detector, run } = start(milliseconds, options);
  expect([await run(10), machine.workers.size, detector.notice('camera', 'Nobody').severity]).toEqual([
    'CPU',
    1,
    'info',
  ]);
});

test('a GPU that fails during the show hands back to the CPU', async () => {
  const { detector, run } = start({ CPU: 80, GPU: 20 });
  await run(10);
  machine.milliseconds.GPU = undefined;
  expect([await run(1), detector.notice('camera', 'Nobody').severity]).toEqual(['CPU', 'info']);
});

test('a failure on the CPU is a message until a later try works', async () => {
  const { detector, run } = start({}, { isFallbackAdapter: true });
  await run(1);
  expect(detector.notice('camera', 'Nobody')).toMatchObject({ severity: 'error', message: 'It broke.' });
  machine.milliseconds.CPU = 80;
  expect([await run(5), await run(15), detector.notice('camera', 'Nobody').severity]).toEqual([
    undefined,
    'CPU',
    'info',
  ]);
  detector.dispose();
  expect(machine.workers.size).toBe(0);
});
