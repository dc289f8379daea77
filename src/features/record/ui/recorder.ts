// What the editor is recording or rendering, and with which settings.
import { signal } from '@preact/signals';
import * as v from 'valibot';
import { localSettings } from '../../../core/browser/settings';
import { nameOf } from '../../../core/node/names';
import { isDisplay } from '../../../core/node/wiring';
import { nodeOf, type Pair } from '../../../core/patch/schema';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import type { Command } from '../../../editor/keys';
import { say } from '../../../editor/overlays';
import { allowSound } from '../../sound/runtime';
import { atSize, screensOf } from '../../venue';
import type { LiveRecording } from '../browser/live-recording';
import { FRAME_RATES, VIDEO_CONTAINERS, loopOfRender } from '../video-format';
import { Recordings } from './recordings';
import type { RecordingSource } from './source';

export const LONGEST_RENDER_SECONDS = 86_400;
const SETTINGS_KEY = 'recording';
const PROGRESS_MILLISECONDS = 100;

/** What a render can be. A plain video takes the container of a recording. */
export const RENDER_FORMATS = {
  video: { label: 'Video', container: undefined, alpha: false },
  clearVideo: { label: 'WebM with alpha', container: 'webm', alpha: true },
  gif: { label: 'GIF', container: 'gif', alpha: false },
  pictures: { label: 'PNG sequence', container: 'zip', alpha: false },
  clearPictures: { label: 'PNG sequence with alpha', container: 'zip', alpha: true },
} as const;
export type RenderFormat = keyof typeof RENDER_FORMATS;

const between = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const settingsSchema = v.object({
  container: v.fallback(v.picklist(VIDEO_CONTAINERS), 'mp4'),
  renderAs: v.fallback(v.picklist(Object.keys(RENDER_FORMATS) as RenderFormat[]), 'video'),
  fps: v.fallback(between(FRAME_RATES.min, FRAME_RATES.max), FRAME_RATES.usual),
  sound: v.fallback(v.boolean(), true),
  seconds: v.fallback(between(0, LONGEST_RENDER_SECONDS), 10),
});
type RecorderSettings = v.InferOutput<typeof settingsSchema>;

interface Rendering {
  done: number;
  frames: number;
  secondsLeft?: number;
  cancel(): void;
}

export type Taken = { screen: string } | { display: number };

export class Recorder {
  readonly recordings = new Recordings();
  readonly settings = signal<RecorderSettings>(
    v.parse(settingsSchema, { ...localSettings.read<object>(SETTINGS_KEY) }),
  );
  /** The size of a render, if it is not the stage's. */
  readonly size = signal<Pair | undefined>(undefined);
  /** What is recorded and rendered, if that has been chosen. */
  readonly takes = signal<Taken | undefined>(undefined);
  /** Where a render of a timeline begins, in seconds. */
  readonly from = signal(0);
  /** The length of a render of a patch that has a timeline or a loop, if it is not the rest of that. */
  readonly #ownSeconds = signal<number | undefined>(undefined);
  /** The live recording. `recording` is missing while it starts, and `stop` while it finishes. */
  readonly live = signal<{ recording?: LiveRecording; stop?(): void } | undefined>(undefined);
  readonly rendering = signal<Rendering | undefined>(undefined);
  readonly #source: RecordingSource;

  constructor(source: RecordingSource) {
    this.#source = source;
    source.session.opened.subscribe(() => {
      this.size.value = undefined;
      this.setSpan(0);
    });
    addEventListener('beforeunload', (event) => (this.live.peek() ?? this.rendering.peek()) && event.preventDefault());
    void this.recordings.recover();
  }

  get commands(): Record<'record' | 'render' | 'cancelRender', Command> {
    const group = 'Recording';
    return {
      record: {
        label: 'Start or stop recording',
        group,
        keys: ['mod+shift+e'],
        whileTyping: true,
        once: true,
        run: () => (this.live.value ? this.live.value.stop?.() : void this.record()),
      },
      render: { label: 'Render a video', group, can: () => !this.rendering.value, run: () => void this.render() },
      cancelRender: {
        label: 'Cancel the render',
        group,
        can: () => Boolean(this.rendering.value),
        run: () => this.rendering.value?.cancel(),
      },
    };
  }

  /** What can be taken, by its label. */
  get choices(): Map<string, Taken> {
    const { projector, session } = this.#source;
    const { plan } = session.show.scheduler;
    const screens = plan ? screensOf(plan, session.catalog) : [];
    return new Map<string, Taken>([
      ...screens.map(({ name }, index): [string, Taken] => [`Screen: ${name}`, { screen: index > 0 ? name : '' }]),
      ...projector.venue.displays.map(({ name }, display): [string, Taken] => [`Display: ${name}`, { display }]),
    ]);
  }

  /** A choice lapses with its screen or display. */
  get #chosen(): Taken | undefined {
    return [...this.choices.values()].find((each) => JSON.stringify(each) === JSON.stringify(this.takes.value));
  }

  get renderSize(): Pair {
    const { projector, session } = this.#source;
    return (
      this.size.value ?? projector.sizeOf(this.#chosen ?? { screen: '' }, session.patch.value.stage ?? DEFAULT_STAGE)
    );
  }

  /** The length of the patch's timeline, or 0. */
  get timelineSeconds(): number {
    return this.#source.timeline.length;
  }

  /** The range that is marked on it. */
  get timelineRange(): Pair | undefined {
    return this.#source.session.patch.value.timeline?.range;
  }

  get renderSeconds(): number {
    const whole = this.timelineSeconds || this.#source.session.patch.value.loop;
    return whole ? (this.#ownSeconds.value ?? Math.max(0, whole - this.from.value)) : this.settings.value.seconds;
  }

  set renderSeconds(seconds: number) {
    if (this.timelineSeconds || this.#source.session.patch.value.loop) this.#ownSeconds.value = seconds;
    else this.adjust({ seconds });
  }

  /** Without `to`, the render goes to the end. */
  setSpan(from: number, to?: number): void {
    this.from.value = from;
    this.#ownSeconds.value = to === undefined ? undefined : to - from;
  }

  adjust(changes: Partial<RecorderSettings>): void {
    localSettings.write(SETTINGS_KEY, (this.settings.value = { ...this.settings.value, ...changes }));
  }

  async record(): Promise<void> {
    const settings = this.settings.value;
    if (settings.sound) allowSound();
    const takes = this.#chosen ?? (this.#source.projector.displays.find(0) ? { display: 0 } : { screen: '' });
    const stopped = new Promise<void>((stop) => (this.live.value = { stop }));
    void stopped.then(() => this.live.value && (this.live.value = {}));
    const started = (recording: LiveRecording): void => void (this.live.value = { ...this.live.value, recording });
    await this.recordings.make(this.#source.session.patch.value, settings.container, async (encoder, name) =>
      (await import('./live')).recordLive(this.#source, encoder, { ...settings, name, stopped, started, takes }),
    );
    this.live.value = undefined;
  }

  async render(): Promise<void> {
    const { session, exact } = this.#source;
    const patch = session.patch.value;
    const settings = this.settings.value;
    const size = this.renderSize;
    const taken = this.#chosen ?? { screen: '' };
    const shows = 'screen' in taken ? taken : { ...taken, venue: this.#source.projector.venue };
    const nodes = [patch, ...Object.values(patch.subpatches ?? {})].flatMap((graph) => Object.values(graph.nodes));
    if (!nodes.some(({ type }) => isDisplay(session.catalog.get(type))))
      return say('info', 'The patch has no screen node or LED output, so there is nothing to render.');
    if (session.heldAfterHang.value) return say('info', 'The patch is held. Run it before you render it.');

    const { container = settings.container, alpha } = RENDER_FORMATS[settings.renderAs];
    const fps = container === 'gif' && settings.fps > FRAME_RATES.mostForGif ? FRAME_RATES.gif : settings.fps;
    const firstFrame = this.timelineSeconds > 0 ? Math.round(this.from.value * fps) : 0;
    const keptFrames = Math.max(1, Math.round(this.renderSeconds * fps));
    const frames = firstFrame + keptFrames;
    const stop = new AbortController();
    const cancel = (): void => stop.abort();
    this.rendering.value = { done: 0, frames, cancel };
    let firstFrameAt = 0;
    let reportedAt = 0;
    const progress = (done: number): void => {
      const now = performance.now();
      if (done === 1) firstFrameAt = now;
      if (done < frames && now - reportedAt < PROGRESS_MILLISECONDS) return;
      reportedAt = now;
      const secondsLeft = done > 1 ? ((now - firstFrameAt) / 1000 / (done - 1)) * (frames - done) : undefined;
      this.rendering.value = { done, frames, secondsLeft, cancel };
    };
    await this.recordings.make(patch, container, async (encoder, to) => {
      const { renderVideo } = await import('../browser/offline');
      const open = (fitted: Pair): ReturnType<RecordingSource['exact']> =>
        exact('screen' in shows ? { ...patch, stage: fitted } : patch, alpha, atSize(shows, fitted));
      const options = {
        ...settings,
        container,
        alpha,
        fps,
        loop: loopOfRender(patch.loop, this.timelineSeconds),
        size,
        frames: keptFrames,
        firstFrame,
        to,
        open,
        progress,
        signal: stop.signal,
      };
      const { notes, diagnostics, frames: renderedFrames } = await renderVideo(encoder, options);
      const faults = diagnostics.slice(0, 1).map(({ node: id, message }) => {
        const node = nodeOf(patch, id);
        return `In the render, ${node ? nameOf(node) : id} said: ${message}`;
      });
      if (renderedFrames > 0 && notes.length + faults.length > 0) say('warning', [...notes, ...faults].join(' '));
      return renderedFrames > 0;
    });
    this.rendering.value = undefined;
  }
}
