import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { SavedPlace } from '../../../src/apps/cli/saved-place';

test('a cue and a pause are written at once, and a running timeline every few seconds', ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'fieldwork-place-'));
  vi.stubEnv('XDG_STATE_HOME', folder);
  vi.useFakeTimers();
  onTestFinished(() => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const patch = join(folder, 'show.json');
  const saved = new SavedPlace(patch);
  const onDisk = (cue, seconds, playing) => (
    saved.keep({ cue, timeline: { seconds, playing } }),
    Object.values(new SavedPlace(patch).place.timeline)
  );
  expect([onDisk(undefined, 1, true), onDisk(undefined, 2, true), onDisk('dawn', 3, true)]).toEqual([
    [1, true],
    [1, true],
    [3, true],
  ]);
  vi.advanceTimersByTime(5001);
  expect([onDisk('dawn', 8, true), onDisk('dawn', 9, false), new SavedPlace(patch).place.cue]).toEqual([
    [8, true],
    [9, false],
    'dawn',
  ]);
  expect([new SavedPlace(patch, true).place, new SavedPlace(patch).place]).toEqual([{}, {}]);
});
