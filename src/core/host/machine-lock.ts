// A lock that every process on this machine sees. It is a listening local socket, which the system frees when its
// process dies, and through which others ask who holds it, or ask for it.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { codeOf } from './network-errors';

const ASK_HOLDER = '?';
const ASK_RELEASE = '!';
/** Long enough for a holder to send its last black frames. */
const ANSWER_MILLISECONDS = 3000;
const LONGEST_ANSWER = 200;
const UNKNOWN_HOLDER = 'another program';

export interface LockHolder {
  /** How others are to name it. */
  description: string;
  /** Another process wants the lock. Resolves once it has been released. */
  onAsked(): Promise<unknown>;
}

/** Linux and Windows have sockets that are not files. */
function addressOf(name: string): { path: string; isFile: boolean } {
  const id = `fieldwork-${createHash('sha256').update(name).digest('hex').slice(0, 24)}`;
  if (process.platform === 'linux') return { path: `\0${id}`, isFile: false };
  if (process.platform === 'win32') return { path: `\\\\.\\pipe\\${id}`, isFile: false };
  return { path: join(tmpdir(), id), isFile: true };
}

/** Returns a function that releases the lock, or the description of whoever holds it. */
export async function lockOnMachine(name: string, holder: LockHolder): Promise<(() => void) | string> {
  const { path, isFile } = addressOf(name);
  for (let attempt = 0; attempt < 2; attempt++) {
    const server = serverFor(holder);
    try {
      await once(server.listen(path), 'listening');
      return () => void server.close();
    } catch (error) {
      // A machine that allows no such socket must still play its show.
      if (codeOf(error) !== 'EADDRINUSE') return () => {};
    }
    const other = await holderOf(name);
    if (other !== undefined) return other;
    // A process that was killed leaves its file behind.
    if (isFile) await rm(path, { force: true }).catch(() => {});
  }
  return UNKNOWN_HOLDER;
}

/** Undefined if the lock is free. */
export function holderOf(name: string): Promise<string | undefined> {
  return ask(name, ASK_HOLDER);
}

/** Resolves once the holder has let go, or has had time to. */
export async function askToRelease(name: string): Promise<void> {
  await ask(name, ASK_RELEASE);
}

function serverFor({ description, onAsked }: LockHolder): Server {
  const server = createServer((socket) => {
    socket.on('error', () => {}).setTimeout(ANSWER_MILLISECONDS, () => socket.destroy());
    socket.once('data', async (question) => {
      if (question.toString() === ASK_RELEASE) await onAsked();
      socket.end(description);
    });
  });
  return server.on('error', () => {}).unref();
}

function ask(name: string, question: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    const socket = connect(addressOf(name).path);
    const finish = (answer?: string): void => {
      socket.destroy();
      resolve(answer);
    };
    socket.setTimeout(ANSWER_MILLISECONDS, () => finish(UNKNOWN_HOLDER));
    socket.on('data', (answer) => finish(answer.toString('utf8', 0, LONGEST_ANSWER)));
    socket.on('error', () => finish()).on('end', finish);
    socket.write(question);
  });
}
