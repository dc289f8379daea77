// A whole frame of particles with altitude and pressure, against the fastest by hand, and against ten times as many.
import { particlesByHand } from './particles-by-hand';
import patch from './particles.json';
import { atMost, ours, pictureOf, profile, race, requireSame } from './race';

const COUNT = 100_000;
/** The two drift apart by rounding, as any chaotic system does, so they are compared while young. */
const COMPARED_FRAME = 12;

function withCount(count) {
  const counted = structuredClone(patch);
  counted.nodes.particles.params.count = count;
  return ours(counted);
}

export async function particles() {
  const many = await withCount(COUNT);
  const more = await withCount(10 * COUNT);
  const hand = particlesByHand(COUNT);
  for (let frame = 1; frame < COMPARED_FRAME; frame++) for (const contender of [many, hand]) contender.frame();
  requireSame('The hand-written version', pictureOf(many), pictureOf(hand), 0.5);
  const ratio = await race({ many, hand, more }, { rounds: 7, frames: 3 });
  await profile('particles', many);
  return [
    atMost('particles: ours / hand-written, at 100,000', ratio('many', 'hand'), 1.1),
    atMost('particles: time at 1,000,000 / at 100,000', ratio('more', 'many'), 11),
    atMost('particles: memory at 1,000,000 / at 100,000', more.bytes() / many.bytes(), 11),
  ];
}
