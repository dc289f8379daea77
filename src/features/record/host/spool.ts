// Where a render is written. The file that was asked for is replaced in one move, and only by a whole render.
import { randomUUID } from 'node:crypto';
import { writeFileSync, appendFileSync, closeSync, existsSync, openSync, rmSync, statSync } from 'node:fs';
import { access, constants, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { fileFault } from '../../../core/host/files';
import { Refusal } from '../../../core/patch/refusal';
import { HEADER_BYTES, FRAME_NUMBER, isVideo, type Container } from '../video-format';

/** Call this before rendering, so that hours of work do not end in a refusal. */
export async function checkWritable(out: string): Promise<void> {
  await access(dirname(out), constants.W_OK).catch((error: unknown) => Promise.reject(fileFault(dirname(out), error)));
  if (!existsSync(out)) return;
  if (!(await stat(out)).isFile()) throw new Refusal(`${out}: not a file.`);
  await access(out, constants.W_OK).catch((error: unknown) => Promise.reject(fileFault(out, error)));
}

export async function replaceAtomically(out: string, write: (path: string) => Promise<void>): Promise<void> {
  // If `out` is a symbolic link, its target is replaced and the link stays.
  const real = await realpath(out).catch(() => out);
  const temporary = `${real}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    await write(temporary);
    await rename(temporary, real);
  } catch (error) {
    await rm(temporary, { force: true });
    throw fileFault(out, error);
  }
}

/** A video as it grows, beside `out`. However the process ends, what it holds is left there, and plays. */
export class Spool {
  readonly path: string;
  /** Why a write failed, if one did. */
  fault: Refusal | undefined;
  readonly #out: string;
  readonly #file: number;

  constructor(out: string) {
    const stem = out.slice(0, -extname(out).length || undefined);
    const extension = extname(out);
    let path = `${stem}.partial${extension}`;
    for (let copy = 2; existsSync(path); copy++) path = `${stem}.partial-${copy}${extension}`;
    this.path = path;
    this.#out = out;
    try {
      this.#file = openSync(path, 'ax');
    } catch (error) {
      throw fileFault(path, error);
    }
    process.once('exit', () => {
      const { size = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
      if (size <= HEADER_BYTES) rmSync(path, { force: true });
      else console.error(`${process.stderr.isTTY ? '\n' : ''}What was rendered is kept in ${path}.`);
    });
  }

  readonly append = (bytes: Uint8Array): void => {
    try {
      appendFileSync(this.#file, bytes);
    } catch (error) {
      throw (this.fault = fileFault(this.#out, error));
    }
  };

  async finish(container: Container): Promise<void> {
    closeSync(this.#file);
    if (!isVideo(container)) return replaceAtomically(this.#out, (path) => rename(this.path, path));
    const { FilePathSource, FilePathTarget } = await import('mediabunny');
    const { remux } = await import('../remux');
    await replaceAtomically(this.#out, (path) =>
      remux(container, new FilePathSource(this.path), new FilePathTarget(path)),
    );
    await rm(this.path);
  }
}

/** A PNG for each frame, numbered from 0 at the place that `pattern` marks. */
export class NumberedFiles {
  fault: Refusal | undefined;
  readonly #pattern: string;
  #frames = 0;

  constructor(pattern: string) {
    this.#pattern = pattern;
  }

  readonly append = (png: Uint8Array): void => {
    const path = this.#pattern.replace(FRAME_NUMBER, (_, digits = 0) =>
      String(this.#frames).padStart(Number(digits), '0'),
    );
    this.#frames++;
    try {
      writeFileSync(path, png);
    } catch (error) {
      throw (this.fault = fileFault(path, error));
    }
  };
}
