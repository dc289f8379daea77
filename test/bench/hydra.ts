// Three everyday patches, against hydra's own nearest operators for the same work.
import Hydra from 'hydra-synth';
import { atMost, ours, profile, race, requireMoving } from './race';

const WIDTH = 1024;
const HEIGHT = 512;

export function hydraOf(sketch) {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const settings = { makeGlobal: false, autoLoop: false, detectAudio: false, enableStreamCapture: false };
  const it = new Hydra({ canvas, width: WIDTH, height: HEIGHT, ...settings });
  sketch(it.synth);
  return { gl: canvas.getContext('webgl'), frame: () => it.tick(1000 / 60) };
}

/** One picture of 1280 × 720, which each contender has to upload in every frame. */
function camera() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1280, height: 720 });
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  pen.fillStyle = pen.createLinearGradient(0, 0, 1280, 720);
  for (const [at, colour] of ['#000', '#fa4', '#012', '#8df'].entries()) pen.fillStyle.addColorStop(at / 3, colour);
  pen.fillRect(0, 0, 1280, 720);
  let version = 0;
  const picture = () => ({ source: canvas, still: false, version });
  return { canvas, feed: () => ({ update: () => version++, picture, notice() {}, dispose() {} }) };
}

const node = (type, inputs = {}, params = {}) => ({
  type,
  params,
  inputs: Object.fromEntries(Object.entries(inputs).map(([name, from]) => [name, `${from}.out`])),
});
const wave = node('generator/oscillator', {}, { frequency: 2 });

const WORK = {
  'noise displacing an oscillator': [
    {
      wave,
      noise: node('generator/noise'),
      last: node('space/displace', { source: 'wave', by: 'noise' }),
    },
    ({ osc, noise }) => osc(50, 0.25, 0.75).modulate(noise(4, 0.25), 0.25).out(),
  ],
  'a kaleidoscope with feedback': [
    {
      wave,
      mirrors: node('space/kaleidoscope', { source: 'wave' }),
      before: node('image/feedback', { next: 'last' }, { keep: 1, zoom: 1.01, rotate: 0.5 }),
      last: node('colour/mix', { a: 'mirrors', b: 'before' }, { amount: 0.8 }),
    },
    ({ osc, src, o0 }) => osc(50, 0.25, 0.75).kaleid(6).blend(src(o0).scale(1.01).rotate(0.009), 0.8).out(),
  ],
  'a camera through key and blend': [
    {
      wave,
      camera: node('input/camera'),
      key: node('colour/key', { source: 'camera' }, { mode: 'luma' }),
      last: node('colour/blend', { base: 'wave', layer: 'key' }),
    },
    ({ osc, src, s0 }, canvas) => {
      s0.init({ src: canvas, dynamic: true });
      osc(50, 0.25, 0.75).layer(src(s0).luma(0.25, 0.1)).out();
    },
  ],
};

export async function hydra() {
  const { canvas, feed } = camera();
  const rows = [];
  for (const [name, [nodes, sketch]] of Object.entries(WORK)) {
    const screen = node('output/screen', { source: 'last' });
    const contenders = {
      ours: await ours({ format: 'fieldwork', version: 3, nodes: { ...nodes, screen } }, { camera: feed }),
      hydra: hydraOf((synth) => sketch(synth, canvas)),
    };
    for (const [who, contender] of Object.entries(contenders)) requireMoving(`${name}: ${who}`, contender);
    const ratio = await race(contenders, { rounds: 11, frames: 8 });
    await profile(name, contenders.ours);
    rows.push(atMost(`hydra: ours / hydra, ${name}`, ratio('ours', 'hydra'), 1));
  }
  return rows;
}
