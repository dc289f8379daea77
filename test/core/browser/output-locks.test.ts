import { afterEach, expect, test, vi } from 'vitest';
import { OutputLocks } from '../../../src/core/browser/output-locks';

afterEach(() => vi.unstubAllGlobals());

const settled = () => new Promise((resolve) => setTimeout(resolve));

test.each(['before', 'after'])(
  'a page that takes a lock from its own request is told once, if that is refused %s the grant',
  async (order) => {
    const requests = [];
    const request = (_name, _options, onLock) =>
      new Promise((_, reject) => requests.push({ grant: () => onLock({}), reject }));
    vi.stubGlobal('navigator', { locks: { request } });
    vi.stubGlobal('localStorage', { getItem: () => null, setItem() {} });
    const locks = new OutputLocks(() => 'this page');
    const told = [];
    locks.request('out', () => told.push(locks.holds('out')));
    locks.take('out');
    const [asked, taken] = requests;
    for (const event of [
      asked.grant,
      ...(order === 'before' ? [asked.reject, taken.grant] : [taken.grant, asked.reject]),
    ]) {
      event();
      await settled();
    }
    expect(told).toEqual([true]);
    taken.reject();
    await settled();
    expect(told).toEqual([true, false]);
  },
);
