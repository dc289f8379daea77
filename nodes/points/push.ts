import { defineRule, field, number, toggle } from '../../src/core/node';

export default defineRule({
  doc: 'Pushes points away from high pressure or draws them to it, and carries them along a flow.',
  aliases: ['repel', 'attract', 'force', 'swirl', 'vortex', 'advect', 'wind'],
  inputs: {
    pressure: field('What to push them away from, by its brightness.'),
    flow: field('A velocity to carry them along, such as a fluid’s or the camera’s optical flow.'),
    strength: number('How hard pressure pushes.', { default: 0.3, slider: [0, 2] }),
    attract: toggle('Draws them towards pressure instead, which also reverses the swirl.', { default: false }),
    swirl: number('How hard they are driven around a peak of pressure, anticlockwise.', {
      default: 0,
      slider: [-2, 2],
    }),
    follow: number('How quickly they take up the flow.', { default: 2, unit: '/s', min: 0, max: 60, slider: [0, 10] }),
    speed: number('How much all this may change their speed.', { default: 1, min: 0, max: 1 }),
    bend: number('How much all this may change their direction.', { default: 1, min: 0, max: 1 }),
    reach: number('How far around itself each feels the pressure.', {
      default: 0.06,
      min: 0.0001,
      slider: [0.005, 0.3],
      curve: 'log',
    }),
  },
  cost: 3,
  glsl: (inputs) => {
    const rise = (axis: string): string =>
      `level(${inputs.pressure(`p + ${axis}`)}) - level(${inputs.pressure(`p - ${axis}`)})`;
    return `
      vec3 x = vec3(${inputs.reach}, 0.0, 0.0), y = x.yxz;
      vec2 away = vec2(${rise('x')}, ${rise('y')}) / (${inputs.attract} ? 2.0 * x.x : -2.0 * x.x);
      vec2 force = ${inputs.strength} * away + ${inputs.swirl} * vec2(-away.y, away.x);
      force += ${inputs.follow} * ${inputs.flow('p')}.a * (${inputs.flow('p')}.xy - point.velocity.xy);

      // The new velocity gives a new speed and a new direction, and each is taken by its own share.
      vec2 before = point.velocity.xy, after = before + force * STEP;
      vec2 bent = mix(before, after, ${inputs.bend});
      if (bent != vec2(0.0)) point.velocity.xy = normalize(bent) * mix(length(before), length(after), ${inputs.speed});
      return point;`;
  },
});
