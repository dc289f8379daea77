// A shader's file as a patch: the shader on a screen, with a camera, a test card and a sound for its inputs.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import testCard from '../../../../shaders/test-card.glsl?raw';
import { openFile } from '../../../core/host/files';
import type { Catalog } from '../../../core/node/definition';
import { typeWith } from '../../../core/node/wiring';
import type { Bundle } from '../../../core/patch/bundle';
import { decodeText } from '../../../core/patch/decode-text';
import { connect, setAsset } from '../../../core/patch/edits';
import { hashOf } from '../../../core/patch/hash';
import { emptyPatch } from '../../../core/patch/schema';
import { CAMERA_NODE } from '../../media/devices';
import { SOUND_NODE } from '../../sound/devices';
import { FRAGMENT_EXTENSION, checkLength, shaderNode, GLSL_NODE } from '../isf/files';

const IMAGE = /\.(png|jpe?g|webp|gif|bmp|avif)$/i;

/** The node's id is `shader`, for use with `--set`. A .vs file and imported images are looked for beside `path`. */
export async function openShader(path: string, catalog: Catalog): Promise<Bundle> {
  const read = async (file: string): Promise<string> => {
    const content = await openFile(file);
    checkLength(file, content.size, true);
    return decodeText(new Uint8Array(await content.arrayBuffer()));
  };
  const vertex = ['.vs', '.vert']
    .map((ending) => path.replace(FRAGMENT_EXTENSION, ending))
    .find((file) => existsSync(file));
  const { node, imports, images, sounds } = shaderNode(catalog, path, await read(path), vertex && (await read(vertex)));
  const screen = { type: typeWith(catalog, 'shows', 'field'), inputs: { source: 'shader.out' } };
  const bundle: Bundle = { patch: { ...emptyPatch(), nodes: { shader: node, screen } }, assets: new Map() };
  const { patch, assets } = bundle;

  for (const [index, port] of images.entries()) {
    if (index === 0) patch.nodes.camera = { type: CAMERA_NODE };
    else patch.nodes.card = { type: GLSL_NODE, params: { code: testCard } };
    connect(patch, index === 0 ? 'camera.out' : 'card.out', 'shader', port);
  }
  for (const [port, output] of sounds) {
    patch.nodes.sound = { type: SOUND_NODE };
    connect(patch, `sound.${output}`, 'shader', port);
  }
  for (const [port, imported] of imports) {
    // A stranger's shader may name any path, and is given only pictures from its own folder and those below it.
    const parts = imported.split(/[/\\]/);
    const file = join(dirname(path), ...(parts.includes('..') ? parts.slice(-1) : parts));
    if (!IMAGE.test(file) || !existsSync(file)) continue;
    const content = await openFile(file);
    const hash = await hashOf(content);
    assets.set(hash, content);
    setAsset(patch, 'shader', port, hash, { name: basename(file), type: '' });
  }
  return bundle;
}
