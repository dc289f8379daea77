// Encodes and writes one recording, away from the thread that draws the show.
import { expose } from 'comlink';
import { BlobSource, StreamTarget, type StreamTargetChunk } from 'mediabunny';
import mediabunnyWorker from '../../../../node_modules/mediabunny/dist/bundles/mediabunny.worker.js?url';
import { remux } from '../remux';
import { containerOf, isVideo, type Append, type VideoFormat } from '../video-format';
import { chooseFormat } from './codecs';
import { Muxer } from './muxer';
import { StillsWriter } from './stills';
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

// Mediabunny parts colour from alpha in a worker, which it would otherwise make from text, against the page's policy.
Object.assign(globalThis, { [Symbol.for('mediabunny:workerUrl')]: mediabunnyWorker });

let muxer: Muxer;
let writer: Pick<Muxer, 'picture' | 'close'>;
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
    const file = (spool = typeof to === 'string' ? await create(to + SPOOL_SUFFIX) : undefined);
    const append: Append = file ? (bytes) => (write(file, bytes, file.getSize()), file.flush()) : (to as Append);
    if (isVideo(videoFormat.container)) writer = muxer = new Muxer(videoFormat, append);
    else writer = new StillsWriter(videoFormat, append);
  },

  picture: (picture: VideoFrame, index: number, level?: number): Promise<void> => writer.picture(picture, index, level),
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
      return await writer.close();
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
      const container = containerOf(name);
      if (isVideo(container)) await remux(container, new BlobSource(source), new StreamTarget(sink, { chunked: true }));
      else await source.stream().pipeTo(new WritableStream({ write: (bytes) => write(copy, bytes, copy.getSize()) }));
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
