import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { openPatch } from '../../src/apps/cli/patches';
import { compile } from '../../src/core/compile/compile';
import { definitionOf } from '../../src/core/compile/definitions';
import { compilePreview } from '../../src/core/compile/preview';
import { patchOf, rig } from '../support/rig';

const glsl = (code, more = {}) => ({ type: 'code/glsl', ...more, params: { code, ...more.params } });
const screen = (source) => ({ type: 'output/screen', inputs: { source } });
const portsOf = (node) => definitionOf(patchOf({ node }), catalog, 'node').inputs;
const isf = (header, body = 'void main() {}') => `/*${JSON.stringify(header)}*/\n${body}`;
const GOOD = 'uniform float gain = 0.5;\nuniform field source;\nvec4 main(vec3 p) {\n  return gain * source(p);\n}';

test('uniforms become ports, with their defaults, ranges and words', () => {
  const ports = portsOf(
    glsl(`
      uniform float size = 1.0 / 4.0; // -1..2 How large.
      uniform int sides = 5, time;
      uniform vec2 at = vec2(0.5);
      uniform vec3 ink = vec3(1, 0, 0); // A colour.
      uniform bool on = true;
      uniform field under;
      vec4 main(vec3 p) { return under(p); }`),
  );
  expect(ports).toMatchObject({
    size: { kind: 'number', default: 0.25, slider: [-1, 2], doc: 'How large.', rate: 'varying' },
    sides: { default: 5, integer: true },
    timeInput: { integer: true },
    time: { clock: true },
    atInput: { kind: 'vector', default: [0.5, 0.5, 0], flat: true },
    ink: { kind: 'colour', default: '#ff0000' },
    on: { kind: 'boolean', default: true },
    under: { kind: 'field' },
  });
});

test('equal text gives the identical definition, and half-typed text keeps its ports', () => {
  const { specialise } = catalog.get('code/glsl');
  expect(specialise({ code: GOOD })).toBe(specialise({ code: GOOD, gain: 1 }));
  expect(Object.keys(portsOf(glsl(GOOD.slice(0, -8))))).toEqual(['code', 'gain', 'source', 'time']);
});

test('the spare letters of an expression are knobs, and a stray word is a fault', () => {
  const expression = (code) => catalog.get('code/expression').specialise({ code });
  expect(Object.keys(expression('k * sin(a * p.x + t)').inputs)).toEqual(['code', 'a', 'k', 'speed', 'phase', 'time']);
  expect(expression('sine(x)').fault.message).toMatch(/"sine" means nothing/);
  expect(expression('x ^ 2').fault.message).toMatch(/pow/);
  expect(expression('x)); } void other() { ((x').fault).toBeDefined();
});

test('a field that is read at an unchanged position is shared, and one that may have moved is called', () => {
  const isShared = (statements) => {
    const code = `uniform field source; vec4 main(vec3 p) { ${statements} return source(p); }`;
    const nodes = { rings: { type: 'generator/rings' }, own: glsl(code, { inputs: { source: 'rings.out' } }) };
    const { passes } = compile(patchOf({ ...nodes, screen: screen('own.out') }), catalog);
    expect(passes).toHaveLength(1);
    return !passes[0].source.includes('rings1_at');
  };
  expect(['', 'float a = p.x * 2.0;', 'if (p.x == 0.0) return vec4(p, 1.0);'].filter((one) => !isShared(one))).toEqual(
    [],
  );
  const moving = [
    'p *= 2.0;',
    'p.xy += 1.0;',
    'p[0]++;',
    '--p.x;',
    '(p).x = 1.0;',
    'modf(1.5, p.x);',
    'if (true) (p.x) = 1.0;',
  ];
  expect(moving.filter(isShared)).toEqual([]);
});

test('while an edit is at fault the last good version runs, is played, and loses nothing', () => {
  const own = glsl(GOOD, { inputs: { source: 'rings.out' }, params: { gain: 0.7 } });
  const { gpu, scheduler, set, run, show } = rig({
    rings: { type: 'generator/rings' },
    own,
    screen: screen('own.out'),
  });
  const drawn = () => (run(), gpu.draws.at(-1));
  const { source } = drawn();
  gpu.refuses = 'wrong';
  for (const [code, line] of [
    [GOOD.replace('gain *', 'wrong *'), 4],
    ['\nvec4 main(', 2],
  ]) {
    set('own', { code });
    expect(scheduler.diagnostics).toEqual([
      {
        node: 'own',
        severity: 'error',
        at: { input: 'code', line },
        message: expect.stringMatching(/^Line \d: .* keeps running\.$/),
      },
    ]);
    set('own', { gain: line });
    expect(drawn()).toMatchObject({ source, uniforms: { glsl1_gain: line } });
    const preview = compilePreview(scheduler.plan, 'own.out', { size: [8, 4], precision: 'byte' }, gpu.limits);
    expect(preview.passes[0].source).toContain('glsl1Own_gain *');
  }
  set('own', { code: GOOD.replace('gain *', 'gain +') });
  expect([scheduler.diagnostics, drawn().source]).toEqual([[], expect.stringContaining('glsl1Own_gain +')]);

  // Another patch inherits no code, and without a good version the node hands its field on.
  show.open(
    patchOf({
      rings: { type: 'generator/rings' },
      own: { ...own, params: { code: GOOD.slice(0, -1) } },
      screen: screen('own.out'),
    }),
  );
  run(3);
  expect(scheduler.diagnostics.map(({ message }) => message)).toEqual(['Line 3: This { is never closed.']);
  expect(drawn().source).toMatch(/return glsl1_source;/);
});

test('code that no output needs is judged too', () => {
  const { gpu, scheduler, set } = rig({ own: glsl(GOOD), screen: { type: 'output/screen' } });
  gpu.refuses = 'wrong';
  set('own', { code: GOOD.replace('gain *', 'wrong *') });
  expect(scheduler.diagnostics).toMatchObject([{ node: 'own', at: { line: 4 } }]);
  expect(gpu.programs.size).toBe(1);
});

test('an ISF menu is played without compiling, and code cannot be played at all', () => {
  const menu = { NAME: 'mode', TYPE: 'long', VALUES: [4, 9, 7], LABELS: ['Same', 'same', 'Other'], DEFAULT: 9 };
  const own = {
    type: 'code/isf',
    params: { code: isf({ INPUTS: [menu] }, 'void main() { gl_FragColor = vec4(mode); }') },
  };
  expect(portsOf(own).mode).toMatchObject({ options: ['Same', 'same (2)', 'Other'], default: 'same (2)' });
  const { gpu, show, run } = rig({ own, screen: screen('own.out') });
  const sent = () => (run(), gpu.draws.at(-2).uniforms.isf1_mode_result);
  expect(sent()).toBe(9);
  const { created } = gpu;
  show.setParam('own', 'mode', 'Other', 'MIDI');
  expect([sent(), gpu.created, show.live.port('own.code')]).toEqual([7, created, undefined]);
});

test('passes that would take too much memory are refused', () => {
  const PASSES = ['a', 'b', 'c'].map((TARGET) => ({ TARGET, FLOAT: true, WIDTH: 8000, HEIGHT: 8000 }));
  const own = { type: 'code/isf', params: { code: isf({ PASSES }) } };
  expect(compile(patchOf({ own, screen: screen('own.out') }), catalog).diagnostics[0].message).toMatch(
    /more than 2 GB/,
  );
});

test('a shader file opens as a patch, with its vertex shader, and with no image from outside its folder', async () => {
  const root = mkdtempSync(join(tmpdir(), 'fieldwork-isf-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const INPUTS = ['image', 'audioFFT', 'image'].map((TYPE, at) => ({ NAME: `in${at}`, TYPE }));
  const IMPORTED = { near: { PATH: 'near.png' }, far: { PATH: '../far.png' } };
  mkdirSync(join(root, 'own'));
  const picture = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  const files = {
    'own/a.fs': isf({ INPUTS, IMPORTED }),
    'own/a.vs': 'void main() {}',
    'own/near.png': picture,
    'far.png': picture,
    'own/b.fs': 'hello',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  const { patch, assets } = await openPatch(join(root, 'own/a.fs'));
  expect(patch.nodes.shader).toMatchObject({
    params: { vertex: 'void main() {}', near: [...assets.keys()][0] },
    inputs: { in0: 'camera.out', in1: 'sound.spectrum', in2: 'card.out' },
  });
  expect([assets.size, compile(patch, catalog).diagnostics]).toEqual([1, []]);
  await expect(openPatch(join(root, 'own/b.fs'))).rejects.toThrow(/b\.fs is not an ISF shader/);
});
