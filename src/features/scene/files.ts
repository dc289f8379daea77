// Model files: how they are told, and which other files they take along.
import {
  assetOf,
  unopenedKind,
  stemOf,
  baseName,
  nodeHolding,
  listed,
  type FileNode,
  type FileKind,
  type FileSample,
  type Claim,
  type ReadingContext,
} from '../../core/files/kind';
import { LIMITS } from '../../core/patch/limits';
import { writeZip } from '../../core/patch/zip';
import { checkBytes, checkGltf } from './gltf-check';
import {
  entryOf,
  gltfJsonOf,
  MOST_PARTS,
  filesNamedBy,
  textureFilesOf,
  modelFormatOf,
  STL_HEADER_BYTES,
  modelRefusal,
  isBinaryStl,
  materialFilesOf,
  missingPart,
} from './model-formats';

const MODEL_NODE = 'scene/model';

async function claimModel({ text, start, content }: FileSample): Promise<Claim> {
  if (isBinaryStl(new Uint8Array(await content.slice(0, STL_HEADER_BYTES).arrayBuffer()), content.size)) return 'yes';
  const format = modelFormatOf(text || start);
  // Without faces, an OBJ or a PLY is only points. In a large file, they come after all that was looked through.
  if (format === 'obj') return /^[ \t]*f[ \t]+-?\d/m.test(text) || content.size > LIMITS.patchBytes ? 'yes' : 'also';
  if (format === 'ply') return /^element face [1-9]/m.test(start) ? 'yes' : 'also';
  return format ? 'yes' : undefined;
}

/** A model that names other files is stored as one zip, with the model first and each other under the name it was given. */
async function readModelFile(file: FileSample, context: ReadingContext): Promise<FileNode> {
  const { path, content } = file;
  const notes: string[] = [];
  const parts = new Map<string, Blob>();
  const take = async (name: string): Promise<Blob | undefined> => {
    const found = parts.size < MOST_PARTS && (parts.get(name) ?? (await context.takeNamed(file, name))?.content);
    if (found) parts.set(name, found);
    return found || undefined;
  };
  try {
    checkBytes(content.size);
    const format = modelFormatOf(file.text || file.start);
    if (format === 'gltf' || format === 'glb') {
      const gltf = gltfJsonOf(new Uint8Array(await content.arrayBuffer()));
      for (const name of filesNamedBy(gltf)) if (!(await take(name))) throw missingPart(name);
      checkGltf(gltf);
    } else if (format === 'obj') {
      for (const library of materialFilesOf(file.text)) {
        const materials = await take(library);
        const missing = materials ? [] : [library];
        for (const texture of textureFilesOf((await materials?.slice(0, LIMITS.patchBytes).text()) ?? ''))
          if (!(await take(texture))) missing.push(texture);
        if (missing.length > 0) notes.push(`It is shown without ${listed(missing)}, which did not come with it.`);
      }
    }
    checkBytes([...parts.values()].reduce((sum, { size }) => sum + size, content.size));
  } catch (error) {
    throw modelRefusal(path, error);
  }
  if (parts.size === 0) return { ...nodeHolding(MODEL_NODE, assetOf(file)), notes };
  const zip = await writeZip([
    [baseName(path), content],
    ...[...parts].map(([name, part]) => [entryOf(name), part] as const),
  ]);
  return { ...nodeHolding(MODEL_NODE, { name: `${stemOf(path)}.zip`, type: zip.type, content: zip }), notes };
}

export const sceneFiles: readonly FileKind[] = [
  { media: 'model', noun: 'a 3D model', claim: claimModel, read: readModelFile },
  unopenedKind('the materials of an OBJ model', 'Drop it together with its .obj file.', ({ text }) =>
    /^newmtl\s/m.test(text),
  ),
  unopenedKind('an FBX, COLLADA or Blender file', 'Export it as glTF.', ({ start }) =>
    /^(Kaydara FBX|; FBX|BLENDER)|<COLLADA/.test(start),
  ),
];
