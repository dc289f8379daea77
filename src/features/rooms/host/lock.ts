// Keeps a second server out of a room's folder, where each would overwrite what the other had saved.
import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { fileFault } from '../../../core/host/files';
import { Refusal } from '../../../core/patch/refusal';

const LOCK_FILE = /^server-(\d+)-[\da-f-]{36}\.lock$/;

/** The names of this process's own lock files. In a container, a server that was killed may have had the same id. */
const ownLocks = new Set<string>();

/**
 * Returns a function that unlocks the folder. Each server writes a lock file of its own before it looks for those of
 * others, so two that start together cannot both miss each other.
 */
export function lockFolder(folder: string): () => void {
  const ownName = `server-${process.pid}-${randomUUID()}.lock`;
  try {
    writeFileSync(join(folder, ownName), '', { mode: 0o600 });
  } catch (error) {
    throw new Refusal(`The room cannot be saved in ${fileFault(folder, error).message}`);
  }
  ownLocks.add(ownName);
  const unlock = (): void => {
    ownLocks.delete(ownName);
    try {
      rmSync(join(folder, ownName));
    } catch {
      // The next server sees that this process has gone.
    }
  };
  for (const name of readdirSync(folder)) {
    const pid = Number(LOCK_FILE.exec(name)?.[1]);
    if (!pid || name === ownName) continue;
    if (pid === process.pid ? ownLocks.has(name) : isRunning(pid) && isModifiedSinceBoot(join(folder, name))) {
      unlock();
      throw new Refusal(
        `Another Fieldwork (process ${pid}) is serving the room in ${folder}. Stop it, or choose another folder. If that process is not Fieldwork, delete ${name} there.`,
      );
    }
    rmSync(join(folder, name), { force: true });
  }
  return unlock;
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 sends nothing.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A lock from before the machine's last boot is stale, even if its process id is in use again. */
function isModifiedSinceBoot(path: string): boolean {
  const { mtimeMs = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
  return mtimeMs > Date.now() - 1000 * uptime();
}
