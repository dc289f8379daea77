// A patch that shows one file, for a command that is given a shader, a clip or a model in place of a patch.
import testCard from '../../../shaders/test-card.glsl?raw';
import { plainDefinition } from '../../core/compile/definitions';
import { addSources, setFiles } from '../../core/files/add';
import { baseName, type FileNode } from '../../core/files/kind';
import { addTemporaryAssets } from '../../core/host/open-path';
import { printable } from '../../core/host/terminal';
import type { Traits } from '../../core/node/definition';
import { typeWith } from '../../core/node/wiring';
import type { Bundle } from '../../core/patch/bundle';
import { connect, addNode } from '../../core/patch/edits';
import { Refusal } from '../../core/patch/refusal';
import { emptyPatch, type PatchNode } from '../../core/patch/schema';
import { GLSL_NODE } from '../../features/code/files';
import { LEDS_NODE } from '../../features/leds/devices';
import { CAMERA_NODE } from '../../features/media/devices';
import { catalog } from '../catalog';

/**
 * The file's node is called `shader` if it holds code, and otherwise `file`. Its first picture input gets a camera,
 * and any other a test card.
 */
export function patchAround(opened: FileNode, path: string, hasCamera: boolean): Bundle {
  const { node, pictureInputs = [] } = opened;
  if (opened.companions)
    throw new Refusal(
      `${path} has no picture of its own. A MIDI file is played into a patch with render PATCH --midi FILE.`,
    );
  const id = node.params?.code === undefined ? 'file' : 'shader';
  const bundle: Bundle = { patch: { ...emptyPatch(), nodes: { [id]: node } }, assets: new Map() };
  const { patch } = bundle;
  setFiles(patch, id, opened, addTemporaryAssets(bundle, opened));
  addSources(patch, id, opened, (type) => addNode(patch, { type }, '', baseName(type)));

  for (const [index, input] of pictureInputs.entries()) {
    if (index === 0) patch.nodes.camera = { type: CAMERA_NODE };
    else patch.nodes.card = { type: GLSL_NODE, params: { code: testCard } };
    connect(patch, index === 0 ? 'camera.out' : 'card.out', id, input);
  }
  if (patch.nodes.camera && !hasCamera)
    console.error(printable(`${path}: It is shown the stand-in camera. Give it another picture with --camera.`));

  const kind = plainDefinition(catalog, node)?.outputs.out?.kind;
  const show = (name: string, shows: Traits['shows'], inputs: PatchNode['inputs']): void =>
    void (patch.nodes[name] = { type: typeWith(catalog, 'shows', shows), inputs });
  if (kind === 'scene') show('render', 'scene', { source: `${id}.out` });
  if (kind === 'layout') patch.nodes.leds = { type: LEDS_NODE, inputs: { layout: `${id}.out` } };
  else show('screen', 'field', { source: kind === 'scene' ? 'render.out' : kind ? `${id}.out` : `${id}.spectrum` });
  return bundle;
}
