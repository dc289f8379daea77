// `fieldwork serve`: the editor and the bridge, on loopback, and perhaps a room beside them.
import open from 'open';
import { catalog } from '../catalog';
import { Refusal, messageOf } from '../../core/patch/refusal';
import { format } from '../format';
import { APP_FOLDER } from './folders';
import { checkOscHost } from '../../features/osc/host/osc-in';
import type { Room, RoomOptions } from '../../features/rooms/host/server';
import { folder, listen, type Site } from '../../core/host/server';
import { printable } from '../../core/host/terminal';

interface Options extends Omit<RoomOptions, 'folder' | 'port' | 'app' | 'catalog' | 'format'> {
  port: number;
  open: boolean;
  oscHost?: string;
  room?: string;
  roomPort?: number;
}

export async function serve(options: Options): Promise<void> {
  const { port, oscHost } = options;
  if (oscHost !== undefined) checkOscHost(oscHost);
  const app = folder(APP_FOLDER);
  const room = options.room
    ? await (
        await import('../../features/rooms/host/server')
      ).openRoom({ ...options, app, catalog, format, folder: options.room, port: options.roomPort ?? port + 1 })
    : undefined;
  const site = await listen(room?.leader.handle ?? app, port, {
    bridge: true,
    oscHost,
    upgrade: room?.leader.upgrade,
  }).catch(async (error: NodeJS.ErrnoException) => {
    await room?.close();
    throw new Refusal(
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use. If Fieldwork is already running, open http://localhost:${port}/. Otherwise stop that program, or choose a --port: the browser keeps a separate library of patches for each.`
        : `Cannot listen on port ${port}: ${messageOf(error)}`,
    );
  });
  // Ctrl+C under npm arrives twice, and the second must not cut the blackout short. SIGHUP is a closed terminal.
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void (stopping ??= stop(site, room)));
  console.log(`Fieldwork is at ${site.url} (Ctrl+C stops it)`);
  if (oscHost) console.log(`Once OSC is switched on, whoever can reach ${oscHost} can control the patch.`);
  if (room) console.log(room.announcement);
  // The address has been printed, so a machine without a desktop loses nothing.
  if (options.open) await open(site.url).catch(() => {});
}

/** The exit status is 1 if the room could not be saved. */
async function stop(site: Site, room: Room | undefined): Promise<void> {
  const outcomes = await Promise.allSettled([site.close(), room?.close()]);
  const faults = outcomes.filter((outcome) => outcome.status === 'rejected');
  for (const { reason } of faults) console.error(printable(messageOf(reason)));
  process.exit(faults.length > 0 ? 1 : 0);
}
