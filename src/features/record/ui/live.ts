// Records the open patch as the audience sees and hears it.
import { computed } from '@preact/signals';
import { transfer } from 'comlink';
import { drawsScreen } from '../../../core/compile/plan';
import { counted } from '../../../core/node/names';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { say } from '../../../editor/overlays';
import { audioContext, openWorklet, recordingBus } from '../../sound/runtime';
import type { PictureSource, PictureTap } from '../../venue/runtime';
import type { Encoder } from '../browser/encoder';
import { LiveRecording, type CapturedFrame } from '../browser/live-recording';
import type { Container } from '../video-format';
import type { RecordingSource } from './source';

interface Options {
  container: Container;
  fps: number;
  sound: boolean;
  name: string;
  takes: PictureSource;
  stopped: Promise<unknown>;
  started(recording: LiveRecording): void;
}

/** Resolves when the recording ends: to false if it was stopped before its first frame. */
export async function recordLive(source: RecordingSource, encoder: Encoder, options: Options): Promise<boolean> {
  const tap = source.projector.tap(options.takes);
  await source.substitute.load();
  return record(source, encoder, options, captureFrom(source, tap)).finally(() => tap.close());
}

async function record(
  source: RecordingSource,
  encoder: Encoder,
  options: Options,
  capture: () => CapturedFrame | undefined,
): Promise<boolean> {
  const { container, fps, sound, name, stopped, started, takes } = options;
  const size = source.projector.sizeOf(takes, source.session.patch.peek().stage ?? DEFAULT_STAGE);
  const sampleRate = sound ? audioContext().sampleRate : undefined;
  const videoFormat = await encoder.choose({ container, fps, size, live: true, sampleRate }, sound);
  await encoder.open(videoFormat, name);
  if (videoFormat.notes.length > 0) say('info', videoFormat.notes.join(' '));

  const disconnectSound = videoFormat.audio && (await connectSound(encoder));
  const recording = new LiveRecording(encoder, videoFormat, disconnectSound && audioContext());
  const stop = source.monitor.afterFrame(() => recording.offer(capture));
  started(recording);
  try {
    await Promise.race([stopped, recording.failure]);
  } finally {
    stop();
    disconnectSound?.();
  }
  if (recording.seconds === 0) return false;
  const frames = await recording.close();
  if (recording.dropped > 0) {
    const share = `${recording.dropped.toLocaleString('en')} of ${counted(frames + recording.dropped, 'frame')}`;
    say('warning', `The recording left out ${share}, so as not to slow the show. A lower rate or size would help.`);
  }
  return true;
}

/** Sends the page's sound to the encoder. Returns a function that disconnects it. */
async function connectSound(encoder: Encoder): Promise<() => void> {
  const context = audioContext();
  const bus = recordingBus();
  const worklet = await openWorklet();
  await encoder.listen(transfer(worklet.port, [worklet.port]), context.sampleRate);
  // With nothing playing into it, a node is given no samples at all, where the file needs silence.
  const silence = new ConstantSourceNode(context, { offset: 0 });
  silence.connect(bus).connect(worklet);
  silence.start();
  return () => {
    silence.stop();
    bus.disconnect(worklet);
  };
}

function captureFrom(
  { monitor, session, substitute }: RecordingSource,
  tap: PictureTap,
): () => CapturedFrame | undefined {
  const hasScreen = computed(() => drawsScreen(monitor.passes.value));
  return () => {
    const canvas = !hasScreen.peek() && substitute.draw(session.patch.peek().stage ?? DEFAULT_STAGE);
    if (canvas) return { canvas, level: 1 };
    const { blackout, level } = monitor.master.peek();
    // A frozen frame is held at full level, and any other has been dimmed already.
    const frame = tap.frame();
    return frame && { canvas: frame.canvas, level: blackout ? 0 : frame.isFrozen ? level : 1 };
  };
}
