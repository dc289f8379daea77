import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Clock } from '../../../src/core/runtime/clock';
import { LiveRecording } from '../../../src/features/record/browser/live-recording';
import { Mix, STEP_SAMPLES } from '../../../src/features/sound/mix';
import { samplesOf } from '../../support/music';

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['performance'] });
  vi.stubGlobal('VideoFrame', vi.fn());
});
afterEach(() => void vi.useRealTimers().unstubAllGlobals());

/** Runs a display at `hertz`, a little unevenly, into an encoder that notes what it is given. */
async function record({ hertz, fps, seconds, picture = async () => {}, soundRate = undefined }) {
  const seen = { indices: [], silence: 0 };
  const encoder = {
    picture: (_, index) => (seen.indices.push(index), picture()),
    sound: async (planes, rate) => void (seen.silence += planes.length / 2 / rate),
    close: async () => seen.indices.length,
  };
  const clock = soundRate === undefined ? undefined : { currentTime: 7, sampleRate: 48_000, outputLatency: 0 };
  const recording = new LiveRecording(encoder, { fps }, clock);
  for (let frame = 0; frame < seconds * hertz; frame++) {
    recording.offer(() => ({ canvas: {}, level: 1 }));
    const milliseconds = 1000 / hertz + (frame % 2 ? 2 : -2);
    vi.advanceTimersByTime(milliseconds);
    if (clock) clock.currentTime += (soundRate * milliseconds) / 1000;
    for (let turn = 0; turn < 4; turn++) await undefined;
  }
  return { recording, ...seen };
}

test.each([
  [60, 60],
  [144, 60],
  [60, 30],
  [60, 24],
])('a display at %i Hz fills every frame of a recording at %i', async (hertz, fps) => {
  const { indices, recording } = await record({ hertz, fps, seconds: 10 });
  expect(indices).toEqual(indices.map((_, index) => index));
  expect(Math.abs(indices.length - 10 * fps)).toBeLessThanOrEqual(1);
  expect(recording.dropped).toBe(0);
});

test('a slow show is recorded at its true speed', async () => {
  const { indices, recording } = await record({ hertz: 10, fps: 60, seconds: 10 });
  expect([indices.length, indices.at(-1), recording.dropped]).toEqual([100, 594, 0]);
});

test('an encoder that stalls is given only a few frames, and the rest are counted as dropped', async () => {
  const { indices, recording } = await record({ hertz: 60, fps: 60, seconds: 2, picture: () => new Promise(() => {}) });
  expect([indices.length, recording.dropped]).toEqual([4, 116]);
});

test('the picture keeps to a sound clock that drifts, and silence stands in for one that stops', async () => {
  const drifting = await record({ hertz: 60, fps: 60, seconds: 500, soundRate: 0.998 });
  expect([drifting.recording.seconds, drifting.silence]).toEqual([expect.closeTo(499, 1), 0]);
  const stopped = await record({ hertz: 60, fps: 60, seconds: 20, soundRate: 0 });
  expect(stopped.recording.seconds).toBeCloseTo(20, 0);
  expect(stopped.recording.seconds - stopped.silence).toBeLessThan(0.35);
});

test.each([60, 72, 75, 120, 240])(
  'an exact clock at %i moves a second runs every step once, and never late',
  (rate) => {
    const clock = new Clock();
    let steps = 0;
    let latest = 0;
    let lateness = 0;
    for (let move = 0; move <= 600 * rate; move++) {
      const step = clock.advanceExactly(1 / rate);
      if (step !== undefined) {
        steps++;
        latest = step;
      }
      lateness = Math.max(lateness, clock.seconds - latest);
    }
    expect([steps, lateness]).toEqual([36_001, expect.closeTo(0, 6)]);
  },
);

test('the mix adds files at their volumes, loops them, and gives a mono file to both sides', async () => {
  const mix = new Mix();
  const steady = {
    seconds: 0,
    speed: 1,
    loop: false,
    gains: [
      [1, 1],
      [1, 1],
    ],
  };
  mix.add({
    ...steady,
    samples: await samplesOf([Float32Array.of(1, 2, 3)]),
    loop: true,
    speed: 0.5,
    gains: [
      [2, 2],
      [2, 2],
    ],
  });
  mix.add({ ...steady, samples: await samplesOf([Float32Array.of(10), Float32Array.of(20)]) });
  const planes = [...mix.take()];
  expect(planes.slice(0, 7)).toEqual([12, 3, 4, 5, 6, 4, 2]);
  expect(planes.slice(STEP_SAMPLES, STEP_SAMPLES + 2)).toEqual([22, 3]);
  expect(mix.take().some(Boolean)).toBe(false);
});
