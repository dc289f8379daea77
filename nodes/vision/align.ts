import { defineProcess, field, number, output, vector } from '../../src/core/node';
import { pinOf } from '../../src/core/node/corner-pin';

const crop = (where: string): ReturnType<typeof number> =>
  number(`The share that is cut off ${where}.`, { default: 0, min: 0, max: 1, slider: [0, 0.5], rate: 'uniform' });
const corner = (name: string, x: number, y: number): ReturnType<typeof vector> =>
  vector(`Where its ${name} corner goes. The stage runs from -1 to 1 both ways.`, {
    default: [x, y, 0],
    slider: [-1.5, 1.5],
    rate: 'uniform',
  });

const COVER_GLSL = `
// How much of the pixel at a place lies on the positive side of a line.
float coverBeside(vec3 line, vec3 place) {
  return clamp(0.5 + dot(line, place) / max(length(line.xy / STAGE) * PIXEL, 1e-12), 0.0, 1.0);
}`;

export default defineProcess({
  doc: 'Crops a picture and pins its four corners, so that what the camera sees lands on the dancer in the projection.',
  aliases: ['corner pin', 'keystone', 'crop', 'homography', 'perspective', 'calibrate', 'quad warp'],
  inputs: {
    source: field('The camera.'),
    cropLeft: crop('at the left'),
    cropRight: crop('at the right'),
    cropTop: crop('at the top'),
    cropBottom: crop('at the bottom'),
    topLeft: corner('top left', -1, 1),
    topRight: corner('top right', 1, 1),
    bottomLeft: corner('bottom left', -1, -1),
    bottomRight: corner('bottom right', 1, -1),
  },
  outputs: { out: output('field', 'What is left of the picture, between those corners, and transparent beyond.') },
  uses: [COVER_GLSL],
  mirrors: ({ bottomLeft: [x, y], bottomRight: b, topLeft: d }) => (b[0] - x) * (d[1] - y) < (b[1] - y) * (d[0] - x),
  uniforms: { across: 'vec3', up: 'vec3', depth: 'vec3' },
  // In perspective, each coordinate is the distance from one side over a depth, and all three are linear in x and y.
  evaluate: ({ bottomLeft: a, bottomRight: b, topRight: c, topLeft: d, cropLeft, cropRight, cropTop, cropBottom }) => {
    const pin = pinOf(a, b, c, d);
    if (!pin)
      throw new Error('Its corners cross, or one has been pushed in past its neighbours. The last good shape stays.');
    if (cropLeft + cropRight >= 1 || cropTop + cropBottom >= 1) throw new Error('The crops leave nothing.');
    return pin;
  },
  bodies: {
    out: (inputs, { uniforms: { across, up, depth } }) => `
      vec3 place = vec3(p.xy / STAGE, 1.0);
      float depth = dot(${depth}, place);
      vec2 uv = vec2(dot(${across}, place), dot(${up}, place)) / max(depth, 1e-6);
      vec2 kept = mix(vec2(${inputs.cropLeft}, ${inputs.cropBottom}), 1.0 - vec2(${inputs.cropRight}, ${inputs.cropTop}), clamp(uv, 0.0, 1.0));
      float cover = coverBeside(${across}, place) * coverBeside(${depth} - ${across}, place);
      cover *= coverBeside(${up}, place) * coverBeside(${depth} - ${up}, place) * float(depth > 0.0);
      return ${inputs.source('vec3((2.0 * kept - 1.0) * STAGE, p.z)')} * vec4(vec3(cover > 0.0), cover);`,
  },
});
