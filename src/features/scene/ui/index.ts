// Models that are dropped on the editor.
import type { EditorFeature } from '../../../editor/feature';

export const sceneUi: EditorFeature = {
  fileKinds: [{ media: 'model', accept: '.glb,.gltf', matches: ({ name }) => /\.gl(b|tf)$/i.test(name) }],
};
