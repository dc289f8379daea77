// PLY, as text or binary in either byte order: each vertex is an LED, in wire order.
import { Refusal } from '../../../../core/patch/refusal';
import { atLine, quoted } from '../../cells';
import { planeOf } from './axes';
import { checkSlots, decimal, lineAt, type Led, type LayoutReading } from './file';
import { readHeader, type PlyHeader, type PlyElement, type Property, type Scalar } from './ply-header';

/** Gives the next row of an element: a number for each property, and for a list its length. */
type RowReader = (element: PlyElement) => number[];

export function readPly(bytes: Uint8Array, name: string): LayoutReading {
  const header = readHeader(bytes, name);
  const vertex = header.elements.find((element) => element.name === 'vertex');
  const [x = -1, y = -1, z = -1] = ['x', 'y', 'z'].map((axis) =>
    vertex?.properties.findIndex((property) => property.name === axis && !property.length),
  );
  if (!vertex || x < 0 || y < 0) throw new Refusal(`${name} has no vertex element with x and y.`);
  checkSlots(vertex.count, name);

  const nextRow = (header.encoding === 'ascii' ? textRows : binaryRows)(
    bytes.subarray(header.text.length),
    header,
    name,
  );
  for (const element of header.elements.slice(0, header.elements.indexOf(vertex))) {
    if (element.properties.length > 0) for (let row = 0; row < element.count; row++) nextRow(element);
  }
  const leds = Array.from({ length: vertex.count }, (_, index): Led => {
    const row = nextRow(vertex);
    const position = [row[x] ?? NaN, row[y] ?? NaN, row[z] ?? 0] as const;
    if (position.every(Number.isFinite)) return { index, position };
    throw new Refusal(`${name} vertex ${index}: expected x, y, z but found ${position.join(', ')}.`);
  });

  const plane = planeOf(leds);
  // Blender writes PLY in its own z-up axes.
  if (/^comment.*Blender/m.test(header.text)) return { format: 'ply', leds, up: plane === 'xy' ? 'y' : 'z' };
  return { format: 'ply', leds, up: plane === 'xz' ? '-z' : 'y' };
}

function cutShort(name: string, element: PlyElement): Refusal {
  return new Refusal(`${name} is cut short: its header promises ${element.count} of ${quoted(element.name)}.`);
}

function textRows(body: Uint8Array, header: PlyHeader, name: string): RowReader {
  const text = new TextDecoder().decode(body);
  const lines = text.matchAll(/\S.*/g);
  return (element) => {
    const line = lines.next().value;
    if (!line) throw cutShort(name, element);
    const words = line[0].trim().split(/\s+/);
    const fault = (found: string): Refusal => {
      const number = lineAt(header.text, Infinity) - 1 + lineAt(text, line.index);
      const expected = element.properties.map((property) => property.name).join(', ');
      return atLine(name, number, `expected ${expected} but found ${quoted(found)}`);
    };
    let at = 0;
    const row = element.properties.map((property) => {
      const word = words[at++];
      const value = decimal(word);
      // Scanners write nan for a normal that they could not find, which does no harm.
      if (Number.isNaN(value) && /^[xyz]$/.test(property.name)) throw fault(word ?? line[0]);
      if (property.length) at += value;
      return value;
    });
    if (at !== words.length) throw fault(line[0]);
    return row;
  };
}

function binaryRows(body: Uint8Array, { encoding }: PlyHeader, name: string): RowReader {
  const view = new DataView(body.buffer, body.byteOffset, body.byteLength);
  const little = encoding === 'binary_little_endian';
  let at = 0;
  const take = ({ bytes, read }: Scalar, element: PlyElement): number => {
    if (at + bytes > view.byteLength) throw cutShort(name, element);
    at += bytes;
    return read(view, at - bytes, little);
  };
  const value = ({ type, length }: Property, element: PlyElement): number => {
    if (!length) return take(type, element);
    const items = take(length, element);
    if (!Number.isInteger(items) || items < 0) throw new Refusal(`${name} is damaged: a list has ${items} items.`);
    at += items * type.bytes;
    return items;
  };
  return (element) => element.properties.map((property) => value(property, element));
}
