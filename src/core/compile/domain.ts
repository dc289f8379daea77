// What a pass runs over: the pixels of a picture, the points of a population, or a mark for each point.
import markCoverGlsl from '../../../shaders/mark-cover.glsl?raw';
import markPlaceGlsl from '../../../shaders/mark-place.glsl?raw';
import markQuadGlsl from '../../../shaders/mark-quad.glsl?raw';
import markGlsl from '../../../shaders/mark.glsl?raw';
import type { MarkShape, Size } from '../node/definition';
import { float, vec } from '../node/glsl';
import { VECTORS } from './cost-model';
import type { CorrectionCode } from './output-correction';
import type { Binding } from './plan';

/** All the marks of one scatter may cover this many pixels, so that no size can stall the GPU. */
const MAX_SCATTER_PIXELS = 2 ** 28;
/** The width of the largest round mark, in pixels. */
const LARGEST_MARK = 500;

/** Under half an 8-bit step either way, so that a colour which 8 bits can hold stays exact, even from half floats. */
export const DITHER = 'result.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.85 / 255.0);';

export type Domain = { size: Size } & (
  | {
      kind: 'pixels';
      /** The target is state, which must never hold a NaN. */
      guardsNaN: boolean;
      /** A texture that gives each pixel's position, in place of its position on the stage. */
      positions?: Binding;
      /** See `PixelKernel.isOnStage`. */
      isOnStage?: boolean;
      /** The positions run smoothly from pixel to pixel, and are missing where nothing is to be shown. */
      isPicture?: boolean;
      /** Set for the screen's pass, and for those that are cut from it. */
      correctionCode?: CorrectionCode;
      /** The target is the screen itself, whose 8 bits would show a slow gradient as bands. */
      dithers?: boolean;
      /** The `correctionCode` to give to passes that are cut from this one. */
      cutCorrectionCode?: CorrectionCode;
      /** The kernel brings its own vertex stage. */
      hasVertexStage?: boolean;
      /** The pass stores a second result as state, in its own target. The first result then goes to the screen. */
      alsoStores?: boolean;
    }
  | { kind: 'points' }
  | {
      kind: 'marks';
      shape: MarkShape;
      count: number;
      solid?: boolean;
      /** The width of the device's largest point, in pixels. */
      pointSize: number;
      /** The texture that `picture` marks show. */
      picture?: Binding;
      /** Each point makes a second dot, which goes to a second target. */
      hasTwoDots?: boolean;
    }
);

/** The parts of a program that no node writes. One text holds both stages, so a driver's line numbers fit either. */
interface ShaderTemplate {
  /** Comes before the libraries, and ends inside the vertex stage. */
  opening: string;
  /**
   * Present if the nodes run in the fragment stage. Returns the rest of the vertex stage, whose `main` begins with
   * these statements.
   */
  endVertexStage?(statements: readonly string[]): string;
  /** Comes after the libraries. */
  declarations: string;
  /** The first statements of `main`, which define `p`, and in a population `index` and `point`. */
  prologue: string[];
  /** `second` is the second result of a pass that has two targets. */
  epilogue(result: string, second?: string): string[];
  closing: string;
}

export type MarksDomain = Extract<Domain, { kind: 'marks' }>;

function hasTail(shape: MarkShape): boolean {
  return shape === 'streak' || shape === 'dart' || shape === 'rectangle';
}

function largestMarkOf({ shape, count }: MarksDomain): number {
  if (shape === 'pixel') return 1;
  return Math.min(LARGEST_MARK * (hasTail(shape) ? 8 : 1), Math.sqrt(MAX_SCATTER_PIXELS / count));
}

/** A mark that has a direction is drawn as a triangle, and so is one that may outgrow the device's points. */
export function verticesPerMark(marks: MarksDomain): 1 | 3 | 6 {
  if (marks.shape === 'picture' || marks.shape === 'band') return 6;
  return hasTail(marks.shape) || largestMarkOf(marks) + 1 > marks.pointSize ? 3 : 1;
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

/** Returns whether each pixel's `p` is simply its own position on the stage. */
export function isGrid(domain: Domain): boolean {
  return domain.kind === 'pixels' && !domain.positions && !domain.hasVertexStage && !domain.correctionCode?.prologue;
}

/** Returns whether the vertex stage does nothing but cover the target, so that work can be hoisted into it. */
export function coversTarget(domain: Domain): boolean {
  return domain.kind === 'points' || (domain.kind === 'pixels' && !domain.hasVertexStage);
}

/**
 * `sourcePoint` is the GLSL for the point at `index` that the kernel starts from. `varyings` lists what the vertex
 * stage computes for the fragment stage, each as a type and a name.
 */
export function templateOf(
  domain: Domain,
  bindings: readonly Binding[],
  { sourcePoint, varyings }: { sourcePoint: string; varyings: readonly string[] },
): ShaderTemplate {
  const pointLocals = [`Point point = ${sourcePoint};`, 'vec3 p = point.position;'];
  if (domain.kind === 'marks') {
    const largest = largestMarkOf(domain);
    const vertices = verticesPerMark(domain);
    const isQuad = vertices === 6;
    const constants = [`const vec2 TARGET = ${vec(domain.size)};`, `const float LARGEST_MARK = ${float(largest)};`];
    const flags = [
      domain.shape === 'pixel' ? 'ONE_PIXEL' : domain.shape.toUpperCase(),
      // A rectangle is a streak whose ends are square even when it is solid.
      ...(domain.shape === 'rectangle' ? ['STREAK'] : []),
      ...(domain.solid ? ['SOLID'] : []),
      ...(vertices === 3 ? ['AS_TRIANGLE'] : []),
      ...(domain.hasTwoDots ? ['TWO_DOTS'] : []),
      'AT_POINTS',
    ];
    return {
      opening: [...flags.map((flag) => `#define ${flag}`), ...constants, '#ifdef VERTEX'].join('\n'),
      declarations: [markGlsl, isQuad ? markQuadGlsl : markPlaceGlsl, ...bindings.map(declareUniform)].join('\n'),
      prologue: [`int index = gl_VertexID${vertices > 1 ? ` / ${vertices}` : ''};`, ...pointLocals],
      epilogue: (result, second) => [
        `placeMark(${result}, p.z, point.life > 0.0);`,
        ...(second ? [`placeSecondDot(${second});`] : []),
      ],
      closing: `#else\n${isQuad ? markQuadGlsl : markCoverGlsl}#endif`,
    };
  }

  const ownsVertexStage = domain.kind === 'pixels' && domain.hasVertexStage;
  const vertexBindings = ownsVertexStage
    ? bindings
    : varyings.length > 0
      ? bindings.filter(({ type, source }) => VECTORS[type] > 0 || source === 'picture')
      : [];
  const opening = [
    '#ifdef VERTEX',
    ...vertexBindings.map(declareUniform),
    ...varyings.map((varying) => `flat out ${varying};`),
  ].join('\n');
  const endVertexStage: ShaderTemplate['endVertexStage'] = (statements) =>
    ownsVertexStage ? '#else' : `${coveringVertexMain(statements)}\n#else`;
  const uniforms = [...varyings.map((varying) => `flat in ${varying};`), ...bindings.map(declareUniform)];
  if (domain.kind === 'points') {
    const parts = ['place', 'motion', 'look'].map((name, at) => `layout(location = ${at}) out uvec4 ${name}Out;`);
    return {
      opening: `#define AT_POINTS\n${opening}`,
      endVertexStage,
      declarations: [...uniforms, ...parts].join('\n'),
      prologue: [`int index = int(gl_FragCoord.y) * ${domain.size[0]} + int(gl_FragCoord.x);`, ...pointLocals],
      epilogue: (result) => [`packPoint(${result}, placeOut, motionOut, lookOut);`],
      closing: '#endif',
    };
  }
  const { positions, isPicture, alsoStores } = domain;
  const outputs = alsoStores
    ? ['layout(location = 0) out vec4 stored;', 'layout(location = 1) out vec4 result;']
    : ['out vec4 result;'];
  const position = `texelFetch(${positions?.uniform}, ivec2(gl_FragCoord.xy), 0)`;
  const onStage = `vec3((gl_FragCoord.xy * ${vec(domain.size.map((side) => 2 / side))} - 1.0) * STAGE, 0.0)`;
  return {
    opening: [
      ...(positions && !domain.isOnStage ? ['#define AT_POINTS'] : []),
      ...(positions && isPicture ? ['#define IN_PICTURE'] : []),
      opening,
    ].join('\n'),
    endVertexStage,
    declarations: [...uniforms, ...outputs, domain.correctionCode?.library ?? ''].join('\n'),
    prologue:
      domain.correctionCode?.prologue ??
      (positions && isPicture
        ? [`vec4 place = ${position};`, 'if (place.w == 0.0) { result = vec4(0.0); return; }', 'vec3 p = place.xyz;']
        : [`vec3 p = ${positions ? `${position}.xyz` : onStage};`]),
    epilogue: (result, second) => [
      ...(second ? [`stored = ${second};`] : []),
      ...(domain.correctionCode?.epilogue(result) ?? [`result = ${domain.guardsNaN ? `finite(${result})` : result};`]),
      ...(domain.dithers ? [DITHER] : []),
    ],
    closing: '#endif',
  };
}

/** One triangle covers the target, with no diagonal along which pixels would be shaded twice. */
function coveringVertexMain(statements: readonly string[]): string {
  return [
    'void main() {',
    ...statements.map((statement) => `  ${statement}`),

    '  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);',
    '}',
  ].join('\n');
}

function declareUniform({ type, uniform }: Binding): string {
  if (type === 'points') return `uniform usampler2D ${uniform}[3];`;
  return `uniform ${type === 'depthBuffer' ? 'sampler2D' : type} ${uniform};`;
}
