// Encodes pictures and sound into a spool: a file that is only ever added to, and plays wherever it is cut off.
import {
  AudioSample,
  AudioSampleSource,
  Mp4OutputFormat,
  Output,
  StreamTarget,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  type StreamTargetChunk,
} from 'mediabunny';
import type { Append, VideoFormat, VideoCodec } from '../video-format';
import { AUDIO_CONFIG, encodingOf } from './codecs';

/** A fragment of the spool starts at a key frame, and is written once the next key frame has come. */
const FRAGMENT_SECONDS = 1;
const ENCODABLE_RATES = new Set([44_100, 48_000]);

export class Muxer {
  readonly #videoFormat: VideoFormat;
  readonly #output: Output;
  readonly #video: VideoSampleSource;
  readonly #audio: AudioSampleSource | undefined;
  #context: OffscreenCanvasRenderingContext2D | undefined;
  #encodedFrames = 0;
  #audioSeconds = 0;
  /** Audio is added in order. A failure stays in this chain, and rejects the next call that waits for it. */
  #audioQueue: Promise<void>;
  #started: Promise<void>;
  /** A failed write is kept here, not thrown, since Mediabunny may swallow the error and go on taking frames. */
  #writeFailure: { error: unknown } | undefined;

  constructor(videoFormat: VideoFormat, append: Append) {
    this.#videoFormat = videoFormat;
    const write = async ({ data }: StreamTargetChunk): Promise<void> => {
      try {
        if (!this.#writeFailure) await append(data);
      } catch (error) {
        this.#writeFailure = { error };
      }
    };
    this.#output = new Output({
      format:
        videoFormat.container === 'mp4'
          ? new Mp4OutputFormat({ fastStart: 'fragmented', minimumFragmentDuration: FRAGMENT_SECONDS / 2 })
          : new WebMOutputFormat({ appendOnly: true, minimumClusterDuration: FRAGMENT_SECONDS / 2 }),
      target: new StreamTarget(new WritableStream<StreamTargetChunk>({ write })),
    });
    this.#video = new VideoSampleSource({
      ...encodingOf(videoFormat),
      codec: videoFormat.video as VideoCodec,
      keyFrameInterval: FRAGMENT_SECONDS,
      onEncodedPacket: () => this.#encodedFrames++,
    });
    this.#output.addVideoTrack(this.#video, { frameRate: videoFormat.fps });
    const { quality, sampleRate } = AUDIO_CONFIG;
    // The resampler holds back several seconds, which a crash would cost, so it is kept for the rare rates.
    const transform = ENCODABLE_RATES.has(videoFormat.sampleRate ?? sampleRate) ? undefined : { sampleRate };
    this.#audio = videoFormat.audio && new AudioSampleSource({ codec: videoFormat.audio, quality, transform });
    if (this.#audio) this.#output.addAudioTrack(this.#audio);
    this.#audioQueue = this.#started = this.#output.start();
  }

  /**
   * Encodes the picture at brightness `level`, and closes it. A picture of another size is fitted between black bars.
   */
  async picture(picture: VideoFrame, index: number, level = 1): Promise<void> {
    const { fps, size } = this.#videoFormat;
    const fits = level === 1 && picture.displayWidth === size[0] && picture.displayHeight === size[1];
    const sample = new VideoSample(fits ? picture : this.#fit(picture, level), {
      timestamp: index / fps,
      duration: 1 / fps,
    });
    try {
      await this.#started;
      await this.#video.add(sample);
      if (this.#writeFailure) throw this.#writeFailure.error;
    } finally {
      sample.close();
      picture.close();
    }
  }

  /** Adds to the sound. `planes` holds the left channel, and then the right. */
  sound(planes: Float32Array, sampleRate: number): Promise<void> {
    const timestamp = this.#audioSeconds;
    this.#audioSeconds += planes.length / 2 / sampleRate;
    return (this.#audioQueue = this.#audioQueue.then(async () => {
      const sample = new AudioSample({
        data: planes,
        format: 'f32-planar',
        numberOfChannels: 2,
        sampleRate,
        timestamp,
      });
      await this.#audio?.add(sample).finally(() => sample.close());
    }));
  }

  /** Returns the number of frames in the file. */
  async close(): Promise<number> {
    await this.#audioQueue;
    await this.#output.finalize();
    if (this.#writeFailure) throw this.#writeFailure.error;
    return this.#encodedFrames;
  }

  #fit(picture: VideoFrame, level: number): OffscreenCanvas {
    const [width, height] = this.#videoFormat.size;
    const context = (this.#context ??= new OffscreenCanvas(width, height).getContext('2d', {
      alpha: false,
    }) as OffscreenCanvasRenderingContext2D);
    const scale = Math.min(width / picture.displayWidth, height / picture.displayHeight);
    const fittedWidth = Math.round(scale * picture.displayWidth);
    const fittedHeight = Math.round(scale * picture.displayHeight);
    context.globalAlpha = 1;
    context.fillRect(0, 0, width, height);
    context.globalAlpha = level;
    context.drawImage(picture, (width - fittedWidth) >> 1, (height - fittedHeight) >> 1, fittedWidth, fittedHeight);
    return context.canvas;
  }
}
