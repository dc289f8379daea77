// A recording or a render that is under way, shown on the picture so that it is seen from every tab and view.
import { Download, Square, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Monitor } from '../../../editor/monitor';
import type { Recorder } from './recorder';

export function formatDuration(seconds: number): string {
  const whole = Math.floor(seconds);
  const hours = Math.floor(whole / 3600);
  const minutes = Math.floor(whole / 60) % 60;
  const parts = hours > 0 ? [hours, minutes, whole % 60] : [minutes, whole % 60];
  return parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, '0')).join(':');
}

export function RecordingChips({ recorder, monitor }: { recorder: Recorder; monitor: Monitor }): VNode {
  const live = recorder.live.value;
  const rendering = recorder.rendering.value;
  const { recordings } = recorder;
  const unsaved = recordings.unsaved.value;
  if (live) void monitor.now.value;
  const { seconds = 0, dropped = 0 } = live?.recording ?? {};
  return (
    <div class="recording-chips">
      {live && (
        <button class="chip taking" title="Stop recording" disabled={!live.stop} onClick={() => live.stop?.()}>
          <Square size={9} /> {live.stop ? `Recording ${formatDuration(seconds)}` : 'Finishing…'}
          {dropped > 0 && <em> · {dropped.toLocaleString('en')} dropped</em>}
        </button>
      )}
      {rendering && (
        <button class="chip" title="Cancel the render" onClick={rendering.cancel}>
          Rendering {Math.floor((100 * rendering.done) / rendering.frames)}% <X size={12} />
        </button>
      )}
      {unsaved && !live && !rendering && (
        <button
          class="chip"
          title={unsaved}
          disabled={Boolean(recordings.saving.value)}
          onClick={() => recordings.save(unsaved)}
        >
          <Download size={12} /> {recordings.saving.value ? 'Saving…' : 'Save the video'}
        </button>
      )}
    </div>
  );
}
