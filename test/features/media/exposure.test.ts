import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Exposure } from '../../../src/features/media/browser/exposure';

const BOTH = ['manual', 'continuous'];
const ALL_MODES = { exposureMode: BOTH, whiteBalanceMode: BOTH, focusMode: BOTH };
const AUTOMATIC = { exposureMode: 'continuous', whiteBalanceMode: 'continuous', focusMode: 'continuous' };
const MANUAL = { exposureMode: 'manual', whiteBalanceMode: 'manual', focusMode: 'manual' };
const CANNOT = '. Its exposure cannot be locked from a browser.';

/** Like a real camera, it is slow to go manual, and then recalls an old exposure time. */
function fakeTrack(capabilities: object = ALL_MODES, start = {}) {
  const settings = { ...AUTOMATIC, exposureTime: 150, colorTemperature: 4200, ...start };
  return {
    getCapabilities: () => capabilities,
    getSettings: () => ({ ...settings }),
    applyConstraints: vi.fn(async ({ advanced: [constraint] }) => {
      await new Promise((resolve) => setTimeout(resolve, Object.values(constraint).includes('manual') ? 50 : 1));
      if (constraint.exposureMode === 'manual' && settings.exposureMode !== 'manual') settings.exposureTime = 999;
      Object.assign(settings, constraint);
    }),
  };
}

async function run(exposure, track, locked, seconds = 3) {
  for (let tenth = 0; tenth < 10 * seconds; tenth++) {
    exposure.follow(track, locked);
    await vi.advanceTimersByTimeAsync(100);
  }
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a camera that was never locked is left alone', async () => {
  const exposure = new Exposure();
  const track = fakeTrack();
  await run(exposure, track, false);
  expect(track.applyConstraints).not.toHaveBeenCalled();
  expect(exposure.remark).toBe('');
});

test('a lock waits for the camera to settle, holds what it found, and asks only once', async () => {
  const exposure = new Exposure();
  const track = fakeTrack();
  await run(exposure, track, true, 1.5);
  expect(track.getSettings()).toMatchObject(AUTOMATIC);
  await run(exposure, track, true);
  expect(track.getSettings()).toEqual({ ...MANUAL, exposureTime: 150, colorTemperature: 4200 });
  expect(exposure.remark).toBe(', exposure locked');
  track.applyConstraints.mockClear();
  await run(exposure, track, true);
  expect(track.applyConstraints).not.toHaveBeenCalled();
});

test('unlocking hands back what it took, and not a focus that the owner had fixed', async () => {
  const exposure = new Exposure();
  const track = fakeTrack(ALL_MODES, { focusMode: 'manual' });
  await run(exposure, track, true);
  await run(exposure, track, false);
  expect(track.getSettings()).toMatchObject({ ...AUTOMATIC, focusMode: 'manual' });
  expect(exposure.remark).toBe('');
});

test('an unlock straight after a slow lock has the last word', async () => {
  const exposure = new Exposure();
  const track = fakeTrack();
  await run(exposure, track, false);
  exposure.follow(track, true);
  await run(exposure, track, false);
  expect(track.getSettings()).toMatchObject(AUTOMATIC);
});

test.each([
  ['has no such mode', () => fakeTrack({ focusMode: BOTH })],
  ['does not list its abilities', () => ({ ...fakeTrack(), getCapabilities: undefined })],
  ['refuses', () => ({ ...fakeTrack(), applyConstraints: () => Promise.reject(new Error('No.')) })],
  ['agrees and does nothing', () => ({ ...fakeTrack(), applyConstraints: () => Promise.resolve() })],
])('it says so when a camera %s', async (_, make) => {
  const exposure = new Exposure();
  const track = make();
  await run(exposure, track, true);
  expect(exposure.remark).toBe(CANNOT);
  await run(exposure, track, false);
  expect(exposure.remark).toBe('');
});

test('a new track settles and is locked in its turn, and a late answer from the old one is ignored', async () => {
  const exposure = new Exposure();
  const old = fakeTrack();
  const next = fakeTrack();
  await run(exposure, old, false);
  exposure.follow(old, true);
  await run(exposure, next, true, 1.5);
  expect([exposure.remark, next.getSettings().exposureMode]).toEqual(['', 'continuous']);
  await run(exposure, next, true);
  expect([exposure.remark, next.getSettings().exposureMode]).toEqual([', exposure locked', 'manual']);
});
