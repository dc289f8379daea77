import geometry from '../../shaders/geometry.glsl?raw';
import shapes from '../../shaders/shapes.glsl?raw';
import { angle, choice, colour, defineField, motion, number, vector } from '../../src/core/node';

export default defineField({
  doc: 'A solid shape, which the screen cuts through: given a speed, round ones pulse and the others spin.',
  aliases: ['circle', 'sphere', 'square', 'rectangle', 'cube', 'triangle', 'polygon', 'star', 'torus', 'line', 'cross'],
  inputs: {
    shape: choice('Which shape: in space a circle is a ball, a ring is a doughnut and a cross has six arms.', [
      'circle',
      'box',
      'polygon',
      'star',
      'ring',
      'line',
      'cross',
    ]),
    radius: number('How far it reaches from its centre, where the stage is 2 tall.', {
      default: 0.5,
      min: 0,
      slider: [0, 2],
    }),
    stretch: vector('Multiplies its width, height and depth.', {
      default: [1, 1, 1],
      min: 0,
      slider: [0, 4],
      only: { shape: ['box'] },
    }),
    sides: number('How many sides, or points, it has.', {
      default: 5,
      min: 3,
      max: 256,
      slider: [3, 12],
      integer: true,
      only: { shape: ['polygon', 'star'] },
    }),
    inner: number('How far out the notches between its points are, as a share of the radius.', {
      default: 0.4,
      min: 0,
      max: 1,
      only: { shape: ['star'] },
    }),
    depth: number('How thick it is from front to back.', {
      default: 1,
      min: 0,
      slider: [0, 2],
      only: { shape: ['polygon', 'star'] },
    }),
    thickness: number('How wide its stroke is.', {
      default: 0.1,
      min: 0,
      slider: [0, 0.5],
      only: { shape: ['ring', 'line', 'cross'] },
    }),
    outline: number('Hollows it out to a wall this thick, or leaves it solid at 0.', {
      default: 0,
      min: 0,
      slider: [0, 0.2],
    }),
    softness: number('How wide the blur at its edge is.', { default: 0, min: 0, slider: [0, 1] }),
    centre: vector('Where it is.', { default: [0, 0, 0] }),
    angle: angle('How far it is turned, anticlockwise.', {
      only: { shape: ['box', 'polygon', 'star', 'ring', 'line', 'cross'] },
    }),
    tilt: angle('How far its right side is raised out of the screen.', {
      slider: [-90, 90],
      only: { shape: ['box', 'polygon', 'star', 'ring', 'line', 'cross'] },
    }),
    colour: colour('The colour of the shape.', { default: '#ffffff' }),
    background: colour('The colour around it.', { default: '#00000000' }),
    pulse: number('How far it swells and shrinks in each cycle, as a share of the radius.', {
      default: 0.25,
      min: 0,
      max: 1,
      only: { shape: ['circle', 'ring'] },
    }),
    ...motion({ speed: 0 }),
  },
  uses: [geometry, shapes],
  cost: 3,
  glsl: (inputs) => {
    const { shape, centre, phase, outline } = inputs;
    const isRound = shape === 'circle' || shape === 'ring';
    const isPrism = shape === 'polygon' || shape === 'star';

    const stroke = (spine: string): string => `float across = ${inputs.thickness}, gap = ${spine} - 0.5 * across;`;
    const star = (valley: string): string =>
      `float across = 2.0 * radius * ${valley}, gap = starDistance(q.xy, ${inputs.sides}, radius, 0.5 * across);`;
    // GLSL for each shape declares `across`, its narrowest width, and `gap`, the distance to its edge.
    const measure = {
      circle: () => 'float across = 2.0 * radius, gap = length(q) - radius;',
      box: () => `vec3 reach = radius * ${inputs.stretch};
      float across = 2.0 * min(reach.x, min(reach.y, reach.z)), gap = boxDistance(q, reach);`,
      polygon: () => star(`cos(PI / ${inputs.sides})`),
      star: () => star(inputs.inner),
      ring: () => stroke('length(vec2(length(q.xy) - radius, q.z))'),
      line: () => stroke('strokeDistance(q, radius)'),
      cross: () =>
        stroke('min(strokeDistance(q, radius), min(strokeDistance(q.yzx, radius), strokeDistance(q.zxy, radius)))'),
    }[shape];

    const turn = isRound ? inputs.angleTurn : `turnOf(${inputs.angle} + 360.0 * fract(${phase}))`;
    const slab = isPrism ? ` * bodyCover(abs(q.z) - 0.5 * ${inputs.depth}, ${inputs.depth}, blur)` : '';
    return `
      vec3 q = ${shape === 'circle' ? `p - ${centre}` : `aligned(p - ${centre}, ${turn}, ${inputs.tiltTurn})`};
      float radius = ${inputs.radius}${isRound ? ` * (1.0 + ${inputs.pulse} * sin(TAU * fract(${phase})))` : ''};
      float blur = 1.5 * PIXEL + ${inputs.softness};
      ${measure()}
      float amount = bodyCover(gap, ${outline} > 0.0 ? min(${outline}, across) : across, blur)${slab};
      return unpremultiply(mix(premultiply(${inputs.background}), premultiply(${inputs.colour}), amount));`;
  },
});
