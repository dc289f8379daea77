// A link over UDP, for DDP, Art-Net and sACN.
import type { Socket } from 'node:dgram';
import { resolveHost, codeOf } from '../../../core/host/network-errors';
import { ANY_ADDRESS, bindFor, bindUdp, connectUdp } from '../../../core/host/udp-socket';
import { multicastGroup } from '../protocols/sacn';
import { MULTICAST, type Stream } from '../stream';
import { connectArtNet } from './artnet-port';
import type { ControllerLink, OnLost } from './link';
import { findNetwork } from './networks';

/** Lets a burst of small frames through, while a large frame must have left before the next is taken. */
const MOST_UNSENT_PACKETS = 64;
/** How long a closed port is reported. It spans two keep-alives, each of which would renew the error. */
const PORT_CLOSED_MILLISECONDS = 2000;
/** Windows reports a closed port as a reset. */
const PORT_CLOSED_CODES = ['ECONNREFUSED', 'ECONNRESET'];

async function socketFor({ protocol, host, port, network }: Stream): Promise<Socket> {
  if (host === MULTICAST) {
    const localAddress = network ? findNetwork(network).address : ANY_ADDRESS;
    const socket = await bindUdp(localAddress, 0);
    if (network) socket.setMulticastInterface(localAddress);
    return socket;
  }
  const address = await resolveHost(host);
  return protocol === 'artnet'
    ? connectArtNet(address, port)
    : connectUdp(await bindFor(address), address, port, false);
}

export async function openUdp(stream: Stream, onLost: OnLost): Promise<ControllerLink> {
  const socket = await socketFor(stream);
  let unsent = 0;
  let onDrained: (() => void) | undefined;
  let portClosed: { error: Error; at: number } | undefined;
  let closed = false;

  function onError(error: Error): void {
    // Keep sending to a closed port, so that the receiver has a frame as soon as it starts.
    if (PORT_CLOSED_CODES.includes(codeOf(error) ?? '')) portClosed = { error, at: performance.now() };
    else onLost(error);
  }

  function onSent(error: Error | null): void {
    if (error) onError(error);
    if (--unsent === 0) onDrained?.();
  }

  socket.on('error', onError);
  return {
    get busy() {
      return unsent > MOST_UNSENT_PACKETS;
    },
    get recentError() {
      return portClosed && performance.now() - portClosed.at < PORT_CLOSED_MILLISECONDS ? portClosed.error : undefined;
    },
    write(packets) {
      unsent += packets.length;
      for (const { bytes, universe = 0 } of packets)
        if (stream.host === MULTICAST) socket.send(bytes, stream.port, multicastGroup(universe), onSent);
        else socket.send(bytes, onSent);
    },
    end: () => new Promise((resolve) => (unsent === 0 ? resolve() : (onDrained = resolve))),
    destroy() {
      if (!closed) socket.close();
      closed = true;
    },
  };
}
