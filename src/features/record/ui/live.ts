// Records the open patch as the audience sees and hears it.
import { computed } from '@preact/signals';
import { transfer } from 'comlink';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { audioContext, recordingBus } from '../../sound/browser/context';
import { openWorklet } from '../../sound/browser/tap';
import type { TwinView } from '../../leds/twin-view';
import type { Encoder } from '../browser/encoder';
import type { Container } from '../video-format';
import { Take, type Shot } from '../browser/live-recording';
import { sizeOf } from '../../venue/projection';
import { say } from '../../../editor/overlays';
import { counted } from '../../../core/node/names';
import type { Engine } from '../../../editor/workbench';

interface Options {
  container: Container;
  fps: number;
  sound: boolean;
  name: string;
  stopped: Promise<unknown>;
  started(take: Take): void;
}

/** Apart from the one on the page, whose size is its pane's. */
let twin: TwinView | undefined;

/** False if it was stopped before its first frame. */
export async function recordLive(engine: Engine, encoder: Encoder, options: Options): Promise<boolean> {
  const { container, fps, sound, name, stopped, started } = options;
  const shoot = await shooter(engine);
  const { projection, screen } = engine.projector;
  const stage = engine.session.patch.peek().stage ?? DEFAULT_STAGE;
  // The canvas has no size of its own until the patch has been compiled.
  const size = screen ? sizeOf(projection, stage, screen) : stage;
  const sampleRate = sound ? audioContext().sampleRate : undefined;
  const film = await encoder.choose({ container, fps, size, live: true, sampleRate }, sound);
  await encoder.open(film, name);
  if (film.notes.length > 0) say('info', film.notes.join(' '));

  const hush = film.audio && (await listen(encoder));
  const take = new Take(encoder, film, hush && audioContext());
  const stop = engine.monitor.afterFrame(() => take.offer(shoot));
  started(take);
  try {
    await Promise.race([stopped, take.failure]);
  } finally {
    stop();
    hush?.();
  }
  if (take.seconds === 0) return false;
  const frames = await take.close();
  if (take.dropped > 0) {
    const share = `${take.dropped.toLocaleString('en')} of ${counted(frames + take.dropped, 'frame')}`;
    say('warning', `The recording left out ${share}, so as not to slow the show. A lower rate or size would help.`);
  }
  return true;
}

/** Leads the page's sound to the encoder. Returns what ends that. */
async function listen(encoder: Encoder): Promise<() => void> {
  const [context, bus, worklet] = [audioContext(), recordingBus(), await openWorklet()];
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

async function shooter({ picture, projector, desk, monitor, session, makeTwin }: Engine): Promise<() => Shot> {
  const make = await makeTwin();
  const hasScreen = computed(() => monitor.passes.value.some(({ reason }) => reason === 'output'));
  return () => {
    const [output] = desk.rig.outputs.values();
    if (output && !hasScreen.peek()) {
      (twin ??= make()).draw(output.layout, output.sent(), session.patch.peek().stage ?? DEFAULT_STAGE);
      return { canvas: twin.canvas, level: 1 };
    }
    const { blackout, level } = desk.master.peek();
    // A frozen frame is held at full level, and any other has been dimmed already.
    return { canvas: projector.frozen ?? picture, level: blackout ? 0 : projector.frozen ? level : 1 };
  };
}
