import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { node } from '../support/nodes';
import { watch } from '../support/rig';

const formula = (code, params = {}) => watch({ it: node('value/formula', { code, ...params }) }, 'it.out');

test.each([
  ['1 + 2 * 3 - 4 / 8', 6.5],
  ['-2^2 + (-2)^2 + 2^3^2', 512],
  ['2 * -3 ** 2 + 2^-1', -17.5],
  ['-1 % 3 + mod(7, 0) + 1 / 0', 2],
  ['sqrt(-1)', 0],
  [`${'-'.repeat(498)}1`, 1],
  ['max(1, 5, 3) * Sin(PI / 2) − 1e-1', 4.9],
  ['1 < 2 && !0 ? clamp(7, 0, 3) : 9', 3],
  ['mix(2, 4, smoothstep(0, 2, 1)) + fract(-0.25) + log10 (100)', 5.75],
])('%s is %d', (code, value) => {
  expect(formula(code).run()[0]).toBeCloseTo(value, 12);
});

test('letters are knobs, t is the time, and the result goes where a field cannot', () => {
  expect(formula('a * t + X', { a: 2, X: 10 }).run(31).at(-1)).toBeCloseTo(11);
  const nodes = {
    it: node('value/formula', { code: 'k / 4', k: 2 }),
    saw: node('value/lfo', { wave: 'saw' }, { speed: 'it' }),
  };
  expect(watch(nodes, 'saw.out').run(61).at(-1)).toBeCloseTo(0.5);
});

test.each([
  ['', /Write a formula/],
  ['2a', /Write \*/],
  ['a(b + 1)', /no function "a". Write \*/],
  ['sin(1, 2)', /sin takes 1 number, not 2/],
  ['speed * 2', /"speed" means nothing/],
  ['1,5 * a', /full stop/],
  ['(a + 1', /not closed/],
  ['a +', /Expected expression after \+/],
  ['a.constructor', /one sum/],
  ['constructor(1)', /no function/],
  ['"a"', /no text/],
  [`${'-'.repeat(1990)}t`, /at most 500 characters/],
  [`${'('.repeat(100)}1${')'.repeat(100)}`, /nest at most/],
])('%s says what is wrong', (code, message) => {
  expect(catalog.get('value/formula').specialise({ code }).fault?.message).toMatch(message);
});

test('while it is half typed, the last formula that worked goes on', () => {
  const { set, run, scheduler } = formula('a + 1');
  run();
  set('it', { code: 'a +' });
  expect([run(), scheduler.diagnostics.length]).toEqual([[2], 1]);
});
