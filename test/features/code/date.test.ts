import { afterEach, describe, expect, test, vi } from 'vitest';
import { rig } from '../../support/rig';

const SHADERS = {
  'code/isf': { code: '/*{}*/\nvoid main() { gl_FragColor = DATE; }' },
  'code/shadertoy': { code: 'void mainImage(out vec4 colour, vec2 at) { colour = iDate; }' },
};

const EMPTY_FEED = { load() {}, picture() {}, notice() {}, dispose() {} };

afterEach(() => void vi.useRealTimers());

describe.each(Object.entries(SHADERS))('%s', (type, params) => {
  function dateAfterOneSecond(exact, startSeconds = 0) {
    vi.setSystemTime(new Date(2031, 4, 17, 1, 2, 3));
    const { run, scheduler } = rig(
      { shader: { type, params }, screen: { type: 'output/screen', inputs: { source: 'shader.out' } } },
      {
        devices: { pointer: () => ({}), image: () => EMPTY_FEED },
        exact,
        startSeconds,
      },
    );
    expect(scheduler.diagnostics).toEqual([]);
    run(61);
    return scheduler.instance('shader').results['0date'];
  }

  test('a live run has the real date', () => {
    expect(dateAfterOneSecond(false)).toEqual([2031, 5, 17, 3723]);
  });

  test('an exact run has a fixed date, which moves on with its time', () => {
    expect(dateAfterOneSecond(true)).toEqual([2025, 1, 1, expect.closeTo(1)]);
    expect(dateAfterOneSecond(true, 86_410)).toEqual([2025, 1, 2, expect.closeTo(11)]);
  });
});
