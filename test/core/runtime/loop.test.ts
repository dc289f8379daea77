import { expect, test } from 'vitest';
import { phasesToStore, storePhases } from '../../../src/core/show/stopped';
import { rig } from '../../support/rig';

test('noise that is stopped in a loop stays where it was, on both axes', () => {
  const nodes = {
    noise: { type: 'generator/noise' },
    screen: { type: 'output/screen', inputs: { source: 'noise.out' } },
  };
  const { scheduler, show, catalog, run, edit } = rig(nodes, { sections: { loop: 8 } });
  const axes = () => [scheduler.instance('noise').motion, scheduler.instance('noise').motionAcross];
  run(200);
  const before = axes();
  edit((patch) => {
    patch.nodes.noise.params = { speed: 0 };
    storePhases(patch, phasesToStore(show.patch, structuredClone(patch), catalog, scheduler.instancesByIdentity()));
  });
  run(5);
  expect(before[1]).toBeGreaterThan(0.5);
  expect(axes()).toEqual(before.map((axis) => expect.closeTo(axis, 4)));
});
