// The real runner of held patches, over a GPU that only keeps a record.
import { format } from '../../../src/apps/format';
import { PendingLoads } from '../../../src/core/browser/assets';
import { acceptPatch } from '../../../src/core/patch/read';
import { startCues } from '../../../src/features/cues/runtime';
import { SetRunner } from '../../../src/features/deck/browser/runner';
import { startTimeline } from '../../../src/features/timeline/runtime';
import { RecordingGpu, rig } from '../../support/rig';

function runnerDevices(contextOf) {
  let runner;
  return { runnerOf: (identity) => (runner ??= new SetRunner(contextOf())).runnerOf(identity) };
}

/** `devices` are given to the set and to every held patch. */
export function deckRig({ nodes, format: _format, version: _version, ...sections }, devices = {}) {
  const gpu = new RecordingGpu();
  const pending = new PendingLoads();
  const assemble = (outer, show, _identity, page) => {
    const timeline = startTimeline({ show, exact: false });
    const cues = startCues({ show }, timeline.player);
    return {
      devices: {
        show,
        ...timeline.devices,
        ...cues.devices,
        ...devices,
        ...runnerDevices(() => ({ ...outer, show, page })),
      },
      pending: new PendingLoads(),
      beforeFrame() {},
      accept: (data, name) => acceptPatch(data, name, format),
    };
  };
  const page = { depth: 0, counts: { patches: 0, openClips: 0, keptBytes: 0 }, showsPictures: false };
  let runner;
  const running = rig(nodes, {
    gpu,
    sections,
    devices: { ...devices, runnerOf: (identity) => runner?.runnerOf(identity) },
  });
  const { show, scheduler, run } = running;
  runner = new SetRunner({ show, gpu, pending, page, assemble, exact: false });
  /** Lets frames pass in which the clock stands still, until every slot is compiled. */
  const prepare = () => {
    for (let frame = 0; frame < 5 || runner.unprepared > 0; frame++) {
      if (frame > 500) throw new Error('A slot is never prepared.');
      scheduler.frame(0);
    }
    for (let frame = 0; frame < 5; frame++) scheduler.frame(0);
  };
  prepare();
  /** The name of the slot that plays in a layer. */
  const playing = (layer = 1) => runner.holders[0].layers[layer - 1].current?.id.replace(/.*\//, '');
  return {
    ...running,
    runner,
    page,
    prepare,
    playing,
    watch: (frames, layer) => Array.from({ length: frames }, () => (run(1), playing(layer))),
  };
}
