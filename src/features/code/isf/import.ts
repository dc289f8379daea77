// An ISF shader's file as a node, with the vertex shader and the images that go with it.
import { stemOf, type FileNode, type ReadingContext, type NewAsset, type FileSample } from '../../../core/files/kind';
import { SOUND_NODE } from '../../sound/devices';
import { codePort } from '../define';
import { takePicture, codeOf } from '../shader-files';
import { CodeError } from '../tokens';
import { GLSL_TYPES, readHeader, hasHeader, type IsfHeader } from './header';
import { readShader } from './shader';

const ISF_NODE = 'code/isf';

/** Faulty code still makes a node, which then shows the line. */
export async function readIsfFile(file: FileSample, context: ReadingContext): Promise<FileNode> {
  const code = await codeOf(file);
  const label = stemOf(file.path);
  // A plain shader's vertex shader is written for its own host's geometry, and would not run here.
  const vertexFile =
    hasHeader(code) &&
    ((await context.takeNamed(file, `${label}.vs`)) ?? (await context.takeNamed(file, `${label}.vert`)));
  const vertex = vertexFile ? await codeOf(vertexFile) : '';
  const ports = Object.entries(readShader(code, vertex, { code: codePort('', ''), vertex: codePort('', '') }).inputs);
  const portsOf = (kind: string): string[] => ports.flatMap(([port, spec]) => (spec.kind === kind ? port : []));

  // Ports come in the order of the header.
  const { inputs, imported } = headerOrEmpty(code);
  const fields = inputs.filter(({ TYPE }) => !GLSL_TYPES[TYPE]);
  const sources: Record<string, { type: string; output: string }> = {};
  for (const [index, port] of portsOf('field').entries()) {
    const wanted = fields[index]?.TYPE;
    if (wanted?.startsWith('audio'))
      sources[port] = { type: SOUND_NODE, output: wanted === 'audio' ? 'waveform' : 'spectrum' };
  }
  const assets: Record<string, NewAsset> = {};
  for (const [index, port] of portsOf('asset').entries()) {
    const picture = await takePicture(() => context.takeNamed(file, imported[index]?.PATH ?? ''));
    if (picture) assets[port] = picture;
  }
  const node = { type: ISF_NODE, label, params: { code, ...(vertex && { vertex }) } };
  return { node, assets, sources, pictureInputs: portsOf('field').filter((port) => !sources[port]) };
}

function headerOrEmpty(code: string): Pick<IsfHeader, 'inputs' | 'imported'> {
  try {
    if (hasHeader(code)) return readHeader(code);
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
  }
  return { inputs: [], imported: [] };
}
