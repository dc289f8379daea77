// Bloom, and a chain of finishing nodes, against the same effects in the postprocessing package.
import {
  BloomEffect,
  BrightnessContrastEffect,
  EffectComposer,
  EffectPass,
  HueSaturationEffect,
  LookupTexture,
  LUT3DEffect,
  NoiseEffect,
  ShaderPass,
  ToneMappingEffect,
  ToneMappingMode,
  VignetteEffect,
} from 'postprocessing';
import { FloatType, HalfFloatType, ShaderMaterial, WebGLRenderer } from 'three';
import { PendingLoads } from '../../src/core/browser/assets';
import { atMost, ours, profile, race, requireMoving } from './race';

const WIDTH = 1280;
const HEIGHT = 720;
const LUT_SIZE = 33;

/** The same bands as our oscillator, and then one pass of effects. */
function theirs(effects, frameBufferType) {
  const renderer = new WebGLRenderer({
    antialias: false,
    depth: false,
    stencil: false,
    powerPreference: 'high-performance',
  });
  renderer.setSize(WIDTH, HEIGHT, false);
  const composer = new EffectComposer(renderer, { frameBufferType, depthBuffer: false });
  const phase = { value: 0 };
  const bands = new ShaderMaterial({
    uniforms: { phase },
    vertexShader: 'void main() { gl_Position = vec4(position.xy, 1.0, 1.0); }',
    fragmentShader: `uniform float phase;
      void main() { gl_FragColor = vec4(0.5 - 0.5 * cos(6.2831853 * (gl_FragCoord.x / ${HEIGHT / 2}.0 - phase + vec3(0.12, 0.0, -0.12))), 1.0); }`,
  });
  composer.addPass(new ShaderPass(bands));
  composer.addPass(new EffectPass(undefined, ...effects()));
  return { gl: renderer.getContext(), frame: () => ((phase.value += 0.25 / 60), composer.render(1 / 60)) };
}

async function chainOf(...steps) {
  const all = [['generator/oscillator'], ...steps, ['output/screen']];
  const nodes = Object.fromEntries(
    all.map(([type, params], at) => [
      `n${at}`,
      { type, params, ...(at > 0 && { inputs: { source: `n${at - 1}.out` } }) },
    ]),
  );
  const entries = Array.from({ length: LUT_SIZE ** 3 }, (_, at) =>
    [0, 1, 2].map((axis) => (Math.floor(at / LUT_SIZE ** axis) % LUT_SIZE) / (LUT_SIZE - 1)).join(' '),
  );
  const url = URL.createObjectURL(new Blob([`LUT_3D_SIZE ${LUT_SIZE}\n${entries.join('\n')}`]));
  const pending = new PendingLoads();
  const contender = await ours(
    { format: 'fieldwork', version: 3, stage: [WIDTH, HEIGHT], nodes },
    { pending, assets: async (name) => ({ name, url, release() {} }) },
  );
  await pending.settled();
  return contender;
}

/** They get whichever kind of float is quicker on this device. */
async function against(name, contender, effects, target) {
  const contenders = { ours: contender, halves: theirs(effects, HalfFloatType), floats: theirs(effects, FloatType) };
  for (const [who, each] of Object.entries(contenders)) requireMoving(`${name}: ${who}`, each);
  if (contender.scheduler.notices().length > 0) throw new Error(JSON.stringify(contender.scheduler.notices()));
  const ratio = await race(contenders, { rounds: 7, frames: 3 });
  await profile(name, contender);
  return atMost(
    `finishing: ours / postprocessing, ${name}`,
    Math.max(ratio('ours', 'halves'), ratio('ours', 'floats')),
    target,
  );
}

export async function finishing() {
  const bloom = await chainOf(['finish/bloom', { threshold: 0.5, radius: 2 }]);
  const levels = [...bloom.scheduler.plan.buffers.keys()].filter((key) => key.includes('.down')).length;
  const chain = await chainOf(
    ['finish/tone-map', { curve: 'agx' }],
    ['finish/lut', { file: 'neutral.cube' }],
    ['finish/grade', { gamma: 1.1, saturation: 1.1 }],
    ['finish/vignette'],
    ['finish/grain'],
  );
  return [
    await against('bloom', bloom, () => [new BloomEffect({ mipmapBlur: true, levels, luminanceThreshold: 0.2 })], 1),
    await against(
      'tone map, LUT, grade, vignette and grain',
      chain,
      () => [
        new ToneMappingEffect({ mode: ToneMappingMode.AGX }),
        new LUT3DEffect(LookupTexture.createNeutral(LUT_SIZE), { tetrahedralInterpolation: true }),
        new BrightnessContrastEffect({ contrast: 0.1 }),
        new HueSaturationEffect({ saturation: 0.1 }),
        new VignetteEffect(),
        new NoiseEffect({ premultiply: true }),
      ],
      0.8,
    ),
  ];
}
