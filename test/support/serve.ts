// `fieldwork serve` as a process of its own, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from './ports';

/** Resolves once it serves or has ended. With a `room` folder, it serves a room too. */
export async function startServer({ room, env, media } = {}) {
  const port = await freePort();
  const roomPort = await freePort();
  const flags = room ? ['--room', room, '--host', '127.0.0.1', '--room-port', roomPort] : [];
  if (media) flags.push('--media', media);
  const child = spawn(process.execPath, ['bin/fieldwork.js', 'serve', '--no-open', '--port', port, ...flags], {
    env: { ...process.env, ...env },
  });
  const ended = once(child, 'close').then(([status]) => status);
  const stop = (signal = 'SIGTERM') => (child.kill(signal), ended);
  const server = { port, roomPort, child, ended, stop, output: '', errors: '' };
  child.stderr.on('data', (text) => (server.errors += text));
  const serving = new Promise((resolve) =>
    child.stdout.on('data', (text) => (room ? /#room=/ : /is at/).test((server.output += text)) && resolve()),
  );
  await Promise.race([serving, ended]);
  return Object.assign(server, { key: /#room=(\S+)/.exec(server.output)?.[1] });
}
