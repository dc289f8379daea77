// Plays a slot's clip or picture. Between plays it holds no decoder and no texture, only its first frame.
import { actionOf } from '../../../core/browser/asset-file';
import type { Size } from '../../../core/node/definition';
import type { Picture, Feed, Notice } from '../../../core/node/devices';
import { clamp } from '../../../core/node/values';
import { MEGABYTE } from '../../../core/patch/limits';
import { messageOf, Refusal } from '../../../core/patch/refusal';
import { frameAt, openFrames, type FrameMemory, type FrameSource } from '../../media/runtime';
import type { Moment } from '../layer';
import { Playhead, type ClipSettings } from '../playhead';
import { isVideoFrame, FrameCache, copyOf, release } from './frame-cache';
import type { PlayerContext, SlotPlayer, SlotState, SlotPicture } from './player';

/** The memory for the first frames of all the clips of a page. The others are decoded when they are launched. */
const KEPT_BYTES = 256 * MEGABYTE;
/** Enough frames to cover a decoder's fresh start at the in point. */
const FRAMES_AHEAD = 6;
/** Backwards, each run of frames is decoded from its key frame, so runs are as long as memory allows. */
const BACKWARDS = { frames: 48, pixels: 64e6 };
/** Each holds a decoder. A deck of eight layers needs half as many, with every layer in a transition and waiting. */
const MOST_OPEN_CLIPS = 52;
const RETRY_MILLISECONDS = 1000;
/** Many clips begin with black, so a thumbnail is taken this far in. */
const THUMBNAIL_SHARE = 0.3;

/** What is known of a file once it has been opened. */
interface Clip extends Pick<FrameSource, 'duration' | 'starts' | 'quarterTurns'> {
  size?: Size;
}

export class ClipPlayer implements SlotPlayer {
  fault: string | undefined;
  readonly #slot: SlotState;
  readonly #context: PlayerContext;
  readonly #feed: Feed = { picture: () => this.#shown(), notice: () => undefined, dispose: () => {} };
  #asset = '';
  #memory: FrameMemory = {};
  #clip: Clip | undefined;
  #first: { picture: Picture; bytes: number } | undefined;
  #isKeeping = false;
  #opening: { stop: AbortController; done: Promise<void> } | undefined;
  #retryAt = 0;
  #action: Notice['action'];
  #frames: FrameCache | undefined;
  #playhead: Playhead | undefined;
  /** Set from `start` until the first frame has been shown, with how late that was. */
  #lateBeats: number | undefined;
  #owedBeats = 0;
  #due = -1;

  constructor(slot: SlotState, context: PlayerContext) {
    this.#slot = slot;
    this.#context = context;
  }

  get isReady(): boolean {
    const first = this.#firstIndex();
    const shown = [this.#first?.picture, this.#frames?.shown].some((picture) => picture?.version === first);
    return !this.fault && (shown || (this.#slot.isRunning && this.#frames?.shown !== undefined));
  }

  get isBusy(): boolean {
    return this.#isKeeping || (this.#frames?.isDecoding ?? this.#opening !== undefined);
  }

  get secondsLeft(): number | undefined {
    const isStill = this.#clip?.starts.length === 1;
    return isStill ? undefined : this.#playhead?.secondsLeft(this.#settings, this.#context.show.tempo.bpm);
  }

  load(): void {
    const asset = String(this.#slot.values.file);
    if (asset !== this.#asset) this.#forgetFile();
    this.#asset = asset;
    if (!asset) return void (this.fault = 'Choose a file.');
    if (!this.#opening && performance.now() >= this.#retryAt) this.#open();
    if (!this.#slot.isRunning && this.#clip) this.#follow(new Playhead(this.#clip.duration, this.#settings), 0);
    const frames = this.#frames;
    if (frames?.isCurrent && !frames.shown) this.fault = `"${this.#name}" cannot be played. ${frames.damage}`;
    if (frames?.shown?.version === this.#firstIndex()) void this.#keep(frames.shown);
  }

  async loadExactly(): Promise<void> {
    this.load();
    await this.#opening?.done;
    this.load();
    await this.#frames?.current();
    this.load();
  }

  start(lateBeats: number): void {
    this.#playhead = undefined;
    this.#lateBeats = lateBeats;
  }

  play({ seconds, beats }: Moment): void {
    const settings = this.#settings;
    if (!this.#clip) return;
    const playhead = (this.#playhead ??= new Playhead(this.#clip.duration, settings));
    // The first frame is shown however late it is, and the second makes up for that.
    const starts = this.#lateBeats !== undefined;
    if (!starts) playhead.advance(settings, seconds, beats + this.#owedBeats);
    this.#owedBeats = this.#lateBeats ?? 0;
    this.#lateBeats = undefined;
    this.#follow(playhead, seconds, starts);
  }

  async playExactly(moment: Moment): Promise<void> {
    this.play(moment);
    await this.#frames?.current();
  }

  rehearse(moment: Moment): boolean {
    if (!this.#frames || !this.#clip) return false;
    if (this.#isKeeping) return false;
    if (!this.#context.page.showsPictures) return true;
    this.#playhead = new Playhead(this.#clip.duration, this.#settings);
    this.#playhead.seek(this.#settings, THUMBNAIL_SHARE);
    this.#lateBeats = undefined;
    this.play({ ...moment, seconds: 0, beats: 0 });
    return this.#frames.isCurrent;
  }

  picture(): SlotPicture | undefined {
    const { pictures } = this.#context.show.scheduler.renderer;
    const shown = this.#shown();
    const texture = this.#clip && pictures.of(this.#feed);
    if (!texture || !this.#clip) return undefined;
    const { width = 1, height = 1 } = (shown?.source ?? {}) as Partial<ImageBitmap>;
    if (shown) this.#clip.size ??= [width, height];
    const { size = [1, 1], quarterTurns } = this.#clip;
    return { texture, size, quarterTurns, isTopDown: true, version: pictures.versionToken(this.#feed) };
  }

  notices(): (Notice & { node: string })[] {
    const { fault } = this;
    const damage = this.#frames?.damage;
    if (fault) return [{ node: '', severity: this.#asset ? 'error' : 'info', message: fault, action: this.#action }];
    return damage ? [{ node: '', severity: 'warning', message: `${damage} It was passed over.` }] : [];
  }

  unload(): void {
    this.#opening?.stop.abort();
    this.#opening = this.#frames = this.#playhead = undefined;
    this.#due = -1;
    this.#trimFirst();
    this.#context.show.scheduler.renderer.pictures.release(this.#feed);
  }

  dispose(): void {
    this.#forgetFile();
  }

  get #settings(): ClipSettings {
    return this.#slot.values as unknown as ClipSettings;
  }

  get #name(): string {
    return this.#context.show.patch.assets?.[this.#asset]?.name ?? this.#asset;
  }

  #firstIndex(): number {
    const clip = this.#clip;
    const settings = this.#settings;
    return clip ? frameAt(clip.starts, new Playhead(clip.duration, settings).position(settings)) : -1;
  }

  /** Until a frame has come, whatever is in the texture stays. */
  #shown(): Picture | undefined {
    const first = this.#first?.picture;
    return first?.version === this.#due ? first : this.#frames?.shown;
  }

  /** `frameSeconds` is how long the show's frames take, so that a slow machine decodes only what it will show. */
  #follow(playhead: Playhead, frameSeconds: number, starts = false): void {
    const { starts: times, duration, size = [1024, 1024] } = this.#clip as Clip;
    const settings = this.#settings;
    const rate = playhead.rate(settings, this.#context.show.tempo.bpm);
    const stride =
      Math.sign(rate) * Math.max(duration / times.length / 2, Math.abs(rate) * Math.min(frameSeconds, 0.1));
    const goesBack = rate < 0 || settings.mode === 'bounce';
    const most = goesBack ? clamp(BACKWARDS.pixels / size[0] / size[1], FRAMES_AHEAD, BACKWARDS.frames) : FRAMES_AHEAD;
    const indices = new Set<number>();
    let isBackwards = false;
    for (let step = 0, last = -1; step < 2 * most && indices.size < most; step++) {
      const index = frameAt(times, playhead.position(settings, step * stride));
      isBackwards ||= goesBack && index < last;
      if (indices.size >= FRAMES_AHEAD && !isBackwards) break;
      indices.add((last = index));
    }
    const [due = -1] = indices;
    this.#frames?.want([...indices], (starts || !this.#slot.isRunning) && due !== this.#due);
    this.#due = due;
  }

  #open(): void {
    const { assets, gpu, pending, page } = this.#context;
    const stop = new AbortController();
    const { signal } = stop;
    const { counts } = page;
    counts.openClips++;
    signal.addEventListener('abort', () => counts.openClips--);
    const open = async (): Promise<void> => {
      if (counts.openClips > MOST_OPEN_CLIPS) throw new Refusal(`At most ${MOST_OPEN_CLIPS} clips play at once.`);
      const file = await assets(this.#asset);
      const source = await openFrames(file, gpu.renderer, this.#memory).finally(file.content && file.release);
      const frames = new FrameCache(source);
      if (signal.aborted) return frames.close();
      signal.addEventListener('abort', () => frames.close());
      const { duration, starts, quarterTurns, size } = source;
      this.#clip = { duration, starts, quarterTurns, size: size ?? this.#clip?.size };
      this.#frames = frames;
      this.fault = this.#action = undefined;
    };
    const done = open().catch((error: unknown) => {
      if (signal.aborted) return;
      stop.abort();
      this.fault = messageOf(error);
      this.#action = actionOf(error);
      this.#opening = undefined;
      this.#retryAt = this.#context.exact ? Infinity : performance.now() + RETRY_MILLISECONDS;
    });
    this.#opening = { stop, done };
    pending.add(done);
  }

  async #keep(picture: Picture): Promise<void> {
    if (this.#isKeeping || this.#first?.picture.version === picture.version || this.#context.exact) return;
    const { counts } = this.#context.page;
    const { source } = picture;
    const { width = 0, height = 0 } = source as Partial<ImageBitmap>;
    const size = (this.#clip as Clip).size ?? [width, height];
    const bytes = size[0] * size[1] * (isVideoFrame(source) && /^(I420|NV12)$/.test(source.format ?? '') ? 1.5 : 4);
    this.#dropFirst();

    const memory = this.#memory;
    this.#isKeeping = true;
    const copy = await copyOf(source).catch(() => undefined);
    this.#isKeeping = false;
    if (!copy) return;
    if (memory !== this.#memory) return release({ ...picture, source: copy });
    (this.#clip as Clip).size ??= size;
    this.#first = { picture: { ...picture, source: copy }, bytes };
    counts.keptBytes += bytes;
    if (!this.#frames) this.#trimFirst();
  }

  /** A clip that is loaded always has its first frame, so that it can start again at any moment. */
  #trimFirst(): void {
    if (this.#context.page.counts.keptBytes > KEPT_BYTES) this.#dropFirst();
  }

  #dropFirst(): void {
    release(this.#first?.picture);
    this.#context.page.counts.keptBytes -= this.#first?.bytes ?? 0;
    this.#first = undefined;
  }

  #forgetFile(): void {
    this.unload();
    this.#dropFirst();
    this.#memory = {};
    this.#clip = this.fault = undefined;
    this.#retryAt = 0;
  }
}
