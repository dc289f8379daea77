// Which of this machine's networks multicast and "Find nodes" use.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { attempt } from '../../../core/storage/stores';
import { chooseNetwork, chosenNetwork } from '../browser/bridge-sender';
import type { LedOutputs } from '../browser/outputs';
import { listNetworks } from '../browser/queries';

export function NetworkChoice({ ledOutputs }: { ledOutputs: LedOutputs }): VNode {
  const networks = useSignal<{ name: string; address: string }[]>([]);
  const chosen = useSignal(chosenNetwork() ?? '');
  const refresh = (): void => void attempt(async () => (networks.value = await listNetworks()));
  useEffect(refresh, []);
  const choose = (name: string): void => {
    chooseNetwork((chosen.value = name) || undefined);
    ledOutputs.reconnectMulticast();
  };
  return (
    <select
      aria-label="Network"
      value={chosen.value}
      onFocus={refresh}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">The network that the system picks</option>
      {chosen.value && !networks.value.some(({ name }) => name === chosen.value) && <option>{chosen.value}</option>}
      {networks.value.map(({ name, address }) => (
        <option key={address} value={name}>
          {name}, {address}
        </option>
      ))}
    </select>
  );
}
