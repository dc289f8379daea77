// JSON arrays in wire order: Pixelblaze's of [x, y, z], and Open Pixel Control's of { point: [x, y, z] }.
import { Refusal } from '../../../../core/patch/refusal';
import { planeOf } from './axes';
import type { Led, LayoutReading } from './file';
import { isRecord, numberOf, quotedValue } from './json';

export function readPoints(entries: readonly unknown[], name: string): LayoutReading {
  const opc = isRecord(entries.find((entry) => entry !== null));
  const leds: Led[] = [];
  let axes: number | undefined;
  for (const [index, entry] of entries.entries()) {
    if (entry === null) continue;
    const point = opc && isRecord(entry) ? (entry.point ?? ('x' in entry && [entry.x, entry.y, entry.z ?? 0])) : entry;
    const numbers = Array.isArray(point) ? point.map(numberOf) : [];
    const [x = NaN, y = NaN, z = 0] = numbers;
    axes ??= numbers.length === 2 ? 2 : 3;
    if (numbers.length !== axes || numbers.some(Number.isNaN)) {
      const list = axes === 2 ? '[x, y]' : '[x, y, z]';
      throw new Refusal(
        `${name} LED ${index}: expected ${opc ? `{"point": ${list}}` : list} but found ${quotedValue(entry)}.`,
      );
    }
    leds.push({ index, position: [x, y, z] });
  }
  // A flat Pixelblaze map counts rows from the top.
  const flatUp = opc ? 'y' : '-y';
  return { format: opc ? 'opc' : 'pixelblaze', leds, up: planeOf(leds) === 'xy' ? flatUp : 'z' };
}
