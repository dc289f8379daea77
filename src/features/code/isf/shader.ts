// Turns the text of an ISF or Shadertoy shader into a node: its ports, its passes and its process on the CPU.
import { edges, resolution } from '../../../core/node/flat';
import { asset, reset, type Port, type Ports } from '../../../core/node/ports';
import { catchFault, clock, portName, type CodeDefinition } from '../define';
import { GLSL_TYPES, hasHeader, readHeader } from './header';
import type { IsfShader } from './parsed';
import { passesOf } from './passes';
import { portOf } from './ports';
import { processOf } from './process';
import { SHADERTOY_GLOBALS, isShadertoy, shadertoyHeader } from './shadertoy';
import { readStage } from './stage';

const ISF_GLOBALS = Object.entries({
  TIME: 'float',
  TIMEDELTA: 'float',
  DATE: 'vec4',
  FRAMEINDEX: 'int',
  PASSINDEX: 'int',
  RENDERSIZE: 'vec2',
  isf_FragNormCoord: 'vec2',
});
const DEFAULT_VERTEX = 'void main() { isf_vertShaderInit(); }';

/** Whether the text is an ISF or Shadertoy shader, rather than a field. */
export function isIsfOrShadertoy(code: string): boolean {
  return hasHeader(code) || isShadertoy(code);
}

export function readShader(code: string, vertexCode: string, sources: Ports): CodeDefinition {
  const shadertoy = !hasHeader(code) && isShadertoy(code);
  const fixedPorts: Record<string, Port> = { time: clock(), resolution: resolution(), edges: edges(), ...sources };
  const declared: Record<string, Port> = {};
  const inputs = (): Ports => ({ ...declared, ...fixedPorts });
  let doc = '';
  const definition = catchFault(inputs, () => {
    const header = shadertoy ? shadertoyHeader(code) : readHeader(code);
    doc = header.doc;
    const namesInSizes = new Set(header.passes.flatMap(({ size }) => size.flat().map(({ text }) => text)));
    const sizeInputs = header.inputs.filter(({ NAME }) => namesInSizes.has(NAME));
    // A vertex stage reads no field, and a pass that may discard is drawn through one.
    const hasVertex = vertexCode.trim() !== '' || /\bdiscard\s*;/.test(code);
    const ports = new Map<string, string>();
    const add = (name: string, port: Port): void => {
      const freeName = portName(name, { ...inputs(), reset: port, vertex: port });
      declared[freeName] = port;
      ports.set(name, freeName);
    };
    for (const input of header.inputs) add(input.NAME, portOf(input, !hasVertex && !sizeInputs.includes(input)));
    for (const { NAME, PATH } of header.imported)
      add(NAME, { ...asset(`The image that it imports as ${NAME}.`, 'image'), title: fileName(PATH).slice(0, 60) });
    if (header.passes.some(({ persistent }) => persistent)) declared.reset = reset('Empties its persistent buffers.');

    const hostTypes = new Map([
      ...ISF_GLOBALS,
      ...header.inputs.map(({ NAME, TYPE }) => [NAME, GLSL_TYPES[TYPE] ?? ''] as const),
    ]);
    for (const name of [...header.imported.map(({ NAME }) => NAME), ...header.passes.map(({ target = '' }) => target)])
      hostTypes.set(name, '');
    if (shadertoy)
      for (const [name, [type]] of Object.entries(SHADERTOY_GLOBALS)) hostTypes.set(name, type.replace('[4]', ''));
    const fragment = readStage(code, 'code', shadertoy ? 'mainImage' : 'main', hostTypes);
    const vertex = hasVertex
      ? readStage(vertexCode.trim() ? vertexCode : DEFAULT_VERTEX, 'vertex', 'main', hostTypes)
      : undefined;
    const shader: IsfShader = { ...header, shadertoy, fragment, vertex, ports, sizeInputs };
    return { ...passesOf(shader), ...processOf(shader) };
  });
  return doc ? { ...definition, doc } : definition;
}

/** The last part of a path. An imported image is found by this name among the files that came with the shader. */
export function fileName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? '';
}
