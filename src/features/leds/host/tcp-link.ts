// A link over TCP, for OPC.
import { once } from 'node:events';
import { connect } from 'node:net';
import { resolveHost } from '../../../core/host/network-errors';
import { STALL_MILLISECONDS, type Stream } from '../stream';
import type { ControllerLink, OnLost } from './link';

const errorWithCode = (code: string): Error => Object.assign(new Error(code), { code });

export async function openTcp({ host, port }: Stream, onLost: OnLost): Promise<ControllerLink> {
  const socket = connect({ host: await resolveHost(host), port, noDelay: true });
  const timer = setTimeout(() => socket.destroy(errorWithCode('ETIMEDOUT')), STALL_MILLISECONDS);
  await once(socket, 'connect').finally(() => clearTimeout(timer));
  socket.on('error', onLost).on('end', () => onLost(errorWithCode('ECONNRESET')));
  // Nothing is expected back, but the far end's closing is seen only by reading.
  socket.resume();
  return {
    get busy() {
      return socket.writableLength > 0;
    },
    write(packets) {
      for (const { bytes } of packets) socket.write(bytes);
    },
    end: () => new Promise((resolve) => socket.end(resolve)),
    destroy() {
      // A reset discards the stale frames that the system holds for a stalled receiver.
      if (socket.writableLength > 0 && socket.writable) socket.resetAndDestroy();
      else socket.destroy();
    },
  };
}
