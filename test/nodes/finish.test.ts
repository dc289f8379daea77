import { expect, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { compile } from '../../src/core/compile/compile';
import { patchOf } from '../support/rig';

function planOf(types, params = {}) {
  const chain = ['generator/noise', ...types, 'output/screen'];
  const nodes = chain.map((type, at) => [
    `n${at}`,
    { type, params: params[type], ...(at > 0 && { inputs: { source: `n${at - 1}.out` } }) },
  ]);
  return compile(patchOf(Object.fromEntries(nodes)), catalog);
}

test('tone map, LUT, grade, vignette and grain add no pass', () => {
  expect(
    planOf(['finish/tone-map', 'finish/lut', 'finish/grade', 'finish/vignette', 'finish/grain']).passes,
  ).toHaveLength(1);
});

test('bloom evaluates its source once', () => {
  expect(planOf(['finish/bloom', 'finish/tone-map']).passes.filter(({ nodes }) => nodes.includes('n0'))).toHaveLength(
    1,
  );
});

test('shifts that would multiply one another’s samples without end are refused', () => {
  const faultsOf = (count) =>
    planOf(Array(count).fill('finish/chromatic-shift'), { 'finish/chromatic-shift': { samples: 24 } }).diagnostics;
  expect([faultsOf(1), faultsOf(2)]).toMatchObject([[], [{ message: expect.stringContaining('raster') }]]);
});

test('volumes count towards the limit on memory', () => {
  const nodes = { n0: { type: 'generator/noise' }, screen: { type: 'output/screen', inputs: { source: 'n20.out' } } };
  for (let at = 1; at <= 20; at++)
    nodes[`n${at}`] = { type: 'distance/volume', params: { cells: 256 - at }, inputs: { source: `n${at - 1}.out` } };
  expect(compile(patchOf(nodes), catalog).diagnostics[0].message).toContain('would keep more than');
});
