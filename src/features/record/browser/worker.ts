// Encodes and writes one recording, away from the thread that draws the show.
import { expose } from 'comlink';
import { BlobSource, StreamTarget, type StreamTargetChunk } from 'mediabunny';
import { remux } from '../remux';
import { containerOf, type Append, type VideoFormat } from '../video-format';
import { chooseFormat } from './codecs';
import { Muxer } from './muxer';
import { SPOOL_SUFFIX, fileOf, recordingsFolder } from './store';

/** A file of the recording store, written in place. Only a worker can open one. */
interface SyncAccessHandle {
  write(bytes: Uint8Array, options: { at: number }): number;
  truncate(size: number): void;
  getSize(): number;
  flush(): void;
  close(): void;
}

/** A whole number of the audio thread's blocks, each of which is too short to be worth a call to the encoder. */
const BATCH_SAMPLES = 1024;

let muxer: Muxer;
let spool: SyncAccessHandle | undefined;
let audioPort: MessagePort | undefined;

async function create(name: string): Promise<SyncAccessHandle> {
  const handle = await (await recordingsFolder()).getFileHandle(name, { create: true });
  const file = await (
    handle as unknown as { createSyncAccessHandle(): Promise<SyncAccessHandle> }
  ).createSyncAccessHandle();
  file.truncate(0);
  return file;
}

function write(file: SyncAccessHandle, bytes: Uint8Array, at: number): void {
  const diskFull = new Error('The disk, or this browser’s share of it, is full.');
  try {
    if (file.write(bytes, { at }) !== bytes.length) throw diskFull;
  } catch (error) {
    throw (error as Error).name === 'QuotaExceededError' ? diskFull : error;
  }
}

const api = {
  choose: chooseFormat,

  /** `to` is a name in the recording store, or a function that takes the bytes. */
  async open(videoFormat: VideoFormat, to: string | Append): Promise<void> {
    if (typeof to !== 'string') return void (muxer = new Muxer(videoFormat, to));
    const file = (spool = await create(to + SPOOL_SUFFIX));
    muxer = new Muxer(videoFormat, (bytes) => {
      write(file, bytes, file.getSize());
      file.flush();
    });
  },

  picture: (picture: VideoFrame, index: number, level?: number): Promise<void> => muxer.picture(picture, index, level),
  sound: (planes: Float32Array, sampleRate: number): Promise<void> => muxer.sound(planes, sampleRate),

  /** Sound comes straight from the audio thread, so that a busy page leaves no gap in it. */
  listen(port: MessagePort, sampleRate: number): void {
    audioPort = port;
    let planes = new Float32Array(2 * BATCH_SAMPLES);
    let filled = 0;
    port.addEventListener('message', ({ data: [left, right] }: MessageEvent<[Float32Array, Float32Array]>) => {
      planes.set(left, filled);
      planes.set(right, BATCH_SAMPLES + filled);
      if ((filled += left.length) < BATCH_SAMPLES) return;
      // `close` meets the same failure, and reports it.
      muxer.sound(planes, sampleRate).catch(() => {});
      planes = new Float32Array(planes.length);
      filled = 0;
    });
    port.start();
  },

  /** Ends the spool, and returns the number of frames in it. */
  async close(): Promise<number> {
    api.stopListening();
    try {
      return await muxer.close();
    } finally {
      api.release();
    }
  },

  stopListening(): void {
    // oxlint-disable-next-line require-post-message-target-origin -- A port has no origin to name.
    audioPort?.postMessage('close');
    audioPort?.close();
  },

  /** Closes the spool as it stands, without finishing it. */
  release(): void {
    api.stopListening();
    spool?.close();
  },

  /** Replaces the spool with an ordinary file. If that fails, as on a full disk, the spool stays, and still plays. */
  async remux(name: string): Promise<void> {
    const folder = await recordingsFolder();
    const source = await fileOf(name);
    if (source.name === name) return;
    let file: SyncAccessHandle | undefined;
    let nameToDelete: string = name;
    try {
      const copy = (file = await create(name));
      const sink = new WritableStream<StreamTargetChunk>({
        write: ({ data, position }) => write(copy, data, position),
      });
      await remux(containerOf(name) ?? 'mp4', new BlobSource(source), new StreamTarget(sink, { chunked: true }));
      copy.flush();
      nameToDelete = source.name;
    } finally {
      file?.close();
      await folder.removeEntry(nameToDelete);
    }
  },
};

export type EncoderApi = typeof api;

expose(api);
