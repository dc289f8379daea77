// Drawing scenes and reading models. The code of each is fetched when a patch first needs it.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { SceneProgram } from './browser/program';
import type { SceneDevices } from './description';

export function startScene({ gpu }: RuntimeContext): RuntimeFeature<SceneDevices> {
  gpu.sceneProgram = (framing) => new SceneProgram(gpu.renderer, framing);
  return { devices: { readModel: async (bytes, name) => (await import('./browser/gltf')).readModel(bytes, name) } };
}
