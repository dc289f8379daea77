// What the nodes whose header comes from the artist's own text have in common.
import { defineProcess } from '../../core/node/define';
import type { CodeFault, Definition } from '../../core/node/definition';
import { readParam } from '../../core/node/params';
import { output, time, type NumberPort, type Ports, type TextPort } from '../../core/node/ports';
import { specialised } from '../../core/node/specialised';
import { CodeError } from './tokens';

/**
 * The clock wraps after this many seconds, where a 32-bit float still resolves half a millisecond. It is a whole number
 * and, to within a thousandth, a multiple of 2π, so neither `fract(t)` nor `sin(t)` jumps.
 */
export const CLOCK_PERIOD = 7100;

export function clock(): NumberPort {
  return { ...time(), wraps: CLOCK_PERIOD };
}

export function codePort(doc: string, initial: string, code: TextPort['code'] = 'shader'): TextPort {
  return { kind: 'text', doc, rate: 'structural', default: initial, code };
}

export type CodeDefinition = Partial<Definition> & { inputs: Ports };

interface CodeNodeSpec extends Pick<Definition, 'doc' | 'aliases'> {
  sources: Readonly<Record<string, TextPort>>;
  /** Builds the definition from the text of each source port. */
  read(texts: string[], sources: Ports): CodeDefinition;
}

/** Defines a node whose header comes from its code. */
export function defineCodeNode({ sources, read, ...header }: CodeNodeSpec): Definition {
  const base = defineProcess({
    ...header,
    inputs: {},
    outputs: { out: output('field', 'The result.') },
    bodies: { out: () => 'vec4(0.0)' },
  });
  const textsOf = (params: Parameters<NonNullable<Definition['specialise']>>[0]): string[] =>
    Object.entries(sources).map(([name, port]) => readParam(port, params?.[name]).value as string);
  return specialised(
    (params) => {
      const texts = textsOf(params);
      return texts.slice(1).some(Boolean) ? JSON.stringify(texts) : `:${texts[0]}`;
    },
    (_, params) => ({ ...base, ...read(textsOf(params), sources) }),
  );
}

/**
 * Runs `build`, and turns a CodeError into the definition's fault. Faulty text keeps the `inputs` that could be read
 * from it, so that a half-typed edit hides no knob.
 */
export function catchFault(inputs: () => Ports, build: () => Partial<Definition>): CodeDefinition {
  try {
    return { ...build(), inputs: inputs() };
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
    const fault: CodeFault = { input: error.input, line: error.line, message: error.message };
    return { fault, inputs: inputs() };
  }
}

/** The port name for a name in the artist's code: the same name, unless the node or the compiler reserves it. */
export function portName(name: string, taken: Ports): string {
  let port = name.replace(/^[\d_]+|_+$/g, '').replace(/_+/g, '_') || 'input';
  while (port in taken || /^(prototype|of|at|held)$|_(input|depth|result|buffer|picture)$/.test(port)) port += 'Input';
  return port;
}
