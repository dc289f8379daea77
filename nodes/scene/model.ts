import {
  NO_SCENE,
  asset,
  defineProcess,
  number,
  output,
  withoutFields,
  Memo,
  reading,
  type Scene,
} from '../../src/core/node';
import { transformMatrix } from '../../src/features/scene/matrices';
import { group } from '../../src/features/scene/parts';

export default defineProcess({
  doc: 'A model from a glTF, OBJ, STL or PLY file, with its materials and animations.',
  aliases: ['gltf', 'glb', 'obj', 'stl', 'ply', '3d', 'mesh', 'import', 'blender', 'object'],
  inputs: withoutFields({
    file: asset('The model. You can also drop one on the canvas.', 'model', ['reading']),
    size: number('It is centred, and its longest side is made this long. At 0 it keeps the file’s origin and units.', {
      default: 1.5,
      min: 0,
      slider: [0, 4],
    }),
    animation: number('Which of its animations poses it, from 1, or 0 for none.', {
      default: 1,
      min: 0,
      slider: [0, 8],
      integer: true,
    }),
    progress: number('How far through that animation it is. Wire a timer here.', { default: 0, min: 0, max: 1 }),
    reading: reading('ignores specular-glossiness materials, and extensions that it lacks'),
  }),
  outputs: { out: output('scene', 'The model.') },
  create: ({ id, devices }) => {
    const source = devices.file(devices.readModel);
    const memo = new Memo<Scene>();
    return {
      feeds: { source },
      step: ({ file, size, animation, progress, reading: how }) => {
        source.load(file, how === 'legacy');
        const model = file && !source.notice() ? source.data : undefined;
        if (!model) return { out: NO_SCENE };
        const out = memo.get([model, size, animation, model.animations > 0 && progress], () => {
          const scale = size / model.extent;
          const [x, y, z] = model.centre;
          const fit = transformMatrix([-x * scale, -y * scale, -z * scale], [0, 0, 0], [scale, scale, scale]);
          return group([model.pose(id, animation, progress)], size > 0 ? fit : undefined);
        });
        return { out };
      },
      notice: ({ file }) => {
        const message = file ? source.data?.summary : 'Choose a model’s file.';
        return source.notice() ?? (message ? { severity: 'info', message } : undefined);
      },
    };
  },
});
