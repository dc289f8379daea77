// The cue that a patch had reached, kept on disk so that it outlasts a power cut.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';

export class SavedCue {
  /** The cue's id. */
  cue: string | undefined;
  readonly #file: string;

  constructor(patchPath: string, fromTop = false) {
    const name = createHash('sha256').update(resolve(patchPath)).digest('hex').slice(0, 16);
    this.#file = join(envPaths('fieldwork', { suffix: '' }).log, `cue-${name}`);
    this.cue = existsSync(this.#file) ? readFileSync(this.#file, 'utf8') : undefined;
    if (fromTop) this.keep(undefined);
  }

  keep(cue: string | undefined): void {
    if (cue === this.cue) return;
    this.cue = cue;
    try {
      mkdirSync(dirname(this.#file), { recursive: true });
      if (cue === undefined) rmSync(this.#file, { force: true });
      else writeFileSync(this.#file, cue, { flush: true });
    } catch {
      // An installation's disk may be read-only. The cue stays in memory, so it still survives a browser restart.
    }
  }
}
