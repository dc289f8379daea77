// UDP sockets, as promises.
import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';

export const ANY_ADDRESS = '0.0.0.0';

export function isLoopback(address: string): boolean {
  return address.startsWith('127.');
}

/** Port 0 takes any free port. */
export async function bindUdp(address: string, port: number, shared = false): Promise<Socket> {
  // The socket's user adds its own error listener. This one prevents a crash while there is no other.
  const socket = createSocket({ type: 'udp4', reuseAddr: shared }).on('error', () => {});
  try {
    const listening = once(socket, 'listening');
    socket.bind({ address, port, exclusive: true });
    await listening;
    return socket;
  } catch (error) {
    socket.close();
    throw error;
  }
}

/** Binds to any free port, and to loopback alone if the destination is on loopback. */
export function bindFor(destination: string): Promise<Socket> {
  return bindUdp(isLoopback(destination) ? '127.0.0.1' : ANY_ADDRESS, 0);
}

/** This sends nothing. It fixes the route, and lets the socket hear of ICMP errors. A failure closes the socket. */
export async function connectUdp(socket: Socket, address: string, port: number, broadcast: boolean): Promise<Socket> {
  try {
    if (broadcast) socket.setBroadcast(true);
    const connected = once(socket, 'connect');
    socket.connect(port, address);
    await connected;
    return socket;
  } catch (error) {
    socket.close();
    throw error;
  }
}

export function closeUdp(socket: Socket): Promise<void> {
  return new Promise((resolve) => socket.close(resolve));
}
