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
import type { Append, VideoFormat } from '../video-format';
import { SOUND, encodingOf } from './codecs';

/** A piece of the spool starts at a key frame, and is written once the next has come. */
const PIECE_SECONDS = 1;
const ENCODABLE_RATES = new Set([44_100, 48_000]);

export class Muxer {
  readonly #videoFormat: VideoFormat;
  readonly #output: Output;
  readonly #video: VideoSampleSource;
  readonly #audio: AudioSampleSource | undefined;
  #canvas: OffscreenCanvasRenderingContext2D | undefined;
  #encoded = 0;
  #heardSeconds = 0;
  /** A failure stays in it, and is met by the next caller who waits. */
  #sounding: Promise<void>;
  #started: Promise<void>;
  /** It is kept from the muxer, which may swallow a failed write and go on taking frames. */
  #unwritten: { error: unknown } | undefined;

  constructor(videoFormat: VideoFormat, append: Append) {
    this.#videoFormat = videoFormat;
    const write = async ({ data }: StreamTargetChunk): Promise<void> => {
      try {
        if (!this.#unwritten) await append(data);
      } catch (error) {
        this.#unwritten = { error };
      }
    };
    this.#output = new Output({
      format:
        videoFormat.container === 'mp4'
          ? new Mp4OutputFormat({ fastStart: 'fragmented', minimumFragmentDuration: PIECE_SECONDS / 2 })
          : new WebMOutputFormat({ appendOnly: true, minimumClusterDuration: PIECE_SECONDS / 2 }),
      target: new StreamTarget(new WritableStream<StreamTargetChunk>({ write })),
    });
    this.#video = new VideoSampleSource({
      ...encodingOf(videoFormat),
      codec: videoFormat.video,
      keyFrameInterval: PIECE_SECONDS,
      onEncodedPacket: () => this.#encoded++,
    });
    this.#output.addVideoTrack(this.#video, { frameRate: videoFormat.fps });
    const { quality, sampleRate } = SOUND;
    // The resampler holds back several seconds, which a crash would cost, so it is kept for the rare rates.
    const transform = ENCODABLE_RATES.has(videoFormat.sampleRate ?? sampleRate) ? undefined : { sampleRate };
    this.#audio = videoFormat.audio && new AudioSampleSource({ codec: videoFormat.audio, quality, transform });
    if (this.#audio) this.#output.addAudioTrack(this.#audio);
    this.#sounding = this.#started = this.#output.start();
  }

  /** Takes the picture, and closes it. One of another size is fitted between black bars. */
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
      if (this.#unwritten) throw this.#unwritten.error;
    } finally {
      sample.close();
      picture.close();
    }
  }

  /** Adds to the sound. `planes` holds the left channel, and then the right. */
  sound(planes: Float32Array, sampleRate: number): Promise<void> {
    const timestamp = this.#heardSeconds;
    this.#heardSeconds += planes.length / 2 / sampleRate;
    return (this.#sounding = this.#sounding.then(async () => {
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

  /** Gives the number of frames in the file. */
  async close(): Promise<number> {
    await this.#sounding;
    await this.#output.finalize();
    if (this.#unwritten) throw this.#unwritten.error;
    return this.#encoded;
  }

  #fit(picture: VideoFrame, level: number): OffscreenCanvas {
    const [width, height] = this.#videoFormat.size;
    const context = (this.#canvas ??= new OffscreenCanvas(width, height).getContext('2d', {
      alpha: false,
    }) as OffscreenCanvasRenderingContext2D);
    const scale = Math.min(width / picture.displayWidth, height / picture.displayHeight);
    const across = Math.round(scale * picture.displayWidth);
    const down = Math.round(scale * picture.displayHeight);
    context.globalAlpha = 1;
    context.fillRect(0, 0, width, height);
    context.globalAlpha = level;
    context.drawImage(picture, (width - across) >> 1, (height - down) >> 1, across, down);
    return context.canvas;
  }
}
