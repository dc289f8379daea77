// The header of a PLY file, which lists the elements that follow and the properties of each.
import { Refusal } from '../../../../core/patch/refusal';
import { atLine, quoted } from '../../cells';

const MOST_HEADER_BYTES = 64 * 1024;

export interface Scalar {
  readonly bytes: number;
  readonly read: (view: DataView, at: number, little: boolean) => number;
}

export interface Property {
  readonly name: string;
  readonly type: Scalar;
  /** For a list, the type of its length. */
  readonly length?: Scalar;
}

export interface PlyElement {
  readonly name: string;
  readonly count: number;
  readonly properties: Property[];
}

export interface PlyHeader {
  readonly encoding: string;
  readonly elements: readonly PlyElement[];
  /** One character for each byte, so its length is where the data starts. */
  readonly text: string;
}

const SCALARS: [RegExp, Scalar][] = [
  [/^(char|int8)$/, { bytes: 1, read: (view, at) => view.getInt8(at) }],
  [/^(uchar|uint8)$/, { bytes: 1, read: (view, at) => view.getUint8(at) }],
  [/^(short|int16)$/, { bytes: 2, read: (view, at, little) => view.getInt16(at, little) }],
  [/^(ushort|uint16)$/, { bytes: 2, read: (view, at, little) => view.getUint16(at, little) }],
  [/^int(32)?$/, { bytes: 4, read: (view, at, little) => view.getInt32(at, little) }],
  [/^uint(32)?$/, { bytes: 4, read: (view, at, little) => view.getUint32(at, little) }],
  [/^float(32)?$/, { bytes: 4, read: (view, at, little) => view.getFloat32(at, little) }],
  [/^(double|float64)$/, { bytes: 8, read: (view, at, little) => view.getFloat64(at, little) }],
];

export function readHeader(bytes: Uint8Array, name: string): PlyHeader {
  const start = new TextDecoder('latin1').decode(bytes.subarray(0, MOST_HEADER_BYTES));
  // Only the line ending that the file began with is taken, since binary data may start with a line feed.
  const ending = /\r\n?|\n/.exec(start)?.[0] ?? '\n';
  const end = new RegExp(`^end_header[ \\t]*(${ending}|\\r?\\n|$)`, 'm').exec(start);
  if (!end) throw new Refusal(`${name} has no end_header in its first ${MOST_HEADER_BYTES / 1024} kB.`);
  const elements: PlyElement[] = [];
  let encoding = '';
  for (const [at, line] of start
    .slice(0, end.index)
    .split(/\r\n?|\n/)
    .entries()) {
    const [keyword, ...words] = line.trim().split(/\s+/);
    const [first = '', second = ''] = words;
    const invalidLine = (): Refusal => atLine(name, at + 1, `${quoted(line)} is not a valid PLY ${keyword}`);
    const scalar = (word = ''): Scalar => {
      const [, type] = SCALARS.find(([names]) => names.test(word)) ?? [];
      if (!type) throw invalidLine();
      return type;
    };
    if (keyword === 'format') {
      if (!/^(ascii|binary_(little|big)_endian)$/.test(first)) throw invalidLine();
      encoding = first;
    } else if (keyword === 'element') {
      if (!/^\d+$/.test(second)) throw invalidLine();
      elements.push({ name: first, count: Number(second), properties: [] });
    } else if (keyword === 'property') {
      const length = first === 'list' ? scalar(second) : undefined;
      elements.at(-1)?.properties.push({ name: words.at(-1)?.toLowerCase() ?? '', type: scalar(words.at(-2)), length });
    }
  }
  if (!encoding) throw new Refusal(`${name} has no format line in its header.`);
  return { encoding, elements, text: start.slice(0, end.index + end[0].length) };
}
