// Eight races against hydra, as it comes, and their geometric mean.
import Hydra from 'hydra-synth';
import { RACES } from './hydra-races';
import { patchOf } from './nodes';
import { atMost, ours, pictureOf, profile, race, releaseContexts, requireMoving, requireSame } from './race';

/** Pictures are compared once a loop has filled. */
const COMPARED_FRAME = 30;

function hydraOf(sketch, [width, height]) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const settings = { makeGlobal: false, autoLoop: false, detectAudio: false, enableStreamCapture: false };
  const it = new Hydra({ canvas, width, height, ...settings });
  sketch(it.synth);
  // Its clock moves before it draws, and ours after.
  it.synth.time = -1 / 60;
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

export async function hydra() {
  const { canvas, feed } = camera();
  const rows = [];
  for (const [name, { stage, nodes, sketch, tolerance, target = 0.95 }] of Object.entries(RACES)) {
    const contenders = {
      ours: await ours(patchOf(nodes, stage), { camera: feed }),
      hydra: hydraOf((synth) => sketch(synth, canvas), stage),
    };
    for (const [who, contender] of Object.entries(contenders))
      requireMoving(`${name}: ${who}`, contender, COMPARED_FRAME);
    if (tolerance) requireSame(`${name}: hydra`, pictureOf(contenders.ours), pictureOf(contenders.hydra), tolerance);
    const ratio = await race(contenders, { rounds: 15, frames: 8 });
    await profile(name, contenders.ours);
    releaseContexts();
    rows.push(atMost(`hydra: ours / hydra, ${name}`, ratio('ours', 'hydra'), target));
  }
  const mean = rows.reduce((product, { ratio }) => product * ratio, 1) ** (1 / rows.length);
  return [...rows, atMost('hydra: the geometric mean of those', mean, 0.7)];
}
