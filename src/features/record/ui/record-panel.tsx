// The Output tab's part for snapshots, live recordings and renders.
import { Camera, Circle, Clapperboard, Square, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Range } from '../../../core/node/ports';
import { LIMITS, megabytes } from '../../../core/patch/limits';
import type { Pair } from '../../../core/patch/schema';
import { Slider } from '../../../editor/inspector/slider';
import { hintOf } from '../../../editor/keys';
import type { Monitor } from '../../../editor/monitor';
import { positionBelow, showMenu } from '../../../editor/overlays';
import { Field } from '../../../editor/panels/parts';
import type { StoredRecording } from '../browser/store';
import type { VideoContainer } from '../video-format';
import { formatDuration } from './chips';
import { LONGEST_RENDER_SECONDS, RENDER_FORMATS, type Recorder, type RenderFormat } from './recorder';
import type { Recordings } from './recordings';

const RATES = [24, 25, 30, 50, 60, 120];
const SIDE: Range = { min: 1, max: LIMITS.stageSide, slider: [16, 4096], integer: true };
const LENGTH: Range = { min: 0, max: LONGEST_RENDER_SECONDS, slider: [1, 120], unit: 's' };
const SIZES: Record<string, Pair> = {
  HD: [1280, 720],
  'Full HD': [1920, 1080],
  '4K': [3840, 2160],
  Square: [1080, 1080],
  Upright: [1080, 1920],
};

interface Props {
  recorder: Recorder;
  monitor: Monitor;
  exportPng(): void;
}

export function RecordPanel({ recorder, monitor, exportPng }: Props): VNode {
  const { commands } = recorder;
  const { container, fps, sound } = recorder.settings.value;
  const live = recorder.live.value;
  const { recordings } = recorder;
  // Another tab may have recorded since.
  useEffect(() => void recordings.refresh(), [recordings]);
  return (
    <section class="recording" aria-label="Recording">
      <div class="bar">
        <button
          class={live ? 'taking' : undefined}
          title={hintOf(commands.record)}
          disabled={live && !live.stop}
          onClick={() => commands.record.run()}
        >
          {live ? <Square size={11} /> : <Circle size={11} />} {live ? 'Stop' : 'Record'}
        </button>
        <button title="A PNG that carries its patch" onClick={() => exportPng()}>
          <Camera size={14} /> Snapshot
        </button>
      </div>
      <Takes recorder={recorder} monitor={monitor} />
      <Field name="Video">
        <select
          aria-label="Format of the video"
          value={container}
          onChange={({ currentTarget: { value } }) => recorder.adjust({ container: value as VideoContainer })}
        >
          <option value="mp4">MP4</option>
          <option value="webm">WebM</option>
        </select>
        <select
          aria-label="Frame rate of the video"
          value={fps}
          onChange={({ currentTarget: { value } }) => recorder.adjust({ fps: Number(value) })}
        >
          {RATES.map((rate) => (
            <option key={rate} value={rate}>
              {rate} fps
            </option>
          ))}
        </select>
        <label>
          <input type="checkbox" checked={sound} onChange={() => recorder.adjust({ sound: !sound })} /> Sound
        </label>
      </Field>
      <Render recorder={recorder} />
      {recordings.stored.value.length > 0 && <h3>Kept in this browser</h3>}
      {recordings.stored.value.map((recording) => (
        <RecordingRow key={recording.name} recording={recording} recordings={recordings} />
      ))}
    </section>
  );
}

function Takes({ recorder, monitor }: Pick<Props, 'recorder' | 'monitor'>): VNode {
  void monitor.now.value;
  const { choices, takes } = recorder;
  const [chosen = ''] = [...choices].find(([, each]) => JSON.stringify(each) === JSON.stringify(takes.value)) ?? [];
  return (
    <Field name="Takes">
      <select
        aria-label="What is recorded and rendered"
        value={chosen}
        onChange={({ currentTarget: { value } }) => (takes.value = choices.get(value))}
      >
        <option value="">The main picture</option>
        {[...choices.keys()].map((label) => (
          <option key={label} value={label}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

function Render({ recorder }: { recorder: Recorder }): VNode {
  const [width, height] = recorder.renderSize;
  const rendering = recorder.rendering.value;
  const range = recorder.timelineRange;
  const resize = (size: Pair | undefined): void => void (recorder.size.value = size);
  const sizes = Object.entries(SIZES).map(([label, size]) => ({
    label,
    hint: size.join(' × '),
    run: () => resize(size),
  }));
  const offerSizes = (event: Event): void =>
    showMenu(positionBelow(event), { items: [{ label: 'The stage’s', run: () => resize(undefined) }, ...sizes] });
  return (
    <>
      <Field name="Render as">
        <select
          aria-label="Format of the render"
          value={recorder.settings.value.renderAs}
          onChange={({ currentTarget: { value } }) => recorder.adjust({ renderAs: value as RenderFormat })}
        >
          {Object.entries(RENDER_FORMATS).map(([id, { label }]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </Field>
      <Field name="Render at">
        <Slider
          label="Width of the render"
          prefix="w"
          value={width}
          range={SIDE}
          change={(to) => resize([to, height])}
        />
        <Slider
          label="Height of the render"
          prefix="h"
          value={height}
          range={SIDE}
          change={(to) => resize([width, to])}
        />
        <button class="quiet" onClick={offerSizes}>
          Sizes
        </button>
      </Field>
      {recorder.timelineSeconds > 0 && (
        <Field name="From">
          <Slider
            label="Start of the render"
            value={recorder.from.value}
            range={{ ...LENGTH, slider: [0, recorder.timelineSeconds] }}
            change={(seconds) => (recorder.from.value = seconds)}
          />
          <button class="quiet" title="Renders the whole timeline" onClick={() => recorder.setSpan(0)}>
            Whole
          </button>
          <button
            class="quiet"
            title="Renders the range that is marked on the timeline"
            disabled={!range}
            onClick={() => range && recorder.setSpan(...range)}
          >
            Range
          </button>
        </Field>
      )}
      <Field name="Length">
        <Slider
          label="Length of the render"
          value={recorder.renderSeconds}
          range={LENGTH}
          change={(seconds) => (recorder.renderSeconds = seconds)}
        />
        <button onClick={() => (rendering ? rendering.cancel() : void recorder.render())}>
          {!rendering && <Clapperboard size={14} />} {rendering ? 'Cancel' : 'Render'}
        </button>
      </Field>
      {rendering ? (
        <div class="bar">
          <progress aria-label="Progress of the render" value={rendering.done} max={rendering.frames} />
          <small class="meter">
            {rendering.done} of {rendering.frames}
            {rendering.secondsLeft !== undefined && ` · ${formatDuration(Math.ceil(rendering.secondsLeft))} left`}
          </small>
        </div>
      ) : (
        <small>
          A render plays the patch from the top and misses no frame. Cameras and sound inputs are stand-ins.
        </small>
      )}
    </>
  );
}

function RecordingRow({
  recording: { name, bytes, isRemuxed },
  recordings,
}: {
  recording: StoredRecording;
  recordings: Recordings;
}): VNode {
  const confirm = (event: Event): void =>
    showMenu(positionBelow(event), {
      items: [{ label: 'Delete it for good', run: () => void recordings.delete(name) }],
    });
  const saving = recordings.saving.value;
  return (
    <div class="entry">
      <span class="grow" title={name}>
        {name}
      </span>
      <small>{isRemuxed ? megabytes(bytes) : `${megabytes(bytes)}, cut off`}</small>
      <button
        class="quiet"
        aria-label={`Save ${name}`}
        disabled={Boolean(saving)}
        onClick={() => recordings.save(name)}
      >
        {saving === name ? 'Saving…' : 'Save'}
      </button>
      <button
        class="quiet icon"
        aria-label={`Delete ${name}`}
        title="Delete"
        disabled={saving === name}
        onClick={confirm}
      >
        <Trash2 size={14} />
      </button>
    </div>
  );
}
