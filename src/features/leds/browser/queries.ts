// What the page can ask of the bridge: Art-Net nodes, this machine's networks, and a WLED controller's set-up.
import * as v from 'valibot';
import { addressFault } from '../../../core/address';
import { parseMessage, bridgeUrl, NO_BRIDGE } from '../../../core/browser/bridge';
import { Refusal } from '../../../core/patch/refusal';
import { PORTS, type ArtNetNode, type BridgeQuery } from '../stream';
import { wledSetupSchema, type WledSetup } from '../wled-setup';
import { chosenNetwork } from './bridge-sender';

/** Enough for a slow DNS lookup, plus the three seconds that Art-Net nodes have to reply. */
const TIMEOUT_MILLISECONDS = 20_000;

const DiscoveredNodes = v.object({
  nodes: v.array(v.object({ address: v.string(), name: v.string(), universes: v.array(v.number()) })),
});
const Networks = v.object({ networks: v.array(v.object({ name: v.string(), address: v.string() })) });
const Failure = v.object({ message: v.string() });

/** Sends one ArtPoll, to a node or to a broadcast address. It takes three seconds, and rejects with a `Refusal`. */
export async function discoverArtNet(address: string, port = PORTS.artnet): Promise<ArtNetNode[]> {
  const fault = addressFault(address, port);
  if (fault) throw new Refusal(fault);
  return (await ask({ discover: address, port, network: chosenNetwork() }, DiscoveredNodes)).nodes;
}

export async function listNetworks(): Promise<{ name: string; address: string }[]> {
  return (await ask({ networks: true }, Networks)).networks;
}

export function askWled(host: string, port: number): Promise<WledSetup> {
  return ask({ wled: host, port }, wledSetupSchema);
}

async function ask<Answer>(query: BridgeQuery, schema: v.GenericSchema<Answer>): Promise<Answer> {
  const answer = await exchange(query).catch(() => undefined);
  if (v.is(schema, answer)) return answer;
  throw new Refusal(v.is(Failure, answer) ? answer.message : NO_BRIDGE);
}

async function exchange(query: BridgeQuery): Promise<unknown> {
  const socket = new WebSocket(bridgeUrl());
  const timer = setTimeout(() => socket.close(), TIMEOUT_MILLISECONDS);
  socket.addEventListener('open', () => socket.send(JSON.stringify(query)));
  const answer = await new Promise((resolve) => {
    socket.addEventListener('message', ({ data }) => resolve(parseMessage(data)));
    socket.addEventListener('close', () => resolve(undefined));
  });
  clearTimeout(timer);
  socket.close();
  return answer;
}
