// A link over UDP, for DDP, Art-Net and sACN.
import type { Socket } from 'node:dgram';
import { resolveHost, codeOf } from '../../../core/host/network-errors';
import { ANY_ADDRESS, bindFor, bindUdp, connectUdp } from '../../../core/host/udp-socket';
import { multicastGroup } from '../protocols/sacn';
import { MULTICAST, type Stream } from '../stream';
import { connectArtNet } from './artnet-port';
import type { ControllerLink, OnLost } from './link';
import { findNetwork } from './networks';

/** Small frames that arrive together all go, while a large one must have left before the next. */
const MOST_UNSENT_PACKETS = 64;
/** Longer than two keep-alives, each of which would be refused again. */
const REFUSAL_LASTS_MILLISECONDS = 2000;
/** Windows reports a closed port as a reset. */
const PORT_CLOSED = ['ECONNREFUSED', 'ECONNRESET'];

async function socketFor({ protocol, host, port, network }: Stream): Promise<Socket> {
  if (host === MULTICAST) {
    const ours = network ? findNetwork(network).address : ANY_ADDRESS;
    const socket = await bindUdp(ours, 0);
    if (network) socket.setMulticastInterface(ours);
    return socket;
  }
  const address = await resolveHost(host);
  return protocol === 'artnet'
    ? connectArtNet(address, port)
    : connectUdp(await bindFor(address), address, port, false);
}

export async function openUdp(stream: Stream, lost: OnLost): Promise<ControllerLink> {
  const socket = await socketFor(stream);
  let unsent = 0;
  let drained: (() => void) | undefined;
  let refusal: { error: Error; at: number } | undefined;
  let closed = false;

  function failed(error: Error): void {
    // Frames go on, so that the receiver has one as soon as it starts.
    if (PORT_CLOSED.includes(codeOf(error) ?? '')) refusal = { error, at: performance.now() };
    else lost(error);
  }

  function sent(error: Error | null): void {
    if (error) failed(error);
    if (--unsent === 0) drained?.();
  }

  socket.on('error', failed);
  return {
    get busy() {
      return unsent > MOST_UNSENT_PACKETS;
    },
    get trouble() {
      return refusal && performance.now() - refusal.at < REFUSAL_LASTS_MILLISECONDS ? refusal.error : undefined;
    },
    write(packets) {
      unsent += packets.length;
      for (const { bytes, universe = 0 } of packets)
        if (stream.host === MULTICAST) socket.send(bytes, stream.port, multicastGroup(universe), sent);
        else socket.send(bytes, sent);
    },
    end: () => new Promise((resolve) => (unsent === 0 ? resolve() : (drained = resolve))),
    destroy() {
      if (!closed) socket.close();
      closed = true;
    },
  };
}
