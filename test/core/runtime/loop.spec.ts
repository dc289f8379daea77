import { expect, node, patchOf, SLOW, test } from '../../support/lab';

const MOVING = {
  'slow noise': node('generator/noise', { speed: 0.1, scale: 6 }),
  'fast cells': node('generator/noise', { kind: 'cellular', speed: 1.5, scale: 6 }),
  'an oscillator that nearly fits': node('generator/oscillator', { speed: 0.93 }),
  'one that falls between two counts': node('generator/oscillator', { speed: -0.72 }),
  'one that is too slow for a cycle': node('generator/oscillator', { speed: 0.03 }),
  grain: node('finish/grain', { source: '#808080', speed: 23.3 }),
};

for (const [name, it] of Object.entries(MOVING))
  test(`in a loop, ${name} closes exactly, at about its own pace`, SLOW, async ({ lab }) => {
    const run = async (loop) => {
      await lab.open({ ...patchOf({ it }, 'it.out'), loop });
      const frames = [await lab.read()];
      for (let frame = 0; frame < 40; frame++) frames.push(await lab.step(3).then(() => lab.read()));
      const pace = frames.slice(1).reduce((sum, frame, at) => sum + frame.meanDifference(frames[at]), 0);
      return { pace, seam: frames[40].maxDifference(frames[0]) };
    };
    const looped = await run(2);
    const free = await run(undefined);
    expect(looped.seam).toBeLessThan(1e-3);
    expect(free.seam).toBeGreaterThan(0.02);
    expect(looped.pace / free.pace).toBeNear(1, 0.25);
  });
