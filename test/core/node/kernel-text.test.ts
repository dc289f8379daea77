import { expect, test } from 'vitest';
import { parseKernel } from '../../../src/core/node/kernel-text';

const LOPSIDED = [
  [1, -2, 3],
  [4, 5, 6],
  [-7, 8, 0],
];

test.each([
  ['spaces', '1 -2 3\n4 5 6\n-7 8 0'],
  ['blank lines and padding', '\n\n   1  -2   3 \n\n 4 5 6\n \n-7 +8 0\n\n'],
  ['tabs and Windows line ends', '1\t-2\t3\r\n4\t5\t6\r\n-7\t8\t0\r\n'],
  ['commas', '1,-2,3\n4,5,6\n-7,8,0'],
  ['commas that close each line', '[1, -2, 3,\n 4, 5, 6,\n -7, 8, 0,]'],
  ['semicolons between rows', '[1 -2 3; 4 5 6; -7 8 0];'],
  ['semicolons and commas', '1,-2,3;4,5,6;-7,8,0'],
  ['semicolons that close each line', '1 -2 3;\n4 5 6;\n-7 8 0;'],
  ['semicolons between cells', '1;-2;3\n4;5;6\n-7;8;0'],
  ['JSON', '[[1,-2,3],[4,5,6],[-7,8,0]]'],
  ['what NumPy prints', '[[ 1. -2.  3.]\n [ 4.  5.  6.]\n [-7.  8.  0.]]'],
  ['a line of Python', 'kernel = np.array([[1, -2, 3],\n  [4, 5, 6],\n  [-7, 8, 0]])'],
  ['a line of C', 'float k[3][3] = {{1.0f, -2.f, 3}, {4, 5, 6}, {-7, 8, 0}};'],
  ['bars', '| 1 -2 3 |\n| 4 5 6 |\n| -7 8 0 |'],
  ['the minus signs and spaces of a web page', '1\u00a0−2\u00a03\n4 5 6\n–7 8 0'],
])('a kernel may be written with %s', (_, text) => {
  expect(parseKernel(text)).toEqual(LOPSIDED);
});

test.each([
  ['1/4 1 / 2 .25', [[0.25, 0.5, 0.25]]],
  ['0,25\t0,5\t0,25', [[0.25, 0.5, 0.25]]],
  [
    '0;0,5;0\n0,5;1;0,5\n0;0,5;0',
    [
      [0, 0.5, 0],
      [0.5, 1, 0.5],
      [0, 0.5, 0],
    ],
  ],
  ['1e-2\n2\n3', [[0.01], [2], [3]]],
  ['7', [[7]]],
])('%j is read as %j', (text, rows) => {
  expect(parseKernel(text)).toEqual(rows);
});

test.each([
  [' \n[]', 'The kernel is empty.'],
  ['1 2 1\n2 4\n1 2 1', 'Row 2 of the kernel has 2 numbers, but row 1 has 3.'],
  ['1 1\n1 1', 'has 2 numbers, so it has no middle'],
  ['1 1 1\n1 1 1', 'has 2 rows, so it has no middle'],
  ['1\n'.repeat(11), 'has 11 rows, and the most is 9'],
  ['1, '.repeat(25), 'one row of 25 numbers. Put each row'],
  ['1 2 1\n2 x 2\n1 2 1', 'Row 2 of the kernel has "x", which is not a number.'],
  ['1 NaN 1', '"NaN", which is not a number'],
  ['1 sin(p.x) 1', 'which is not a number'],
  ['1 1/0 1', 'divides by zero'],
  ['1 1e999 1', 'too large'],
  ['1,,1', 'a comma with no number beside it'],
  ['0,5, 1, 0,5', 'could part numbers or be decimal points'],
  ['1 1,000 1', 'could mark thousands'],
])('%j is refused with a reason', (text, message) => {
  expect(() => parseKernel(text)).toThrow(message);
});
