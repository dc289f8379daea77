// Port 6454, which some Art-Net nodes insist on as the source, and to which all of them answer.
import type { Socket } from 'node:dgram';
import { ANY_ADDRESS, bindFor, bindUdp, closeUdp, connectUdp, isLoopback } from '../../../core/host/udp-socket';
import { PORTS } from '../stream';

/** Our sockets on the port, with their addresses. Each stream has its own, so a dead node blocks no other stream. */
const boundSockets = new Map<Socket, string>();
const listeners = new Set<(packet: Uint8Array) => void>();
/** Binds run one at a time, or the exclusive test bind of one would make the port look taken to another. */
let bindQueue: Promise<unknown> = Promise.resolve();

/** Calls `listener` with each packet that arrives on any of our sockets on the port. Returns what unsubscribes it. */
export function onArtNetPacket(listener: (packet: Uint8Array) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

async function bindIfFree(address: string): Promise<Socket> {
  if (![...boundSockets.values()].includes(address)) {
    // A shared bind would succeed beside another program, and take its packets. An exclusive one fails instead.
    await closeUdp(await bindUdp(address, PORTS.artnet));
    // Windows lets even that succeed beside a program that listens on every address.
    if (process.platform === 'win32') await closeUdp(await bindUdp(ANY_ADDRESS, PORTS.artnet));
  }
  const socket = await bindUdp(address, PORTS.artnet, true);
  boundSockets.set(socket, address);
  return socket
    .on('close', () => boundSockets.delete(socket))
    .on('message', (packet) => listeners.forEach((listener) => listener(packet)));
}

/** Binds the port on one address only, which leaves it free on loopback. Undefined if another program has it. */
export function bindArtNet(address: string): Promise<Socket | undefined> {
  const socket = bindQueue.then(() => bindIfFree(address)).catch(() => undefined);
  bindQueue = socket;
  return socket;
}

/** The local address that routes to a node. Undefined for a node on this machine, which needs the port itself. */
export async function localAddressFor(node: string, port: number): Promise<string | undefined> {
  if (isLoopback(node)) return undefined;
  const probe = await connectUdp(await bindFor(node), node, port, true);
  const { address } = probe.address();
  await closeUdp(probe);
  return address === node ? undefined : address;
}

/** Connects from port 6454 if that is free, and otherwise from any port. */
export async function connectArtNet(node: string, port: number): Promise<Socket> {
  const address = await localAddressFor(node, port);
  const onArtNetPort = address && (await bindArtNet(address));
  const connected = onArtNetPort && (await connectUdp(onArtNetPort, node, port, true).catch(() => undefined));
  return connected || connectUdp(await bindFor(node), node, port, true);
}
