// A term is one GLSL body of one node. Running the body gives its text, and also reveals which inputs it reads.
import type {
  Body,
  BufferGlsl,
  BufferSpec,
  Declaration,
  Once,
  PictureGlsl,
  Size,
  UniformType,
  InputQueries,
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
  /** Returns the argument's GLSL, given the name of the local that holds the wired field. */
  from(local: string): string;
}

/** A body, and the sort of thing that it returns: a colour, a `Point` by its index, a changed `Point`, or a `Mark`. */
export interface BodyCode {
  body: Body;
  sort: GpuKind | 'mark';
  /** The points input or buffer from which a kernel's `point` comes. */
  over?: string;
}

/** An expression that has the same value at every position. The statements refer to it by `name`. */
export interface Invariant {
  name: string;
  type: UniformType;
  glsl: string;
}

export interface WrittenBody {
  invariants: Invariant[];
  statements: string;
  declarations: Declaration[];
  /** The GLSL for the `Point` at `index` that a kernel starts from. */
  sourcePoint: string;
  uniforms: Binding[];
  here: Argument[];
  /** The inputs that the body samples at another position or point, once for each call. */
  elsewhere: string[];
}

interface GlslNames {
  /** The prefix of every name that belongs to the node. */
  prefix: string;
  /** The prefix of every name that belongs to this one body. */
  body: string;
  /** Returns the name of the function that evaluates whatever is wired to an input. */
  sampler(input: string): string;
  /** The size of the pass, if the body runs only at the centres of its pixels. */
  pixels?: Size;
}

export interface Term extends BodyCode {
  node: CheckedNode;
  /** The output that it computes, or the buffer that it writes. */
  name: string;
  buffers: Readonly<Record<string, BufferSpec>>;
  uniforms: readonly Binding[];
  /** Present if the term is a sum: its addends, each of which can be a pass of its own. */
  parts?: readonly Term[];
  /** What takes its place where it is read at a kernel's own positions. See `Definition.atPositions`. */
  atPositions?: Term;
  /** The terms that it reads at its own position, by input. */
  here: ReadonlyMap<string, Term>;
  /** The terms that it reads at other positions, once for each call. */
  elsewhere: readonly (readonly [input: string, term: Term])[];
}

const UNIFORM_TYPES: Partial<Record<Port['kind'], UniformType>> = {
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

  const declare = (type: GlslType, source: Binding['source'], name: string, suffix = `${name}_${source}`): string => {
    const uniform = `${names.prefix}_${suffix}`;
    uniforms.set(uniform, { uniform, type, node: node.id, source, name });
    return uniform;
  };

  /** Returns a function that turns the colour of a wired field into the input's value. */
  const converter = (input: string, port: Port, type: UniformType): Argument['from'] => {
    if (port.kind !== 'number' && port.kind !== 'vector') return (colour) => colour;
    const basePlusDepth =
      input in depths ? `${declare(type, 'input', input)} + ${declare('float', 'depth', input)} * ` : '';
    return (colour) => clampToRange(basePlusDepth + (type === 'float' ? `level(${colour})` : `${colour}.xyz`), port);
  };

  const valueHere = (input: string, port: Port, type: UniformType): string => {
    if (wires.get(input)?.kind !== 'field') return declare(type, 'input', input, input);
    const name = `${names.prefix}_${input}`;

    here.set(input, { input, name, type, from: converter(input, port, type) });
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
    const type = UNIFORM_TYPES[port.kind];
    if (!type) throw new Error(`${name} exists on the CPU only, so GLSL cannot read it.`);
    if (port.kind === 'field') {
      return (position: string): string => {
        if (position === 'p' || wires.get(name)?.kind !== 'field') return valueHere(name, port, type);
        const stretch = name === 'source' && wires.get(name)?.isDistance && definition.stretch?.(inputs, queries);
        return stretch && stretch !== '1.0'
          ? `vec4(vec3(0.5 + (${call(name, position)}.r - 0.5) / max(${stretch}, 1e-6)), 1.0)`
          : call(name, position);
      };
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
    const depth = (at: string): string =>
      `read(${declare('depthBuffer', 'buffer', bufferKey(node, name), `${name}_depths`)}, stageUv(${at})).r`;
    const glsl = Object.assign(sample, { size, texel, depth, pixel: `(2.0 * STAGE / ${vec(size)})` });
    return Object.defineProperty(glsl, 'sampler', { get: texture }) as BufferGlsl;
  };

  const picture = (name: string): PictureGlsl => {
    const texture = (): string => declare('sampler2D', 'picture', name);
    const size = (): string => once('vec2', `vec2(textureSize(${texture()}, 0))`);
    const sample = (uv: string): string => `readPicture(${texture()}, ${size()}, ${uv})`;
    return Object.defineProperties(sample, {
      aspect: {
        get: () => once('float', `float(textureSize(${texture()}, 0).x) / float(textureSize(${texture()}, 0).y)`),
      },
      sampler: { get: texture },
    }) as PictureGlsl;
  };

  const inputs = lazyRecord(definition.inputs, input);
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
    const invariant = { name: `${names.body}_once${invariants.length + 1}`, type, glsl: glsl.replaceAll(/\s+/g, ' ') };
    const earlier = invariants.find((other) => other.type === type && other.glsl === invariant.glsl);
    if (!earlier) invariants.push(invariant);
    return (earlier ?? invariant).name;
  };

  const queries: InputQueries = {
    once,
    valueAt: (name, position) => {
      const port = definition.inputs[name] as Port;
      const type = UNIFORM_TYPES[port.kind] as UniformType;
      return wires.get(name)?.kind === 'field'
        ? `(${converter(name, port, type)(call(name, position))})`
        : valueHere(name, port, type);
    },
    steepening: (levers) => {
      const wired = Object.entries(levers).filter(([name]) => wires.get(name)?.kind === 'field');
      const parts = wired.map(([name, lever]) => `${declare('float', 'slope', name)} * ${lever}`);
      return parts.length > 0 ? `(1.0 + ${parts.join(' + ')})` : '1.0';
    },
    phaseAcross: () => (node.loop ? declare('float', 'motionAcross', 'phase') : '0.0'),
  };

  const bufferGlsl = lazyRecord(buffers, buffer);
  const code = body(inputs, {
    ...queries,
    buffers: bufferGlsl,
    pictures: Object.fromEntries(definition.pictures.map((name) => [name, picture(name)])),
    uniforms: lazyRecord(definition.uniforms, (name, type) => declare(type, 'result', name)),
    sum: (name) => {
      const local = `${names.prefix}_${name}`;
      here.set(name, { input: name, name: local, type: 'vec4', from: (colour) => colour });
      return local;
    },
    prefix: names.prefix,
    declare: (declaration) => void declarations.push(declaration),
  });
  const statements = /\breturn\b/.test(code) ? code : `return ${code.trim()};`;
  const pointAt = over && (over in buffers ? bufferGlsl[over] : (inputs[over] as (index: string) => string));
  const sourcePoint = pointAt ? pointAt('index') : 'nobody()';
  return {
    statements,
    declarations,
    invariants,
    sourcePoint,
    uniforms: [...uniforms.values()],
    here: [...here.values()],
    elsewhere,
  };
}

export function wordsOf(glsl: string): string[] {
  return glsl.split(/\W+/);
}

function lazyRecord<From, To>(
  entries: Readonly<Record<string, From>>,
  make: (name: string, from: From) => To,
): Record<string, To> {
  const record = {};
  for (const [name, from] of Object.entries(entries))
    Object.defineProperty(record, name, { get: () => make(name, from) });
  return record;
}

/** Returns GLSL that clamps a wired field to the input's hard range. */
function clampToRange(value: string, { min, max, integer }: Range): string {
  const rounded = integer ? `floor(${value} + 0.5)` : value;
  const atLeastMin = min === undefined ? rounded : `max(${rounded}, ${float(min)})`;
  return max === undefined ? atLeastMin : `min(${atLeastMin}, ${float(max)})`;
}
