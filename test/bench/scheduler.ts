// The scheduler's own time, over a GPU that does nothing: it should follow the nodes that change, not those that are there.
import { rig, RecordingGpu } from '../support/rig';
import { largePatch } from './large-patch';
import { atMost, race } from './race';

export class IdleGpu extends RecordingGpu {
  program(spec) {
    return { ...super.program(spec), set() {}, draw() {} };
  }
}

function running(count, moving) {
  const { scheduler: it } = rig(largePatch(count, moving).nodes, { gpu: new IdleGpu() });
  if (it.plan.live.length <= count) throw new Error(`Not all ${count} nodes run.`);
  return { frame: () => it.frame(1 / 60) };
}

export async function scheduler() {
  const contenders = { few: running(100, 100), mostlyStill: running(1000, 100), many: running(1000, 1000) };
  const ratio = await race(contenders, { rounds: 11, frames: 60 });
  return [
    atMost('scheduler: 1,000 nodes that move / 100', ratio('many', 'few'), 12),
    atMost('scheduler: 100 that move among 1,000 / alone', ratio('mostlyStill', 'few'), 1.5),
  ];
}
