// The text of an ISF or Shadertoy shader as a node: its ports, and then its passes and its life on the CPU.
import { edges, resolution } from '../../../core/node/flat';
import { asset, reset, type Port, type Ports } from '../../../core/node/ports';
import { attempt, clock, portName, type CodeDefinition } from '../define';
import { GLSL_TYPES, hasHeader, readHeader } from './header';
import type { IsfShader } from './parsed';
import { passesOf } from './passes';
import { portOf } from './ports';
import { processOf } from './process';
import { SHADERTOY_GLOBALS, isShadertoy, shadertoyHeader } from './shadertoy';
import { readStage } from './stage';

const BUILT_IN = Object.entries({
  TIME: 'float',
  TIMEDELTA: 'float',
  DATE: 'vec4',
  FRAMEINDEX: 'int',
  PASSINDEX: 'int',
  RENDERSIZE: 'vec2',
  isf_FragNormCoord: 'vec2',
});
const PLAIN_VERTEX = 'void main() { isf_vertShaderInit(); }';

/** Whether the text is written for another host, rather than as a field. */
export function isHosted(code: string): boolean {
  return hasHeader(code) || isShadertoy(code);
}

export function readShader(code: string, vertexCode: string, sources: Ports): CodeDefinition {
  const toy = !hasHeader(code) && isShadertoy(code);
  const own: Record<string, Port> = { time: clock(), resolution: resolution(), edges: edges(), ...sources };
  const declared: Record<string, Port> = {};
  const inputs = (): Ports => ({ ...declared, ...own });
  let doc = '';
  const writing = attempt(inputs, () => {
    const header = toy ? shadertoyHeader(code) : readHeader(code);
    doc = header.doc;
    const sized = new Set(header.passes.flatMap(({ size }) => size.flat().map(({ text }) => text)));
    const sizing = header.inputs.filter(({ NAME }) => sized.has(NAME));
    // A vertex stage reads no field, and a pass that may discard is drawn through one.
    const hasVertex = vertexCode.trim() !== '' || /\bdiscard\s*;/.test(code);
    const ports = new Map<string, string>();
    const add = (name: string, port: Port): void => {
      const free = portName(name, { ...inputs(), reset: port, vertex: port });
      declared[free] = port;
      ports.set(name, free);
    };
    for (const input of header.inputs) add(input.NAME, portOf(input, !hasVertex && !sizing.includes(input)));
    for (const { NAME, PATH } of header.imported)
      add(NAME, { ...asset(`The image that it imports as ${NAME}.`, 'image'), title: fileName(PATH).slice(0, 60) });
    if (header.passes.some(({ persistent }) => persistent)) declared.reset = reset('Empties its persistent buffers.');

    const hosted = new Map([
      ...BUILT_IN,
      ...header.inputs.map(({ NAME, TYPE }) => [NAME, GLSL_TYPES[TYPE] ?? ''] as const),
    ]);
    for (const name of [...header.imported.map(({ NAME }) => NAME), ...header.passes.map(({ target = '' }) => target)])
      hosted.set(name, '');
    if (toy) for (const [name, [type]] of Object.entries(SHADERTOY_GLOBALS)) hosted.set(name, type.replace('[4]', ''));
    const fragment = readStage(code, 'code', toy ? 'mainImage' : 'main', hosted);
    const vertex = hasVertex
      ? readStage(vertexCode.trim() ? vertexCode : PLAIN_VERTEX, 'vertex', 'main', hosted)
      : undefined;
    const shader: IsfShader = { ...header, toy, fragment, vertex, ports, sizing };
    return { ...passesOf(shader), ...processOf(shader) };
  });
  return doc ? { ...writing, doc } : writing;
}

/** An imported image is looked for by this, among the files that came with the shader. */
export function fileName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? '';
}
