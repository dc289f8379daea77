// Turns the text of an ISF shader, or of one that can be run as ISF, into a node: its ports, its passes and its process on the CPU.
import { baseName } from '../../../core/files/kind';
import { edges, resolution } from '../../../core/node/flat';
import { asset, reset, reading, type Port, type Ports } from '../../../core/node/ports';
import { catchFault, clock, portName, type CodeDefinition } from '../define';
import { GLSL_TYPES, hasHeader, readHeader } from './header';
import { hasCubes } from './images';
import type { IsfShader, Dialect } from './parsed';
import { passesOf } from './passes';
import { isPlainShader, plainDialect, wrapsMainImage } from './plain';
import { portOf } from './ports';
import { processOf } from './process';
import { isShadertoy, shadertoyDialect } from './shadertoy';
import { readStage, type ShaderStage } from './stage';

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

function dialectOf(code: string): Dialect {
  if (!hasHeader(code) && isShadertoy(code) && !wrapsMainImage(code)) return shadertoyDialect(code);
  return !/\/\*\s*\{\s*["}]/.test(code) && !hasHeader(code) && isPlainShader(code)
    ? plainDialect(code)
    : { header: readHeader(code), entry: 'main' };
}

export function readShader(code: string, vertexCode: string, sources: Ports): CodeDefinition {
  const fixedPorts: Record<string, Port> = { time: clock(), resolution: resolution(), edges: edges(), ...sources };
  const declared: Record<string, Port> = {};
  const inputs = (): Ports => ({ ...declared, ...fixedPorts });
  let doc = '';
  const definition = catchFault(inputs, () => {
    const dialect = dialectOf(code);
    const { header, entry, globals = {}, preludes, isTwiglBody: isBody } = dialect;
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
    for (const { NAME, PATH, image } of header.imported)
      add(NAME, {
        ...asset(`The image that it imports as ${image}.`, 'image'),
        title: baseName(PATH).slice(0, 60) || image,
      });
    if (header.inputs.some(({ TYPE }) => TYPE === 'audioFFT'))
      declared.reading ??= reading('gives the spectrum in even octaves, not in even hertz');
    if (header.passes.some(({ persistent }) => persistent)) declared.reset = reset('Empties its persistent buffers.');

    const hostTypes = new Map([
      ...ISF_GLOBALS,
      ...header.inputs.map(({ NAME, TYPE }) => [NAME, GLSL_TYPES[TYPE] ?? ''] as const),
    ]);
    for (const name of [
      ...header.imported.map(({ image }) => image),
      ...header.passes.map(({ target = '' }) => target),
    ])
      hostTypes.set(name, '');
    for (const [name, [type]] of Object.entries(globals)) hostTypes.set(name, type.replace('[4]', ''));
    const stageFor = (prelude = ''): ShaderStage =>
      readStage(code, { input: 'code', entry, hostTypes, prelude, isBody, readsCubes: hasCubes(header) });
    const fragments = preludes?.map(stageFor) ?? Array<ShaderStage>(header.passes.length).fill(stageFor());
    const vertex = hasVertex
      ? readStage(vertexCode.trim() ? vertexCode : DEFAULT_VERTEX, { input: 'vertex', entry: 'main', hostTypes })
      : undefined;
    const shader: IsfShader = { ...header, dialect, fragments, vertex, ports, sizeInputs };
    return { ...passesOf(shader), ...processOf(shader) };
  });
  return doc ? { ...definition, doc } : definition;
}

/** Whether the text is for an ISF node, rather than a field. */
export function isIsfOrShadertoy(code: string): boolean {
  return hasHeader(code) || isShadertoy(code) || isPlainShader(code);
}
