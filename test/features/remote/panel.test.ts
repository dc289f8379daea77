import { expect, test } from 'vitest';
import { groupsOf } from '../../../src/features/remote/panel';
import { rig } from '../../support/rig';

test('a value that counts in beats is shown in beats', () => {
  const lfo = { type: 'value/lfo', exposed: ['speed'] };
  const { show } = rig({ free: lfo, synced: { ...lfo, beats: ['speed'] } });
  const controls = groupsOf(show, 0).flatMap((group) => (group.tab === 'Controls' ? group.controls : []));
  expect(Object.fromEntries(controls.map(({ target, range }) => [target, range.unit]))).toEqual({
    'free.speed': 'Hz',
    'synced.speed': 'a beat',
  });
});
