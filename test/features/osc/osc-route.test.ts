import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addressMatcher, matcher } from '../../../src/features/osc/pattern';
import { route } from '../../../src/features/osc/route';
import { fakeTargets } from './rig';

function sent(address, args) {
  const { targets, calls } = fakeTargets();
  return { fault: route(targets, { address, args }), calls };
}

// prettier-ignore
test.each([
  ['/rings/speed', [0.5], [['rings.speed', 0.5]]],
  ['/rings/speed', ['0.5'], [['rings.speed', 0.5]]],
  ['/rings/on', [true], [['rings.on', 1]]],
  ['/rings/on', [127], [['rings.on', 1]]],
  ['/rings/on', [false], [['rings.on', 0]]],
  ['/rings/shape', [2], [['rings.shape', 2]]],
  ['/rings/shape', ['star'], [['store', 'rings.shape', 'star']]],
  ['/rings/centre', [1, 2, 3], [['store', 'rings.centre', [1, 2, 3]]]],
  ['/rings/centre/y', [2], [['rings.centre.y', 2]]],
  ['/rings/tint', ['#ff8800'], [['store', 'rings.tint', '#ff8800']]],
  ['/rings/words', ['hello'], [['store', 'rings.words', 'hello']]],
  ['/rings/reset', [], [['rings.reset', 1]]],
  ['/rings/reset', [0.5], [['rings.reset', 0.5]]],
  ['/cue/go', [], [['/go', 1]]],
  ['/cue/back', [1], [['/back', 1]]],
  ['/cue/3', [1], [['/jump', 3]]],
  ['/preset/p1', [], [['/preset/p1', 1]]],
  ['/preset/Dawn', [], [['/preset/p1', 1]]],
  ['/preset/deep_sea', [], [['/preset/p2', 1]]],
  ['/tempo', [96], [['/bpm', 96]]],
  ['/tempo/tap', [], [['/tap', 1]]],
  ['/tempo/swing', [1], [['tempo.swing', 1]]],
  ['/cursor', [0.1, 0.2], [['land.x', 0.1], ['land.y', 0.2]]],
  ['/cursor', [0.1, 0.2, 3], [['glide', undefined, [0.1, 0.2], 3]]],
  ['/rings2/inner/size', [2], [['rings2/inner.size', 2]]],
  ['/rings2/inner/centre/y', [2], [['rings2/inner.centre.y', 2]]],
  ['/rings2/inner/deep/size', [2], [['rings2/inner/deep.size', 2]]],
  ['/*/*/size', [2], [['rings2/inner.size', 2]]],
  ['/land/cursor', [0.1, 0.2, 5], [['glide', 'land', [0.1, 0.2], 5]]],
  ['/preset/De*', [], [['/preset/p2', 1]]],
  ['/*/speed', [2], [['rings.speed', 2], ['rings2.speed', 2]]],
  ['/rings/centre/[xz]', [1], [['rings.centre.x', 1], ['rings.centre.z', 1]]],
  ['/{cue,rings}/{go,reset}', [], [['rings.reset', 1], ['/go', 1]]],
])('%s %j', (address, args, calls) => {
  expect(sent(address, args)).toEqual({ calls, fault: undefined });
});

test.each(['/rings/reset', '/cue/go', '/cue/2', '/preset/p1', '/tempo/tap'])(
  'a release does not fire %s',
  (address) => {
    for (const release of [0, false, '0']) expect(sent(address, [release])).toEqual({ calls: [], fault: undefined });
  },
);

test.each([
  ['/ring/speed', [1], 'No node has the id "ring"'],
  ['/constructor/name', [1], 'No node has the id'],
  ['/rings2/sped', [1], '"rings2" has speed, but no "sped".'],
  ['/rings2/inner/sise', [1], '"rings2/inner" has size, centre, but no "sise".'],
  ['/rings/centre/r', [1], 'has no part "r"'],
  ['/rings/speed', [], 'takes a number.'],
  ['/rings/speed', ['fast', 1], 'takes a number, not "fast".'],
  ['/rings/tint', [], 'needs a value'],
  ['/rings/tint', ['nonsense'], 'That is nonsense.'],
  ['/cue/0', [], 'There is no cue 0.'],
  ['/cue/4', [], 'There is no cue 4.'],
  ['/preset/dusk', [], 'There is no preset "dusk".'],
  ['/rings2/cursor', [1, 1], 'but no "cursor"'],
  ['/cursor', [1], 'takes x and y'],
  ['/cursor', [1, 1, -1], 'takes x and y'],
  ['/*/nothing', [1], 'Nothing in this patch matches'],
])('%s %j does nothing, and says why', (address, args, why) => {
  expect(sent(address, args)).toEqual({ calls: [], fault: expect.stringContaining(why) });
});

describe('patterns', () => {
  test.each([
    ['/a*', '/a/b', false],
    ['/a?b', '/a/b', false],
    ['/*/b', '/a/b', true],
    ['/[a-]', '/-', true],
    ['/[a!]', '/!', true],
    ['/[!a-c]', '/b', false],
    ['/{,a}b', '/b', true],
    ['/[a', '/[a', true],
    ['/a.*', '/abc', false],
  ])('%s against %s is %s', (pattern, address, matches) => {
    expect(addressMatcher(pattern)(address)).toBe(matches);
  });

  test('they agree with regular expressions', () => {
    const PIECES = { a: 'a', b: 'b', '*': '.*', '?': '.', '[a-b]': '[a-b]', '[!a]': '[^a]', '{a,ab,}': '(a|ab|)' };
    const patterns = fc.array(fc.constantFrom(...Object.keys(PIECES)), { maxLength: 6 });
    const names = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 6 });
    const agree = fc.property(patterns, names, (pieces, name) => {
      const reference = new RegExp(`^${pieces.map((piece) => PIECES[piece]).join('')}$`);
      return matcher(pieces.join(''))(name) === reference.test(name);
    });
    fc.assert(agree, { seed: 1, numRuns: 2000 });
  });

  test('one on which backtracking would never end is answered', () => {
    expect(matcher(`${'*a{a,}'.repeat(80)}b`)('a'.repeat(128))).toBe(false);
  });
});
