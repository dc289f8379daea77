// A room on the command line.
import { portNumber } from '../../../core/host/arguments';
import type { HostFeature } from '../../../core/host/feature';
import type { RoomOptions } from './server';

interface Options extends Pick<RoomOptions, 'host' | 'cert' | 'key'> {
  room?: string;
  /** A remote is served on `host` too. */
  remote?: boolean;
  roomPort?: number;
}

export const roomsHost: HostFeature<Options> = {
  extend({ program, serve }) {
    serve
      .option('--room <folder>', 'also serve a workshop on the local network, and keep its shelf in this folder')
      .option('--host <address>', 'the interface on which a room or a remote is served')
      .option('--room-port <port>', 'the port of the room; by default, the one after --port', portNumber)
      .option('--cert <file>', 'a certificate for the room, instead of one that it makes')
      .option('--key <file>', 'the private key of that certificate')
      .hook('preAction', () => {
        const { room, remote, host, roomPort, cert, key } = serve.opts<Options>();
        if (!room && !remote && host !== undefined) program.error('error: --host needs --room or --remote');
        if (!room && (roomPort ?? cert ?? key) !== undefined)
          program.error('error: --room-port, --cert and --key need --room');
        if (!cert !== !key) program.error('error: --cert and --key go together');
      });
  },
  async serve(options, site) {
    if (!options.room) return undefined;
    const { openRoom } = await import('./server');
    const room = await openRoom({ ...options, ...site, folder: options.room, port: options.roomPort ?? site.port + 1 });
    return { ...room.leader, announcement: room.announcement, close: () => room.close() };
  },
};
