import solidsGlsl from '../../shaders/solids.glsl?raw';
import { defineProcess, number, output, scene, type Notice, type Scene } from '../../src/core/node';
import { MOST_GRIDS, MOST_SOLIDS, SolidTables } from '../../src/features/scene/distances';
import { intoSceneGlsl, stagePlane } from '../../src/features/scene/stage-plane';
import { worldOf } from '../../src/features/scene/world';

function noticeOf({ leftOut, boxed }: SolidTables): Notice | undefined {
  if (leftOut > 0)
    return { severity: 'warning', message: `It takes ${MOST_SOLIDS} solids, so the last ${leftOut} are left out.` };
  const message = `It follows the outlines of ${MOST_GRIDS} different meshes, so ${boxed} more count as boxes.`;
  return boxed > 0 ? { severity: 'warning', message } : undefined;
}

export default defineProcess({
  doc: 'A scene’s solids as a field, for points to bounce off, for boids and agents to avoid, or for LEDs to show.',
  aliases: ['collider', 'obstacles', 'signed distance', 'scene to field', 'avoid', '3d'],
  inputs: {
    source: scene('The solids. They may move.'),
    margin: number('How much thicker they are made on every side. Boids need some, to notice a thin wall.', {
      default: 0,
      slider: [0, 0.3],
    }),
    ...stagePlane('upright', 1),
  },
  outputs: {
    out: output(
      'field',
      'A brightness of 0.5 on their surfaces. It falls by 1 for each unit away from them, and rises within.',
    ),
  },
  uses: [solidsGlsl],
  cost: 8,
  pictures: ['solids', 'grids'],
  uniforms: { count: 'float' },
  bodies: {
    out: ({ margin, plane, scale }, { pictures: { solids, grids }, uniforms }) => `
      float gap = toSolids(${intoSceneGlsl('p', plane, scale)}, ${solids.sampler}, ${grids.sampler}, int(${uniforms.count}));
      return vec4(vec3(0.5 + ${margin} - gap / ${scale}), 1.0);`,
  },
  create: () => {
    const tables = new SolidTables();
    let last: Scene | undefined;
    return {
      feeds: { solids: tables.solids, grids: tables.grids },
      step: ({ source }) => {
        if (source !== last || tables.isBehind) tables.update(worldOf(source).solids);
        last = source;
        return { count: tables.count };
      },
      notice: () => noticeOf(tables),
    };
  },
});
