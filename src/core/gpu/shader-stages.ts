// Makes the vertex and fragment shaders from a pass's source, which holds both.
import { VECTORS } from '../compile/cost-model';
import type { GlslType, Binding } from '../compile/plan';
import type { ProgramSpec } from '../runtime/gpu';

/**
 * A renderer on the CPU checks the bounds of every uniform that a pixel reads, which can cost more than the arithmetic.
 * So up to `relayVectors` vectors of varyings carry uniforms from the vertex stage instead.
 */
export function stagesOf(spec: ProgramSpec, relayVectors: number): { vertexShader: string; fragmentShader: string } {
  const { source } = spec;
  const relayed = relayedUniforms(spec, relayVectors);
  // three prepends lines of its own, so `#line` makes a driver's errors count from the start of our source.
  if (relayed.length === 0)
    return { vertexShader: `#define VERTEX\n#line 1\n${source}`, fragmentShader: `#line 1\n${source}` };

  const declarations = new Map(relayed.map((binding) => [`uniform ${binding.type} ${binding.uniform};`, binding]));
  const redeclared = (write: (binding: Binding) => string): string =>
    source.replace(/^uniform .*;$/gm, (line) =>
      declarations.has(line) ? write(declarations.get(line) as Binding) : line,
    );
  const vertex = [
    '#define VERTEX',
    ...relayed.map(
      ({ type, uniform }) =>
        `uniform ${type === 'bool' ? '' : 'highp '}${type} ${uniform}; flat out highp ${carrierOf(type)} ${uniform}_flat;`,
    ),
    '#define main sourceMain',
    '#line 1',
    redeclared(() => ''),
    '#undef main',
    `void main() { sourceMain(); ${relayed.map(({ type, uniform }) => `${uniform}_flat = ${carrierOf(type)}(${uniform});`).join(' ')} }`,
  ];
  const fragment = [
    ...relayed.map(
      ({ type, uniform }) => `#define ${uniform} ${type === 'bool' ? `bool(${uniform}_flat)` : `${uniform}_flat`}`,
    ),
    '#line 1',
    redeclared(({ type, uniform }) => `flat in ${carrierOf(type)} ${uniform}_flat;`),
  ];
  return { vertexShader: vertex.join('\n'), fragmentShader: fragment.join('\n') };
}

/** A varying cannot be a `bool`. */
function carrierOf(type: GlslType): GlslType {
  return type === 'bool' ? 'float' : type;
}

/** A scatter does its work in the vertex stage, and gains nothing. */
function relayedUniforms({ source, bindings, drawing }: ProgramSpec, relayVectors: number): Binding[] {
  if (drawing.kind !== 'fill') return [];
  let room = relayVectors;
  for (const [, type] of source.matchAll(/^flat out (\w+) /gm)) room -= VECTORS[type as GlslType];
  return bindings.filter(({ type }) => VECTORS[type] > 0 && (room -= VECTORS[type]) >= 0);
}
