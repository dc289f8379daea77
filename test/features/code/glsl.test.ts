import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { readParam } from '../../../src/core/node/params';
import { calculate } from '../../../src/features/code/arithmetic';
import { confine } from '../../../src/features/code/confine';
import { withExplicitCasts } from '../../../src/features/code/convert';
import { outline } from '../../../src/features/code/outline';
import { withWholePowers } from '../../../src/features/code/powers';
import { preprocess } from '../../../src/features/code/preprocess';
import { textOf, tokenize } from '../../../src/features/code/tokens';

const withoutSpaces = (text) => text.replace(/\s+/g, '');
const faultOf = (code, type = 'code/glsl') => catalog.get(type).specialise({ code }).fault;
const MAIN = 'vec4 main(vec3 p) { return vec4(1.0); }';

test.each([
  ['#define A 1\n#define B A + A\nB', '1+1'],
  ['#define F(a, b) a * b\nF((1, 2), F(3, 4))', '(1,2)*3*4'],
  ['#define F (a)\nF', '(a)'],
  ['#define F(a) a\n#define G F\nG(1) F', '1F'],
  ['#define A A + 1\n#define F(a) a\nF(A)', 'A+1'],
  ['#define J(a, b) a ## b\nJ(vec, 3)', 'vec3'],
  ['#define A 1 \\\n + 2\nA\n#undef A\nA', '1+2A'],
  ['#if __VERSION__ <= 120\na\n#elif defined(GL_ES) && !defined X && 3 / 2 == 1\nb\n#else\nc\n#endif', 'b'],
  ['#ifdef X\n#if 1\na\n#else\nb\n#endif\n#nonsense\n#else\nc\n#endif', 'c'],
  ['#version 120\r#line 90\r\na /* #define a b\n */ // c\na', 'aa'],
])('the preprocessor turns %j into %s', (source, result) => {
  expect(withoutSpaces(textOf(preprocess(source)))).toBe(result);
});

test('arithmetic keeps precedence, and runs nothing', () => {
  const value = (text) => calculate(tokenize(text), (name) => (name === 'W' ? 100 : undefined));
  expect(['1 + 2 * 3 - 4 - 1', '-(1 + 1) * -2', 'max(8.0, floor(W * .255))', '1e1 / 4'].map(value)).toEqual([
    2, 4, 25, 2.5,
  ]);
  for (const text of ['constructor', 'alert(1)', 'W.length', '1 +', '1 1', '('.repeat(5000)])
    expect(() => value(text), text).toThrow(/worked out|missing/);
});

test.each([
  [
    'float a = 1; a *= 2; return a > 0 ? a : 1;',
    'float a = float(1); a *= float(2); return a > float(0) ? a : float(1);',
  ],
  ['int n = 3 / 2; return n * 2 + 0.5;', 'int n = 3 / 2; return float(n * 2) + 0.5;'],
  [
    'ivec2 c; uint u = 1; return (vec2(1) / c).x + c.x;',
    'ivec2 c; uint u = uint(1); return (vec2(1) / vec2(c)).x + float(c.x);',
  ],
  ['return max(1, 2) + mix(0, 1, 0.5);', 'return float(max(1, 2)) + mix(float(0), float(1), 0.5);'],
  ['int i; for (float i = 0.; i < 2; i++) {} i += 1;', 'int i; for (float i = 0.; i < float(2); i++) {} i += 1;'],
  [
    'S s = S(1, 2); int a[2]; return g(s.n, a[0]) + s.x;',
    'S s = S(1, float(2)); int a[2]; return g(float(s.n), a[0]) + s.x;',
  ],
  ['return texelFetch(image, ivec2(0), 0).x + COUNT;', 'return texelFetch(image, ivec2(0), 0).x + float(COUNT);'],
])('%s is given the casts that desktop GLSL implies', (body, expected) => {
  const source = `struct S { int n; float x; }; float g(float a, int b) { return a; } float f() { ${body} }`;
  const items = withExplicitCasts(outline(preprocess(source)), (name) => (name === 'COUNT' ? 'int' : undefined));
  expect(withoutSpaces(textOf(items.at(-1).body))).toBe(withoutSpaces(expected));
});

test('a whole power of a negative number is defined, and a base with effects is not repeated', () => {
  const rewritten = (text) => withoutSpaces(textOf(withWholePowers(tokenize(text))));
  expect(rewritten('pow(pow(x, 2.0) - 1.0, 2.)')).toBe('pow(abs(pow(abs(x),2.0)-1.0),2.)');
  expect(rewritten('1.0 / pow(x, 3.0)')).toBe('1.0/(sign(x)*pow(abs(x),3.0))');
  for (const same of ['pow(x++,3.0)', 'pow(next(),3.0)', 'pow(x,2.2)', 'pow(x,2.0*y)'])
    expect(rewritten(same)).toBe(same);
});

test('a loop counts its turns, unless it plainly ends', () => {
  const isGuarded = (loop) =>
    confine(outline(preprocess(`void g() {} void f() { ${loop} }`))).text.includes('turns --');
  const plain = (body) => `for (int i = 0; i < 8; i++) { ${body} }`;
  expect(isGuarded(plain('a[i] += float(i);'))).toBe(false);
  const endless = [plain('i = 0;'), plain('g();'), 'for (;;) {}', 'do {} while (a);', plain('').replace('++', '--')];
  expect(endless.filter((loop) => !isGuarded(loop))).toEqual([]);
});

const doubling = (line) => Array.from({ length: 40 }, (_, at) => line(at + 1, at)).join('\n');

test.each([
  [`${MAIN}\n}\nvoid other() {`, 2, /closes nothing/],
  ['\nvec4 main(vec3 p) {\n return vec4(1.0;\n}', 3, /\( is never closed/],
  [`#define OUT }\n${MAIN}\nOUT`, 3, /closes nothing/],
  [`#if 1\n${MAIN}`, 1, /no #endif/],
  [`${MAIN}\n#endif`, 2, /no #if/],
  [`#include "other.glsl"`, 1, /#include names a file/],
  [`${MAIN}\nfloat a; # define level x`, 2, /"#" has no place/],
  [`#define C(a, b) a ## b\n${MAIN} C(/, *)`, 2, /one word/],
  [`${MAIN}\nfloat @a;`, 2, /"@" has no place/],
  [`${MAIN}\nfloat a`, 2, /; is missing/],
  ['vec4 main(vec3 p) {\n discard;\n}', 2, /cannot discard/],
  [`uniform sampler2D a;\n${MAIN}`, 1, /a field/],
  [`uniform float a;\nuniform int a;\n${MAIN}`, 2, /twice/],
  ['void main() {}', 1, /vec4 main\(vec3 p\)/],
  [`${doubling((n, m) => `#define A${n} A${m} A${m}`)}\nA40`, 41, /too much code/],
  [
    `float f0() { return 1.0; }\n${doubling((n, m) => `float f${n}() { return f${m}() + f${m}(); }`)}\nfloat main(vec3 p) { return f40(); }`,
    18,
    /too large/,
  ],
  [`float a = ${'('.repeat(40_000)}`, 1, /nested/],
])('fault %# is laid at its line', (code, line, message) => {
  expect(faultOf(code)).toEqual({ input: 'code', line, message: expect.stringMatching(message) });
});

test.each([
  ['void main() {}', 1, /begins with a comment/],
  ['\n/*{\n "INPUTS": [\n oops ] }*/', 4, /not valid JSON/],
  ['/*{ "INPUTS": [\n{ "NAME": "a", "TYPE": "matrix" }] }*/', 2, /INPUTS.0.TYPE must be one of/],
  ['/*{ "INPUTS": [{ "NAME": "a; }", "TYPE": "float" }] }*/', 1, /name that GLSL can use/],
  ['/*{ "PASSES": [{\n"WIDTH": "alert(1)" }] }*/', 2, /"alert" cannot be worked out/],
  [`/*{ "PASSES": [${'{},'.repeat(33)}] }*/`, 1, /32 entries at most/],
  ['/*{ "IMPORTED": { "sky": { "PATH": ["a", "b"] } } }*/', 1, /six for a cube map/],
])('the ISF header of %j is refused', (code, line, message) => {
  expect(faultOf(code, 'code/isf')).toEqual({ input: 'code', line, message: expect.stringMatching(message) });
});

test('no damage to a shader makes its reader throw', () => {
  const signs = fc.constantFrom(
    ...'{ } ( ) [ ] ; , # / * " = . \n \\ @ struct for #define #if pow( uniform null 1e999'.split(' '),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), signs), { maxLength: 4 });
  for (const type of ['code/glsl', 'code/isf', 'code/expression']) {
    const { inputs, specialise } = catalog.get(type);
    const damage = (code, [at, length, sign]) =>
      code.slice(0, at % code.length) + sign + code.slice((at % code.length) + length);
    fc.assert(
      fc.property(edits, (all) => 'code' in specialise({ code: all.reduce(damage, inputs.code.default) }).inputs),
      { seed: 7, numRuns: 500 },
    );
  }
});

const inputsOf = (code) => catalog.get('code/glsl').specialise({ code }).inputs;

test('a default beyond 0 to 1 is kept, and gets a slider for each part', () => {
  const { rect, tint, plain } = inputsOf(
    `uniform vec4 rect = vec4(-1, -0.5, 2, 1);\nuniform vec3 tint = vec3(4, 2, 1);\nuniform vec4 plain = vec4(1, 0, 0, 1);\n${MAIN}`,
  );
  expect([rect, tint].map((port) => readParam(port, undefined).value)).toEqual([
    [-1, -0.5, 2, 1],
    [4, 2, 1, 1],
  ]);
  expect([rect.numbers, plain.numbers, plain.default]).toEqual([{ slider: [-4, 4] }, undefined, '#ff0000']);
});

test('no slip of one letter on a uniform line hides a knob, unless it is in the name', () => {
  const lines = [
    'uniform float waves = 6.0; // 1..20',
    'uniform vec3 shift = vec3(1.0, 0.5, 0.2);',
    'uniform field source;',
  ];
  const hidden = lines.flatMap((line, at) => {
    const name = /\w+(?= =|;$)/.exec(line.replace(/ = .*/, ' ='));
    const slips = [...line.replace(/ \/\/.*/, '')].flatMap((letter, place) =>
      ['', letter + letter].map((typed) => [place, line.slice(0, place) + typed + line.slice(place + 1)]),
    );
    return slips
      .filter(([place]) => place < name.index || place >= name.index + name[0].length)
      .map(([, typo]) => typo)
      .filter((typo) =>
        ['waves', 'shift', 'source'].some((knob) => !inputsOf([...lines.with(at, typo), MAIN].join('\n'))[knob]),
      );
  });
  expect(hidden).toEqual([]);
});
