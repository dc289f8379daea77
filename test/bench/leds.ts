// From a field to the bytes of a frame, against the fastest JavaScript loop, and against ten times the LEDs.
import { catalog } from '../../src/apps/catalog';
import { noiseByHand } from './leds-by-hand';
import { atLeast, atMost, ours, profile, race, requireSame } from './race';

const COUNT = 100_000;

/** Live frames never wait for their bytes. Here each does, so that all of its work is counted. */
async function withCount(count) {
  const nodes = {
    noise: { type: 'generator/noise', params: { kind: 'fractal', octaves: 4, scale: 2, roughness: 0.5 } },
    ball: { type: 'layout/sphere', params: { count } },
    leds: { type: 'output/leds', inputs: { source: 'noise.out', layout: 'ball.out' } },
  };
  const { scheduler, gpu, ledOutputs } = await ours({ format: 'fieldwork', version: 3, nodes });
  const frame = () => {
    scheduler.frame(1 / 60);
    scheduler.renderer.readbacks.collect(true);
  };
  return { frame, scheduler, gpu, output: ledOutputs.outputs.get('leds') };
}

export async function leds() {
  const many = await withCount(COUNT);
  const more = await withCount(10 * COUNT);
  const { period } = catalog.get('generator/noise').inputs.phase;
  const bytesAt = noiseByHand(many.output.layout.positions, COUNT);
  const loop = { frame: () => bytesAt(many.scheduler.instance('noise').motion / period) };
  for (let frame = 0; frame < 30; frame++) many.frame();
  requireSame('The loop', many.output.links[0].frame, loop.frame(), 0.1);
  const ratio = await race({ many, loop, more }, { rounds: 11, frames: 5 });
  await profile('leds', many);
  return [
    atLeast('leds: the fastest loop / ours, at 100,000', ratio('loop', 'many'), 5),
    atMost('leds: time at 1,000,000 / at 100,000', ratio('more', 'many'), 11),
  ];
}
