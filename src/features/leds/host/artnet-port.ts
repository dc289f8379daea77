// Port 6454, which some Art-Net nodes insist on as the source, and to which all of them answer.
import type { Socket } from 'node:dgram';
import { ANY_ADDRESS, bindFor, bindUdp, closeUdp, connectUdp, isLoopback } from '../../../core/host/udp-socket';
import { PORTS } from '../stream';

/** Our sockets on the port, with their addresses. Each stream has its own, so a dead node fills only its buffer. */
const held = new Map<Socket, string>();
const listeners = new Set<(packet: Uint8Array) => void>();
/** One bind at a time, or a trial of ours would look like another program. */
let turn: Promise<unknown> = Promise.resolve();

/** Hears what arrives on any of our sockets on the port, until the function that it gives is called. */
export function overhear(listener: (packet: Uint8Array) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

async function claim(address: string): Promise<Socket> {
  if (![...held.values()].includes(address)) {
    // A shared bind would succeed beside another program, and take its packets. An exclusive one fails instead.
    await closeUdp(await bindUdp(address, PORTS.artnet));
    // Windows lets even that succeed beside a program that listens on every address.
    if (process.platform === 'win32') await closeUdp(await bindUdp(ANY_ADDRESS, PORTS.artnet));
  }
  const socket = await bindUdp(address, PORTS.artnet, true);
  held.set(socket, address);
  return socket
    .on('close', () => held.delete(socket))
    .on('message', (packet) => listeners.forEach((listener) => listener(packet)));
}

/** The port on one address only, which leaves it free on loopback. Gives nothing if another program has it. */
export function bindArtNet(address: string): Promise<Socket | undefined> {
  const socket = turn.then(() => claim(address)).catch(() => undefined);
  turn = socket;
  return socket;
}

/** Our address on the way to a node. A node on this machine gives none, since it needs the port itself. */
export async function addressFacing(node: string, port: number): Promise<string | undefined> {
  if (isLoopback(node)) return undefined;
  const trial = await connectUdp(await bindFor(node), node, port, true);
  const { address } = trial.address();
  await closeUdp(trial);
  return address === node ? undefined : address;
}

/** From port 6454 if that can be had, and from any other if not. */
export async function connectArtNet(node: string, port: number): Promise<Socket> {
  const address = await addressFacing(node, port);
  const proper = address && (await bindArtNet(address));
  const connected = proper && (await connectUdp(proper, node, port, true).catch(() => undefined));
  return connected || connectUdp(await bindFor(node), node, port, true);
}
