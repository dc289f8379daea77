// The rules of the layout that scripts/lint-rules.js holds, and one that it cannot see from a single file.
import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importFault, leadsTo } from '../scripts/lint-rules';

test.each([
  ['src/core/show/show.ts', 'src/features/cues/runtime.ts', /core may not import features/],
  ['src/core/patch/read.ts', 'src/core/compile/plan.ts', /may not import src.core.compile/],
  ['src/editor/files.ts', 'src/features/leds/ui/index.tsx', /editor may not import features/],
  ['src/features/osc/runtime.ts', 'src/apps/format.ts', /features may not import apps/],
  ['src/features/osc/runtime.ts', 'src/features/midi/browser/hub.ts', /entry points/],
  ['src/features/osc/runtime.ts', 'src/features/osc/host/route.ts', /needs Node/],
  ['src/apps/player/play.ts', 'src/features/leds/ui/index.tsx', /panels/],
  ['src/features/leds/host/route.ts', 'src/core/browser/settings.ts', /without a browser/],
  ['nodes/output/leds.ts', 'src/features/leds/browser/output.ts', /without a browser/],
])('%s may not import %s', (file, target, reason) => {
  expect(importFault(file, target)).toMatch(reason);
});

test.each([
  ['src/features/osc/runtime.ts', 'src/features/midi/runtime.ts'],
  ['src/features/osc/ui/index.tsx', 'src/editor/feature.tsx'],
  ['src/apps/cli/features.ts', 'src/features/osc/host/index.ts'],
  ['nodes/output/leds.ts', 'src/features/leds/wiring.ts'],
])('%s may import %s', (file, target) => {
  expect(importFault(file, target)).toBeUndefined();
});

test('a cycle of any length is found', () => {
  const imports = { a: ['b'], b: ['c', 'd'], c: ['a'], d: [] };
  expect(['c', 'd'].map((start) => leadsTo(start, 'b', (file) => imports[file]))).toEqual([true, false]);
});

test('no two files export a type of the same name', () => {
  const files = readdirSync('src', { recursive: true }).filter((file) => /(?<!\.d)\.tsx?$/.test(file));
  const names = files.flatMap((file) => [
    ...new Set(readFileSync(`src/${file}`, 'utf8').match(/(?<=^export (?:abstract )?(?:class|interface|type) )\w+/gm)),
  ]);
  expect(names.length).toBeGreaterThan(300);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
