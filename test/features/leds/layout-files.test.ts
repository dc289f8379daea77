import { describe, expect, test } from 'vitest';
import { Refusal } from '../../../src/core/patch/refusal';
import { MOST_LEDS, positionOf } from '../../../src/features/leds/layouts/layout';
import { MOST_LAYOUT_BYTES, readLayout, upright } from '../../../src/features/leds/layouts/read';
import type { Up } from '../../../src/features/leds/layouts/read/options';
import { readWiringTable, writeWiringTable } from '../../../src/features/leds/wiring-table';

type Content = string | Uint8Array;
const read = (content: Content) => readLayout(typeof content === 'string' ? Buffer.from(content) : content, 'f');
const rows = (content: Content) => read(content).leds.map(({ index, position }) => [index, ...position].join(' '));
const stood = (content: Content, up: Up = 'auto') => {
  const layout = upright(read(content), up);
  return Array.from({ length: layout.slots }, (_, index) => positionOf(layout, index)?.join(' '));
};

const XYZ = 'property float x\nproperty float y\nproperty float z\nend_header\n';

/** A list comes before the vertices, and a colour between their coordinates. */
function binaryPly(order: 'little' | 'big'): Buffer {
  const properties = 'property double x\nproperty uchar red\nproperty short y\nproperty float z';
  const elements = `element face 1\nproperty list uchar short corners\nelement vertex 2\n${properties}`;
  const body = new DataView(new ArrayBuffer(51));
  const little = order === 'little';
  body.setUint8(0, 10);
  for (const [at, x, y, z] of [
    [21, 1.5, -2, 3],
    [36, 4, 5, 6.25],
  ]) {
    body.setFloat64(at, x, little);
    body.setInt16(at + 9, y, little);
    body.setFloat32(at + 11, z, little);
  }
  const header = `ply\nformat binary_${order}_endian 1.0\n${elements}\nend_header\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(body.buffer)]);
}

describe('the same two LEDs are read from', () => {
  test.each<[string, string, Content]>([
    ['a bare table', 'csv', '1.5,-2,3\n4,5,6.25'],
    ['semicolons and decimal commas', 'csv', 'sep=;\r\nX;Y;Z\r\n1,5;-2;3\r\n;;\r\n4;5;6,25\r\n'],
    ['quoted decimal commas', 'csv', '"1,5",-2,3\n4,5,"6,25"'],
    ['spaces', 'csv', 'My tree\n  1,5  -2 3\n 4\t5 6,25'],
    ['a title and other columns', 'csv', 'Tree 2024,,\n\nZ (mm),Note,Pos X,y\n3,"a,\nb",1.5,−2\n6.25,,4,5'],
    ['a title that speaks of x and y', 'csv', 'The x and y of each LED\nx,y,z\n1.5,-2,3\n4,5,6.25'],
    ['a header in a comment', 'csv', '# y x z\n-2 1.5e0 3\n# half way\n5 4 6.25'],
    ['a row of units', 'csv', 'x,y,z\nmm,mm,(mm)\n1.5,-2,3\n4,5,6.25'],
    ['an empty first column', 'csv', ',1.5,-2,3,\n,4,5,6.25,'],
    ['brackets', 'csv', '[1.5, -2, 3],\r[4, 5, 6.25]'],
    ['an index out of order', 'csv', '\uFEFFID|x|y|z\n1|4|5|6.25\n0|1.5|-2|3'],
    ['UTF-16', 'csv', Buffer.from('\uFEFFx\ty\tz\r\n1,5\t-2\t3\r\n4\t5\t6,25', 'utf16le')],
    ['an array with comments', 'pixelblaze', "/* function () {} */ [ // it's\n[1.5,-2,3],[4,5,6.25,],];"],
    ['points', 'opc', '[{"point":[1.5,-2,3],"name":"["},{"point":[4,5,6.25]}]'],
    ['vertices', 'obj', '# v 9 9 9\nvn 0 1 0\nv 1.5 -2 3 1 0 0\nv\t4 5 6.25 # top\nf 1 2 1'],
    ['ASCII', 'ply', `ply\nformat ascii 1.0\nelement vertex 2\n${XYZ}1.5 -2 3\n4 5 6.25`.replaceAll('\n', '\r\n')],
    ['little-endian', 'ply', binaryPly('little')],
    ['big-endian', 'ply', binaryPly('big')],
  ])('%s (%s)', (_, format, content) => {
    expect(read(content).format).toBe(format);
    expect(rows(content)).toEqual(['0 1.5 -2 3', '1 4 5 6.25']);
  });
});

test.each([
  ['index,u,v\n3,0.5,1\n1,,\n0,2,3', ['0 2 3 0', '3 0.5 1 0']],
  ['0 1 2 3\n3 4 5 6', ['0 1 2 3', '3 4 5 6']],
  ['[null,{"point":[1,2,3]},null,{"point":[1,2,3]}]', ['1 1 2 3', '3 1 2 3']],
  ['{"width":2,"map":[3,-1,3,0]}', ['0 1 1 0', '3 0 0 0']],
  ['{"map":[3,-1,0]}', ['0 2 0 0', '3 0 0 0']],
  ['<custommodel parm1="9" CustomModel=",4;0,|,;1,4"/>', ['0 0 1 1', '3 1 0 0']],
  ['<custommodel CustomModel="9" CustomModelCompressed="4,1,1,1;1,1,0,1;4,0,1;"/>', ['0 0 1 1', '3 1 0 0']],
  ['<models><model DisplayAs="Custom" CustomModel="4,1" CustomModelCompressed=""/></models>', ['0 1 0 0', '3 0 0 0']],
])('gaps are kept in %j', (content, expected) => {
  expect(read(content)).toMatchObject({ count: 2, slots: 4 });
  expect(rows(content)).toEqual(expected);
});

test.each([
  ['1,234\t0,5', '0 1.234 0.5 0'],
  ['1,234;2', '0 1.234 2 0'],
  ['1.234,5;1 000', '0 1234.5 1000 0'],
  ['id;x;y\n1.200;1;2', '1200 1 2 0'],
  ['1,5 200,5', '0 1.5 200.5 0'],
])('the rest of the table settles what the marks in %j mean', (content, expected) => {
  expect(rows(content)).toEqual([expected]);
});

test.each<[Content, string | RegExp]>([
  ['', 'f is empty.'],
  ['x,y,z\n', 'f has no LEDs'],
  ['Tree\n\nx,y,z,note\n1,2,3,"a\nb"\n4,n/a,6', 'f line 6: expected x, y, z but found "n/a".'],
  ['1,n/a,3\n4,5,6', 'f line 1: expected x, y, z but found "n/a".'],
  ['1,2,3\n#N/A,5,6', /line 2: .*"#N\/A"/],
  ['1,2,3\n4,5', /line 2: .*nothing for z/],
  ['1,2\n4,5,6', /line 2: expected the 2 columns of line 1 but found 3/],
  ['x,y\n1,5,2,5', /line 2: .*commas are decimal/],
  ['x,y\n1,"2\n3,4', /line 2: a quotation mark/],
  ['r,g,b\n1,2,3', /line 1: expected a header that names x, y, z/],
  ['x,y,X\n1,2,3', /line 1: both "x" and "X"/],
  ['1,2,3,4,5', /line 1: found 5 columns and no header/],
  ['2,0,0,1\n1,0,0,1', /line 2: .*Add a header/],
  ['x\ty\n1,234\t5', /line 2: "1,234" could be 1.234 or 1234/],
  ['0,5;1\n1.234;5', /line 2: "1.234" could be/],
  ['id,x,y\n7,0,0\n7,1,1', 'f line 3: LED 7 is already on line 2.'],
  ['id,x,y\n-1,0,0', /line 2: index must be a whole number/],
  ['1e308,0\n-1e308,0', /too far apart/],
  ['// ring\nfunction (pixelCount) { return [] }', /JavaScript, which Fieldwork never runs.*save the array/],
  ['[[1,2],\n[3,4*2]]', /line 2: not valid JSON/],
  ['[[1,2],[3', /cut short/],
  ['[[1,2],[3,null]]', /LED 1: expected \[x, y\]/],
  ['{"nodes":{}}', /not a layout/],
  ['{"map":[0,1.5]}', /cell 1: .*"1.5"/],
  ['<dmxmodel name="Spot" DisplayAs="DmxMovingHead"/>', /no model with pixels, only Spot \(DmxMovingHead\)/],
  ['<custommodel CustomModel="1;2,a"/>', /row 2, column 2: .*"a"/],
  ['<custommodel CustomModel="1;2', /cut short/],
  ['<svg/>', /not an xLights model/],
  ['v 1 2 3\nv 1 2', /line 2: expected x, y, z/],
  [`ply\nformat ascii 1.0\nelement vertex 2\n${XYZ}1 2 3\n1 nan 3`, /line 9: .*"nan"/],
  [binaryPly('big').subarray(0, -1), /cut short/],
  ['PK\x03\x04\0', /neither text nor a PLY/],
  [`id,x,y\n${MOST_LEDS},0,0`, /limit/],
  [`{"map":[${MOST_LEDS}]}`, /limit/],
  ['<custommodel CustomModel="99999999999"/>', /limit/],
  [`ply\nformat ascii 1.0\nelement vertex 99999999999\n${XYZ}`, /limit/],
  ['['.repeat(100), /nested more than/],
])('bad file %# is refused with its cause', (content, message) => {
  expect(() => read(content)).toThrow(Refusal);
  expect(() => read(content)).toThrow(message);
});

test('a file past the size limit is refused', () => {
  expect(() => read(new Uint8Array(MOST_LAYOUT_BYTES + 1))).toThrow(/65 MB; the limit/);
});

test('a reading that may not be what was meant has a note', () => {
  expect(read('0,5,5\n1,6,5\n2,7,5').notes).toEqual([expect.stringContaining('read as x')]);
  expect(read('x,y,height\n1,2,3').notes).toEqual(['Columns not read: height.']);
  expect(read('x,y\n1,2').notes).toEqual([]);
});

test.each([
  ['grid', '\t0\t1\t\t\n5\t4\t3\t2\t6', ['0 1 0 0', '1 2 0 0', '2 3 1 0', '3 2 1 0', '4 1 1 0', '5 0 1 0', '6 4 1 0']],
  ['grid', '2026-03-01\n0.0,,1.0\n,2e0,', ['0 0 0 0', '1 2 0 0', '2 1 1 0']],
  ['grid', 'My panel;;\r\n0;-1;1\r\n;2;', ['0 0 0 0', '1 2 0 0', '2 1 1 0']],
  [
    'placement',
    'Designator,Mid X,Mid Y,Layer\nC1,5,-9,top\nD10,20mm,0mm,top\nD2,10mm,1.5mm,top',
    ['0 10 1.5 0', '1 20 0 0'],
  ],
  [
    'placement',
    'Ref,Val,Package,PosX,PosY\n"D1","1N4148","SOD",9,9\n"D2","Red","LED_0603",8,8\n"U3","SK6812","",1,2',
    ['0 1 2 0'],
  ],
  [
    'placement',
    '## Unit = mm\n# Ref  Val  Package  PosX  PosY  Rot  Side\nD1  WS2812B  LED  1.0  -2.0  0.0  top\n## End',
    ['0 1 -2 0'],
  ],
  ['screenmap', '{"map":{"a":{"x":[0,1],"y":[2,3]},"b":{"x":[5],"y":[6]}}}', ['0 0 2 0', '1 1 3 0', '2 5 6 0']],
  ['screenmap', '{"version":2,"segments":[{"x":[0],"y":[2],"z":[4]},{"x":[5],"y":[6]}]}', ['0 0 2 4', '1 5 6 0']],
  ['keyed', '{"3":[0,1,4],"0":[1,2,3]}', ['0 1 2 3', '3 0 1 4']],
])('a %s is read from %j', (format, content, expected) => {
  expect([read(content).format, rows(content)]).toEqual([format, expected]);
});

test('a grid with a slip in one cell names that cell', () => {
  const bytes = new TextEncoder().encode(',0,1,\n5,4,3,2\n,6,7a,');
  expect(() => readLayout(bytes, 'f')).toThrow('f row 3, column 3');
});

test('a table that could be a grid or coordinates is read only as it is told to be', () => {
  const bytes = Buffer.from('0,1,2\n5,4,3\n6,7,8');
  expect(() => readLayout(bytes, 'f')).toThrow(
    'f could be a grid of 9 LEDs by their indices, or the coordinates of 3.',
  );
  expect(['grid', 'coordinates', 'legacy'].map((reading) => readLayout(bytes, 'f', { reading }).count)).toEqual([
    9, 3, 3,
  ]);
});

test('the legacy reading keeps a board’s other parts, and LED Mapper’s table upside down', () => {
  const legacy = (text) => readLayout(Buffer.from(text), 'f', { reading: 'legacy' });
  const board = 'Ref,PosX,PosY\nC1,0,0\nD1,1,1';
  expect([read(board).count, read(board).notes, legacy(board).count]).toEqual([1, [expect.stringContaining('C1')], 2]);
  expect(legacy('i\tx\ty\n0\t0\t0\n1\t1\t1').up).toBe('y');
});

describe('upright', () => {
  test.each([
    'x,y\n0,1\n1,1\n0,0',
    'u,v\n0,0\n1,0\n0,1',
    '[[0,0],[1,0],[0,1]]',
    'i\tx\ty\n0\t0\t0\n1\t1\t0\n2\t0\t1',
    '[{"point":[0,0,1]},{"point":[1,0,1]},{"point":[0,0,0]}]',
    '[{"point":[0,0,1]},{"point":[0,1,1]},{"point":[0,0,0]}]',
    '{"width":2,"map":[0,1,2,-1]}',
    '<custommodel CustomModel="1,2;3,"/>',
    'v 0 0 0\nv 1 0 0\nv 0 0 1',
    'x,y\n1e12,1000000000001\n1000000000001,1000000000001\n1e12,1e12',
  ])('%j comes out as top left, top right, bottom left', (content) => {
    expect(stood(content)).toEqual(['-1 1 0', '1 1 0', '-1 -1 0']);
  });

  test('a GIFT tree stands on its base, even a squat one', () => {
    expect(stood('-1,-1,0\n1,1,0\n0,0,4')).toEqual(['-0.5 -1 0.5', '0.5 -1 -0.5', '0 1 0']);
    expect(stood('-1,-1,0\n1,1,0\n0,0,1')[2]).toBe('0 0.5 0');
  });

  test.each<[Up, string[]]>([
    ['y', ['1 -1 -1', '-1 1 -1', '-1 -1 1']],
    ['z', ['1 -1 1', '-1 -1 -1', '-1 1 1']],
    ['-y', ['1 1 1', '-1 -1 1', '-1 1 -1']],
    ['-z', ['1 1 -1', '-1 1 1', '-1 -1 -1']],
  ])('%s up is a rotation and not a mirror', (up, expected) => {
    expect(stood('1,0,0\n0,1,0\n0,0,1', up)).toEqual(expected);
  });

  test('one LED is at the centre, after its gap', () => {
    expect(stood('id,x,y\n1,7,7')).toEqual([undefined, '0 0 0']);
  });

  test('only a ledmap says which cell each LED is in', () => {
    const { ledmap } = upright(read('{"width":2,"map":[2,-1,-1,0]}'), 'z');
    expect(ledmap).toEqual({ cells: Int32Array.of(3, -1, 0), size: 4 });
    expect(upright(read('1,2'), 'auto').ledmap).toBeUndefined();
  });
});

describe('a wiring table', () => {
  const wiring = [
    { led: 4, strip: 1, offset: 0 },
    { led: 0, strip: 0, offset: 7 },
  ];

  test.each([writeWiringTable(wiring), '4 1 0\n0 0 7', 'Wiring\nPixel;INDEX;Strip\n0;4;1\n\n7;0;0'])(
    'is read from %j',
    (text) => expect(readWiringTable(text, 'w')).toEqual(wiring),
  );

  test.each(['', ' \n', writeWiringTable([])])('has no rows in %j', (text) => {
    expect(readWiringTable(text, 'w')).toEqual([]);
  });

  test.each([
    ['led,strip,offset\n1,0,0\n\n1,0,1', 'w line 4: LED 1 is already on line 2.'],
    ['0,0,0.5', /line 1: offset must be a whole number/],
    ['0;0;1.000', /line 1: "1.000" could be 1 or 1000/],
    ['led,strip\n0,0', /line 1: .*led, strip, offset/],
  ])('%j is refused', (text, message) => {
    expect(() => readWiringTable(text, 'w')).toThrow(message);
  });
});
