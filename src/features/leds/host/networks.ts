// The networks that this machine is on.
import { networkInterfaces } from 'node:os';
import { Refusal } from '../../../core/patch/refusal';

interface Network {
  name: string;
  address: string;
  broadcast: string;
}

export function networks(): Network[] {
  return Object.entries(networkInterfaces()).flatMap(([name, entries = []]) =>
    entries.flatMap(({ family, address, netmask }) => {
      const mask = netmask.split('.').map(Number);
      const broadcast = address.split('.').map((part, at) => Number(part) | (255 - (mask[at] as number)));
      return family === 'IPv4' ? { name, address, broadcast: broadcast.join('.') } : [];
    }),
  );
}

/** `wanted` is an interface's name, which outlasts a change of address, or this machine's address on it. */
export function findNetwork(wanted: string): Network {
  const all = networks();
  const found = all.find(({ name, address }) => name === wanted || address === wanted);
  if (found) return found;
  const known = all.map(({ name, address }) => `${name} (${address})`).join(', ');
  throw new Refusal(`This machine is not on the network ${wanted}. It is on ${known}.`);
}
