// Wavefront OBJ: each vertex is an LED, in wire order.
import { atLine, quoted } from '../../cells';
import { planeOf } from './axes';
import { checkSlots, decimal, lineAt, type Led, type LayoutReading } from './file';

export function isObj(text: string): boolean {
  return /^[ \t]*v[ \t]+[-+]?\.?\d\S*[ \t]+[-+]?\.?\d/m.test(text);
}

export function readObj(text: string, name: string): LayoutReading {
  const leds: Led[] = [];
  for (const { 1: rest = '', index: offset } of text.matchAll(/^[ \t]*v(?!\S)([^#\r\n]*)/gm)) {
    // A weight or a colour may follow the position.
    const [x = NaN, y = NaN, z = NaN] = rest.trim().split(/\s+/, 3).map(decimal);
    if ([x, y, z].some(Number.isNaN)) {
      throw atLine(name, lineAt(text, offset), `expected x, y, z but found ${quoted(rest.trim())}`);
    }
    checkSlots(leds.push({ index: leds.length, position: [x, y, z] }), name);
  }
  // What lies on the floor of a y-up world is seen from above.
  return { format: 'obj', leds, up: planeOf(leds) === 'xz' ? '-z' : 'y' };
}
