import { expect, test } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { withoutNetworkAddresses } from '../../../src/features/venue/network-addresses';
import { node } from '../../support/nodes';
import { patchOf } from '../../support/rig';

test('every output’s address is taken out, wherever its node lies, and nothing else is', () => {
  const inner = {
    where: node('canvas/inlet'),
    lamps: node('output/lamps', { address: 'inner.invalid' }, { address: 'where' }),
  };
  const whole = patchOf(
    {
      leds: node('output/leds', { protocol: 'adalight', address: 'unused.invalid' }),
      osc: node('control/osc-out', { destination: 'desk.invalid:9000', address: '/level' }),
      rig: node('subpatch/rig', { where: 'outer.invalid' }),
      holder: { ...node('generator/noise'), nodes: { leds: node('output/leds', { address: 'held.invalid' }) } },
      empty: node('output/leds', { address: '' }),
    },
    { subpatches: { rig: { nodes: inner } } },
  );
  const before = structuredClone(whole);
  const { patch, addresses } = withoutNetworkAddresses(whole, catalog);
  expect(addresses.map((address) => address.split('.')[0]).toSorted()).toEqual([
    'desk',
    'held',
    'inner',
    'outer',
    'unused',
  ]);
  expect(JSON.stringify(patch)).not.toContain('.invalid');
  expect(patch.nodes.osc.params).toEqual({ address: '/level' });
  expect(whole).toEqual(before);
});
