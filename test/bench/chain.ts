// patches/chain.json against one pass written by hand, and against itself with fusion off.
import patch from '../../patches/chain.json';
import { DITHER } from '../../src/core/compile/domain';
import { parseColour } from '../../src/core/node';
import { bareContext, knobProgram } from './bare';
import { atLeast, atMost, ours, pictureOf, race, requireSame } from './race';

const WIDTH = 1024;
const HEIGHT = 512;
const { oscillator, contrast, hue, tint, gain, posterise, wash, punch } = Object.fromEntries(
  Object.entries(patch.nodes).map(([id, { params }]) => [id, params]),
);
const rgb = (hex) => parseColour(hex).slice(0, 3);
const gel = rgb(tint.colour).map((channel) => 1 + (channel - 1) * tint.amount);

const KNOBS = {
  vec2: ['along', 'first', 'last', 'turn'],
  vec3: ['gel', 'gain', 'wash'],
  float: ['phase', 'spread', 'negative', 'saturation', 'steps', 'washed'],
};

/** Every knob is live, as ours are. Angles are worked out on the CPU, and there is no alpha to carry. */
function byHand() {
  const gl = bareContext(WIDTH, HEIGHT);
  const use = knobProgram(
    gl,
    KNOBS,
    `out vec4 result;
    void main() {
      vec2 p = gl_FragCoord.xy / ${HEIGHT / 2}.0 - vec2(${WIDTH / HEIGHT}.0, 1.0);
      vec3 c = 0.5 - 0.5 * cos(6.28318530718 * (dot(p, along) - phase + vec3(spread, 0.0, -spread)));
      c = ((c - 0.5) * first.y + 0.5) * first.x;
      c = mix(c, 1.0 - c, negative);
      c = mix(vec3(dot(c, vec3(1.0 / 3.0))), c, turn.x) + (c.brg - c.gbr) * turn.y;
      c = mix(vec3(dot(c, vec3(0.2126, 0.7152, 0.0722))), c, saturation);
      c = c * gel * gain;
      c = clamp(floor(c * steps) / (steps - 1.0), 0.0, 1.0);
      c = mix(c, wash, washed);
      result = vec4(((c - 0.5) * last.y + 0.5) * last.x, 1.0);
      ${DITHER}
    }`,
  );
  const unit = (degrees) => [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  use({
    along: unit(oscillator.angle).map((part) => part * oscillator.frequency),
    spread: oscillator.colourSpread,
    first: [contrast.brightness, contrast.contrast],
    negative: 1,
    turn: [unit(hue.hue)[0], unit(hue.hue)[1] / Math.sqrt(3)],
    saturation: hue.saturation,
    gel,
    gain: rgb(gain.b),
    steps: posterise.steps,
    wash: rgb(wash.b),
    washed: wash.amount,
    last: [punch.brightness, punch.contrast],
  });
  let frames = 0;
  const frame = () => {
    use({ phase: ((frames++ / 60) * oscillator.speed) % 1 });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
  return { gl, frame };
}

/** hydra's own nearest operator for each of the eight, with numbers baked in as it prefers. */
export const CHAIN_RACE = {
  stage: [WIDTH, HEIGHT],
  nodes: {
    ...Object.fromEntries(Object.entries(patch.nodes).filter(([id]) => id !== 'punch')),
    last: patch.nodes.punch,
  },
  sketch: ({ osc, solid }) =>
    osc(8 * Math.PI * oscillator.frequency, oscillator.speed, 2 * Math.PI * oscillator.colourSpread)
      .contrast(contrast.contrast)
      .invert()
      .hue(hue.hue / 360)
      .color(...gel)
      .color(...rgb(gain.b))
      .posterize(posterise.steps, 1)
      .blend(solid(...rgb(wash.b)), wash.amount)
      .contrast(punch.contrast)
      .out(),
};

export async function chain() {
  const last = patch.nodes.screen.inputs.source.split('.')[0];
  const fused = await ours(patch);
  const unfused = await ours(patch, { forceCut: (id) => id !== last });
  const hand = byHand();
  const picture = pictureOf(fused);
  requireSame('The hand-written pass', picture, pictureOf(hand), 0.1);
  requireSame('The unfused chain', picture, pictureOf(unfused), 0.1);
  const ratio = await race({ fused, hand, unfused });
  return [
    atMost('chain: ours / hand-written', ratio('fused', 'hand'), 1.1),
    atLeast('chain: unfused / ours', ratio('unfused', 'fused'), 4),
  ];
}
