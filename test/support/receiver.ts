// A UDP receiver on loopback.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';

export async function receiver(onPacket = (_packet) => {}) {
  const socket = createSocket('udp4');
  const packets = [];
  socket.on('message', (packet) => packets.push(packet));
  socket.on('message', onPacket);
  await once(socket.bind(0, '127.0.0.1').unref(), 'listening');
  return { port: socket.address().port, packets, close: () => socket.close() };
}
