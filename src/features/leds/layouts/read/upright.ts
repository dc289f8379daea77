// From a file's own units and axes to field space.
import type { Layout, Vector } from '../../../../core/node/values';
import { layoutOf } from '../layout';
import { boxOf, isThin } from './axes';
import type { LayoutFile } from './file';
import type { Up } from './options';

/** Rotations about x, so that nothing is mirrored and right stays right. `0 -` keeps zero positive. */
const ROTATIONS: Record<LayoutFile['up'], (position: Vector) => Vector> = {
  y: (position) => position,
  z: ([x, y, z]) => [x, z, 0 - y],
  '-y': ([x, y, z]) => [x, 0 - y, 0 - z],
  '-z': ([x, y, z]) => [x, 0 - z, y],
};

/** Stands the layout up, facing the viewer, and fits it into the cube from -1 to 1. */
export function upright(file: LayoutFile, up: Up): Layout {
  const rotate = ROTATIONS[up === 'auto' ? file.up : up];
  const { low, size } = boxOf(file.leds);
  const longest = Math.max(...size) || 1;
  // Fitted while still in doubles: as floats, LEDs far from the file's origin would fall on one another.
  const fit = (position: Vector, axis: 0 | 1 | 2): number =>
    2 * ((position[axis] - low[axis] - size[axis] / 2) / longest);
  const [width, , depth] = rotate(size);
  const edgeOn = isThin(width, Math.abs(depth));

  let next = 0;
  const layout = layoutOf(file.slots, (index) => {
    const led = file.leds[next];
    if (led?.index !== index) return undefined;
    next++;
    const [x, y, z] = rotate([fit(led.position, 0), fit(led.position, 1), fit(led.position, 2)]);
    return edgeOn ? [0 - z, y, x] : [x, y, z];
  });
  if (!file.grid) return layout;

  const cells = new Int32Array(file.slots).fill(-1);
  for (const { index, position } of file.leds) cells[index] = position[1] * file.grid.width + position[0];
  return { ...layout, ledmap: { cells, size: file.grid.size } };
}
