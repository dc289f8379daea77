// A term is one GLSL body of one node. Writing it out is also how we learn what it reads.
import type {
  Body,
  BufferGlsl,
  BufferSpec,
  Declaration,
  Once,
  PictureGlsl,
  Size,
  UniformType,
} from '../node/definition';
import { float, vec } from '../node/glsl';
import type { Port, Range } from '../node/ports';
import type { GpuKind } from '../node/values';
import type { Binding, CheckedNode, GlslType } from './plan';

/** An input that arrives as an argument of the term's function, worked out from a field at the same position. */
interface Argument {
  input: string;
  name: string;
  type: GlslType;
  /** Its value, given the name of the local that holds the wired field. */
  from(local: string): string;
}

/** A body, and what it gives: a colour, a `Point` by its index, a changed `Point`, or a `Mark`. */
export interface BodyCode {
  body: Body;
  sort: GpuKind | 'mark';
  /** Where a kernel's `point` comes from. */
  over?: string;
}

/** An expression that has the same value everywhere. The statements know it by its name. */
export interface Invariant {
  name: string;
  type: UniformType;
  glsl: string;
}

export interface WrittenBody {
  invariants: Invariant[];
  statements: string;
  declarations: Declaration[];
  /** The `Point` at `index` that a kernel works from. */
  subject: string;
  uniforms: Binding[];
  here: Argument[];
  /** Inputs that the body calls for another position or point, once for each place where it does. */
  elsewhere: string[];
}

export interface GlslNames {
  /** What begins every name that belongs to the node. */
  prefix: string;
  /** The same for this one body of it. */
  body: string;
  /** The function that evaluates whatever is wired to an input. */
  sampler(input: string): string;
  /** The size of the pass, if the body runs only at the middles of its pixels. */
  pixels?: Size;
}

export interface Term extends BodyCode {
  node: CheckedNode;
  /** The output that it computes, or the buffer that it writes. */
  name: string;
  buffers: Readonly<Record<string, BufferSpec>>;
  uniforms: readonly Binding[];
  /** It is the sum of these, which can each be a pass of their own. */
  parts?: readonly Term[];
  /** What it reads at its own position, by input. */
  here: ReadonlyMap<string, Term>;
  /** What it reads at other positions, once for each place where it does. */
  elsewhere: readonly (readonly [input: string, term: Term])[];
}

const TYPES: Partial<Record<Port['kind'], UniformType>> = {
  number: 'float',
  boolean: 'bool',
  vector: 'vec3',
  colour: 'vec4',
  field: 'vec4',
};

export function bufferKey({ identity }: Pick<CheckedNode, 'identity'>, name: string): string {
  return `${identity}.${name}`;
}

export function splitBufferKey(key: string): { identity: string; name: string } {
  const dot = key.indexOf('.');
  return { identity: key.slice(0, dot), name: key.slice(dot + 1) };
}

/** Runs a body with generated names. Only what the body touches is declared. */
export function writeBody(
  node: CheckedNode,
  { body, over }: BodyCode,
  buffers: Term['buffers'],
  names: GlslNames,
): WrittenBody {
  const { definition, wires, values, depths } = node;
  const uniforms = new Map<string, Binding>();
  const here = new Map<string, Argument>();
  const elsewhere: string[] = [];
  const declarations: Declaration[] = [];

  const declare = (type: GlslType, source: Binding['source'], name: string, word = `${name}_${source}`): string => {
    const uniform = `${names.prefix}_${word}`;
    uniforms.set(uniform, { uniform, type, node: node.id, source, name });
    return uniform;
  };

  const valueHere = (input: string, port: Port, type: UniformType): string => {
    if (wires.get(input)?.kind !== 'field') return declare(type, 'input', input, input);
    const name = `${names.prefix}_${input}`;
    if (port.kind !== 'number' && port.kind !== 'vector') {
      here.set(input, { input, name, type, from: (local) => local });
      return name;
    }
    const added = input in depths ? `${declare(type, 'input', input)} + ${declare('float', 'depth', input)} * ` : '';
    const from = (local: string): string =>
      bounded(added + (type === 'float' ? `level(${local})` : `${local}.xyz`), port);
    here.set(input, { input, name, type, from });
    return name;
  };

  const call = (input: string, at: string): string => {
    elsewhere.push(input);
    return `${names.sampler(input)}(${at})`;
  };

  const input = (name: string, port: Port): unknown => {
    if (port.rate === 'structural') return values[name];
    if (port.kind === 'points') {
      const pointCount = wires.get(name)?.pointCount;
      return Object.assign(
        (index: string) => (pointCount ? call(name, index) : 'nobody()'),
        pointCount ?? { count: 0, weight: 0 },
      );
    }
    if (port.kind === 'rule') return (point: string) => (wires.has(name) ? call(name, `index, ${point}`) : point);
    const type = TYPES[port.kind];
    if (!type) throw new Error(`${name} exists on the CPU only, so GLSL cannot read it.`);
    if (port.kind === 'field') {
      return (position: string): string =>
        position === 'p' || wires.get(name)?.kind !== 'field' ? valueHere(name, port, type) : call(name, position);
    }
    const value = valueHere(name, port, type);
    return port.kind === 'number' && port.period ? `(${value} + ${declare('float', 'motion', name)})` : value;
  };

  const buffer = (name: string, { size, layers, edge, points }: BufferSpec): BufferGlsl => {
    const type = points ? 'points' : layers ? 'sampler2DArray' : 'sampler2D';
    const texture = (): string => declare(type, 'buffer', bufferKey(node, name), `${name}_buffer`);
    const read = edge === 'transparent' ? 'readInside' : 'read';
    const sample = (at: string, layer = '0.0'): string =>
      points
        ? `readPoint(${[0, 1, 2].map((part) => `${texture()}[${part}]`).join(', ')}, ${Math.log2(size[0])}, ${at})`
        : at === 'p' && !layers && String(size) === String(names.pixels)
          ? `texelFetch(${texture()}, ivec2(gl_FragCoord.xy), 0)`
          : `${read}(${texture()}, stageUv(${at})${layers ? `, ${layer}` : ''})`;
    const texel = (at: string): string =>
      `readTexel(${texture()}, ivec2(${size.map((side) => side - 1).join(', ')}), ${at})`;
    const glsl = Object.assign(sample, { size, texel, pixel: `(2.0 * STAGE / ${vec(size)})` });
    return Object.defineProperty(glsl, 'sampler', { get: texture }) as BufferGlsl;
  };

  const picture = (name: string): PictureGlsl => {
    const texture = (): string => declare('sampler2D', 'picture', name);
    const sample = (uv: string): string => `readPicture(${texture()}, ${uv})`;
    return Object.defineProperty(sample, 'aspect', { get: () => `aspectOf(${texture()})` }) as PictureGlsl;
  };

  const inputs = lazily(definition.inputs, input);
  for (const [name, port] of Object.entries(definition.inputs)) {
    if (port.kind !== 'number' || port.unit !== '°') continue;
    const get = (): string =>
      wires.get(name)?.kind === 'field' ? `turnOf(${inputs[name]})` : declare('vec2', 'turn', name);
    Object.defineProperty(inputs, `${name}Turn`, { get });
  }

  const invariants: Invariant[] = [];
  const once: Once = (type, glsl) => {
    const varying = new Set(['p', ...[...here.values()].map(({ name }) => name), ...elsewhere.map(names.sampler)]);
    if (wordsOf(glsl).some((word) => varying.has(word))) return `(${glsl})`;
    const name = `${names.body}_once${invariants.length + 1}`;
    invariants.push({ name, type, glsl: glsl.replaceAll(/\s+/g, ' ') });
    return name;
  };

  const own = lazily(buffers, buffer);
  const code = body(inputs, {
    once,
    buffers: own,
    pictures: Object.fromEntries(definition.pictures.map((name) => [name, picture(name)])),
    uniforms: lazily(definition.uniforms, (name, type) => declare(type, 'result', name)),
    prefix: names.prefix,
    declare: (declaration) => void declarations.push(declaration),
  });
  const statements = /\breturn\b/.test(code) ? code : `return ${code.trim()};`;
  const subjects = over && (over in buffers ? own[over] : (inputs[over] as (index: string) => string));
  const subject = subjects ? subjects('index') : 'nobody()';
  return {
    statements,
    declarations,
    invariants,
    subject,
    uniforms: [...uniforms.values()],
    here: [...here.values()],
    elsewhere,
  };
}

export function wordsOf(glsl: string): string[] {
  return glsl.split(/\W+/);
}

function lazily<From, To>(
  entries: Readonly<Record<string, From>>,
  make: (name: string, from: From) => To,
): Record<string, To> {
  const made = {};
  for (const [name, from] of Object.entries(entries))
    Object.defineProperty(made, name, { get: () => make(name, from) });
  return made;
}

/** Holds a wired field to the input's hard range. */
function bounded(value: string, { min, max, integer }: Range): string {
  const whole = integer ? `floor(${value} + 0.5)` : value;
  const above = min === undefined ? whole : `max(${whole}, ${float(min)})`;
  return max === undefined ? above : `min(${above}, ${float(max)})`;
}
