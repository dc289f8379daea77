// Other people's layout files, against answers that were worked out with other readers.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boundsOf } from '../../../src/features/leds/layouts/layout';
import { readLayout, upright } from '../../../src/features/leds/layouts/read';

const folder = process.env.FIELDWORK_LAYOUTS;
const near = (position: number[]) => position.map((value) => expect.closeTo(value, 4));

if (folder) {
  const { files } = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  test.each(Object.keys(files))('%s has the expected LEDs, and faces the viewer', (path) => {
    const { count, slots, bbox, first, last } = files[path];
    const file = readLayout(readFileSync(join(folder, path)), 'a file with no name');
    const corner = (pick: (a: number, b: number) => number) =>
      [0, 1, 2].map((axis) => file.leds.map(({ position }) => position[axis]).reduce((a, b) => pick(a, b)));
    expect([file.count, file.slots]).toEqual([count, slots]);
    expect([corner(Math.min), corner(Math.max)]).toEqual([near(bbox.min), near(bbox.max)]);
    expect(file.leds[0]).toEqual({ index: first.index, position: near(first.pos) });
    expect(file.leds.at(-1)).toEqual({ index: last.index, position: near(last.pos) });

    const { high } = boundsOf(upright(file, 'auto'));
    expect(Math.max(...high)).toBeCloseTo(1, 6);
    if (bbox.min.some((low: number, axis: number) => low === bbox.max[axis])) expect(high[2]).toBeCloseTo(0, 6);
  });
} else {
  test('public layout files', ({ skip }) => {
    const reason = 'Set FIELDWORK_LAYOUTS to a folder of layout files with an expected.json to read them.';
    console.warn(reason);
    skip(reason);
  });
}
