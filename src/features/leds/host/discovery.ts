// Sends one ArtPoll, and gathers the replies.
import type { Socket } from 'node:dgram';
import { setTimeout as sleep } from 'node:timers/promises';
import { resolveHost, explainNetworkError } from '../../../core/host/network-errors';
import { bindFor } from '../../../core/host/udp-socket';
import { artPoll, readArtPollReply } from '../protocols/artnet';
import { BROADCAST, PORTS, type ArtNetNode, type Discovery, type DiscoveryAnswer } from '../stream';
import { localAddressFor, bindArtNet, onArtNetPacket } from './artnet-port';
import { findNetwork, networks } from './networks';

/** How long Art-Net gives a node to answer. */
const REPLY_MILLISECONDS = 3000;
const MOST_NODES = 1024;
const PORT_TAKEN = `No node answered, but another program has port ${PORTS.artnet}, where the answers go. Close it and try again, or give the node's address yourself.`;

/** Older nodes broadcast their replies, which a socket on our own address does not hear. */
function broadcastAddresses(address: string): string[] {
  const subnet = networks().find((network) => network.address === address);
  return [...(subnet ? [subnet.broadcast] : []), BROADCAST];
}

/** A node with more than four ports sends several replies, which become one entry. */
function addReply(nodes: Map<string, ArtNetNode>, packet: Uint8Array): void {
  const reply = readArtPollReply(packet);
  if (!reply || (nodes.size >= MOST_NODES && !nodes.has(reply.address))) return;
  const known = nodes.get(reply.address) ?? reply;
  const universes = [...new Set([...known.universes, ...reply.universes])].toSorted((a, b) => a - b);
  nodes.set(reply.address, { ...known, universes });
}

export async function discover(
  { discover: host, port, network }: Discovery,
  signal: AbortSignal,
): Promise<DiscoveryAnswer> {
  const nodes = new Map<string, ArtNetNode>();
  const onPacket = (packet: Uint8Array): void => addReply(nodes, packet);
  const unsubscribe = onArtNetPacket(onPacket);
  const sockets: (Socket | undefined)[] = [];
  try {
    const target = host === BROADCAST && network ? findNetwork(network).broadcast : await resolveHost(host);
    const localAddress = await localAddressFor(target, port);
    if (localAddress)
      sockets.push(...(await Promise.all([localAddress, ...broadcastAddresses(localAddress)].map(bindArtNet))));
    const [onArtNetPort] = sockets;
    const socket = onArtNetPort ?? (await bindFor(target)).on('message', onPacket);
    if (!onArtNetPort) sockets.push(socket);
    signal.throwIfAborted();
    socket.setBroadcast(true);
    await new Promise<void>((resolve, reject) =>
      socket.send(artPoll(), port, target, (error) => (error ? reject(error) : resolve())),
    );
    await sleep(REPLY_MILLISECONDS, undefined, { signal });
    if (nodes.size === 0 && localAddress && !onArtNetPort) return { message: PORT_TAKEN };
    return {
      nodes: [...nodes.values()].toSorted((a, b) => a.address.localeCompare(b.address, 'en', { numeric: true })),
    };
  } catch (error) {
    return { message: explainNetworkError(error, host, port) };
  } finally {
    unsubscribe();
    for (const socket of sockets) socket?.close();
  }
}
