// The cue and the time that a patch had reached, kept on disk so that it outlasts a power cut.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { ShowPlace } from '../headless/job';

/** A running timeline is written this seldom, to spare a memory card. */
const WRITE_MILLISECONDS = 5000;

export class SavedPlace {
  place: ShowPlace;
  readonly #file: string;
  #written = { place: {} as ShowPlace, at: -Infinity };

  constructor(patchPath: string, fromTop = false) {
    const name = createHash('sha256').update(resolve(patchPath)).digest('hex').slice(0, 16);
    this.#file = join(envPaths('fieldwork', { suffix: '' }).log, `cue-${name}`);
    // The time has a line of its own after the cue's id.
    const [cue, seconds, state] = (existsSync(this.#file) ? readFileSync(this.#file, 'utf8') : '').split('\n');
    const timeline = Number(seconds) > 0 ? { seconds: Number(seconds), playing: state !== 'paused' } : undefined;
    this.place = this.#written.place = { cue: cue || undefined, timeline };
    if (fromTop) this.keep({});
  }

  keep(place: ShowPlace): void {
    const { cue, timeline } = (this.place = place);
    const written = this.#written.place;
    const hasChanged = cue !== written.cue || timeline?.playing !== written.timeline?.playing;
    const isDue =
      timeline?.seconds !== written.timeline?.seconds && performance.now() - this.#written.at > WRITE_MILLISECONDS;
    if (!hasChanged && !isDue) return;
    this.#written = { place, at: performance.now() };
    const lines = [cue ?? '', ...(timeline ? [timeline.seconds, timeline.playing ? 'playing' : 'paused'] : [])];
    try {
      mkdirSync(dirname(this.#file), { recursive: true });
      if (cue === undefined && !timeline) rmSync(this.#file, { force: true });
      else writeFileSync(this.#file, lines.join('\n'), { flush: true });
    } catch {
      // An installation's disk may be read-only. The place stays in memory, so it still survives a browser restart.
    }
  }
}
