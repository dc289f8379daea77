// What a pass runs over: the pixels of a picture, the points of a population, or a mark for each point.
import markCoverGlsl from '../../../shaders/mark-cover.glsl?raw';
import markPlaceGlsl from '../../../shaders/mark-place.glsl?raw';
import type { MarkShape, Size } from '../node/definition';
import { float, vec } from '../node/glsl';
import { VECTORS } from './cost-model';
import type { CorrectionCode } from './output-correction';
import type { Binding } from './plan';

/** All the marks of one scatter may cover this many pixels, so that no size can stall the GPU. */
const MARK_PIXELS = 2 ** 28;
/** In pixels, for a round mark. */
const LARGEST_MARK = 500;

export type Domain = { size: Size } & (
  | {
      kind: 'pixels';
      /** The target is state, which must never hold a NaN. */ guarded: boolean;
      /** Its positions, if not the stage's. */ at?: Binding;
      /** For the screen's pass, and for those that are cut from it. */ correctionCode?: CorrectionCode;
      before?: CorrectionCode;
      /** The kernel brings its own vertex stage. */ placed?: boolean;
    }
  | { kind: 'points' }
  | {
      kind: 'marks';
      shape: MarkShape;
      count: number;
      solid?: boolean;
      /** The device's largest point. */ pointSize: number;
    }
);

/** The parts of a program that no node writes. One text holds both stages, so a driver's line numbers fit either. */
export interface ShaderTemplate {
  /** Before the libraries. It ends inside the vertex stage. */
  opening: string;
  /** If the nodes run for each pixel: the end of the vertex stage, whose `main` begins with these statements. */
  handOver?(statements: readonly string[]): string;
  /** After the libraries. */
  declarations: string;
  /** Statements of `main` that give `p`, and in a population `index` and `point`. */
  first: string[];
  last(result: string): string[];
  closing: string;
}

export type MarksDomain = Extract<Domain, { kind: 'marks' }>;

function hasTail(shape: MarkShape): boolean {
  return shape === 'streak' || shape === 'dart';
}

function largestOf({ shape, count }: MarksDomain): number {
  return Math.min(LARGEST_MARK * (hasTail(shape) ? 8 : 1), Math.sqrt(MARK_PIXELS / count));
}

/** A mark that has a direction is drawn as a triangle, and so is one that may outgrow the device's points. */
export function isTriangle(marks: MarksDomain): boolean {
  return hasTail(marks.shape) || largestOf(marks) + 1 > marks.pointSize;
}

export function preamble([width, height]: Size, domain: Domain): string {
  const rows =
    domain.kind === 'pixels' && domain.correctionCode
      ? Math.min(domain.size[1], (domain.size[0] * height) / width)
      : height;
  return [
    ...['float', 'int', 'sampler2D', 'usampler2D', 'sampler2DArray'].map((type) => `precision highp ${type};`),
    '',
    '// The top right corner of the stage, and the side of one of its pixels, in field units.',
    `const vec2 STAGE = ${vec([width / height, 1])};`,
    `const float PIXEL = ${float(2 / rows)};`,
  ].join('\n');
}

/** Each pixel's `p` is its own place on the stage. */
export function isGrid(domain: Domain): boolean {
  return domain.kind === 'pixels' && !domain.at && !domain.placed && !domain.correctionCode?.first;
}

/** The vertex stage only covers the target, so it has time for other work. */
export function coversTarget(domain: Domain): boolean {
  return domain.kind === 'points' || (domain.kind === 'pixels' && !domain.placed);
}

/**
 * `subject` is the point at `index` that the kernel works from. `handed` declares what the vertex stage works out,
 * as a type and a name.
 */
export function templateOf(
  domain: Domain,
  bindings: readonly Binding[],
  { subject, handed }: { subject: string; handed: readonly string[] },
): ShaderTemplate {
  const begin = [`Point point = ${subject};`, 'vec3 p = point.position;'];
  if (domain.kind === 'marks') {
    const largest = largestOf(domain);
    const triangle = isTriangle(domain);
    const constants = [`const vec2 TARGET = ${vec(domain.size)};`, `const float LARGEST_MARK = ${float(largest)};`];
    const flags = [
      domain.shape.toUpperCase(),
      ...(domain.solid ? ['SOLID'] : []),
      ...(triangle ? ['AS_TRIANGLE'] : []),
      'AT_POINTS',
    ];
    return {
      opening: [...flags.map((flag) => `#define ${flag}`), ...constants, '#ifdef VERTEX'].join('\n'),
      declarations: [markPlaceGlsl, ...bindings.map(uniformOf)].join('\n'),
      first: [`int index = gl_VertexID${triangle ? ' / 3' : ''};`, ...begin],
      last: (result) => [`placeMark(${result}, p.z, point.life > 0.0);`],
      closing: `#else\n${markCoverGlsl}#endif`,
    };
  }

  const placed = domain.kind === 'pixels' && domain.placed;
  const early = placed ? bindings : handed.length > 0 ? bindings.filter(({ type }) => VECTORS[type] > 0) : [];
  const opening = ['#ifdef VERTEX', ...early.map(uniformOf), ...handed.map((it) => `flat out ${it};`)].join('\n');
  const handOver: ShaderTemplate['handOver'] = (statements) => (placed ? '#else' : `${coverStage(statements)}\n#else`);
  const uniforms = [...handed.map((it) => `flat in ${it};`), ...bindings.map(uniformOf)];
  if (domain.kind === 'points') {
    const outputs = ['place', 'motion', 'look'].map((name, at) => `layout(location = ${at}) out uvec4 ${name}Out;`);
    return {
      opening: `#define AT_POINTS\n${opening}`,
      handOver,
      declarations: [...uniforms, ...outputs].join('\n'),
      first: [`int index = int(gl_FragCoord.y) * ${domain.size[0]} + int(gl_FragCoord.x);`, ...begin],
      last: (result) => [`packPoint(${result}, placeOut, motionOut, lookOut);`],
      closing: '#endif',
    };
  }
  const onStage = `vec3((gl_FragCoord.xy * ${vec(domain.size.map((side) => 2 / side))} - 1.0) * STAGE, 0.0)`;
  return {
    opening: domain.at ? `#define AT_POINTS\n${opening}` : opening,
    handOver,
    declarations: [...uniforms, 'out vec4 result;', domain.correctionCode?.library ?? ''].join('\n'),
    first: domain.correctionCode?.first ?? [
      `vec3 p = ${domain.at ? `texelFetch(${domain.at.uniform}, ivec2(gl_FragCoord.xy), 0).xyz` : onStage};`,
    ],
    last: domain.correctionCode?.last ?? ((result) => [`result = ${domain.guarded ? `finite(${result})` : result};`]),
    closing: '#endif',
  };
}

/** One triangle covers the target, with no diagonal along which pixels would be shaded twice. */
function coverStage(statements: readonly string[]): string {
  return [
    'void main() {',
    ...statements.map((statement) => `  ${statement}`),

    '  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);',
    '}',
  ].join('\n');
}

function uniformOf({ type, uniform }: Binding): string {
  return type === 'points' ? `uniform usampler2D ${uniform}[3];` : `uniform ${type} ${uniform};`;
}
