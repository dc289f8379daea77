import { expect, test } from 'vitest';
import { ProcessorChoice } from '../../../src/features/tracking/processor';

/** Returns the share of ten minutes that the models spend on the GPU, given the show's frame rate with each. */
function shareOnGpu(rates) {
  const choice = new ProcessorChoice();
  let onGpu = 0;
  for (let now = 0; now < 600_000;) {
    const frame = 1000 / rates[choice.wanted];
    if (choice.wanted === 'GPU') onGpu += frame;
    choice.frameDrawn((now += frame), choice.wanted);
  }
  return onGpu / 600_000;
}

test('the GPU is kept while the show keeps its rate', () => {
  expect(shareOnGpu({ GPU: 59, CPU: 60 })).toBeCloseTo(1, 3);
});

test('the CPU takes over within seconds if the show gains by it', () => {
  expect(shareOnGpu({ GPU: 40, CPU: 60 })).toBeLessThan(0.01);
});

test('a show that is slow in any case tries the CPU ever more rarely', () => {
  expect(shareOnGpu({ GPU: 30, CPU: 30 })).toSatisfy((share) => share > 0.97 && share < 1);
});
