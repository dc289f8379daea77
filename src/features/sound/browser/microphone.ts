// A live sound input for one node.
import { ChosenDevice, type DeviceKind, type RememberedDevice } from '../../../core/browser/chosen-device';
import type { Notice } from '../../../core/node/devices';
import { allowSound, soundIsBlocked } from './context';
import { Tap } from './tap';

export const STANDING_IN: Notice = { severity: 'info', message: 'Hearing a silent stand-in beat.' };
/** Turns off the processing that browsers apply to voice calls, which would flatten music. */
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

export class Microphone {
  /** The source of samples, while the microphone is open. */
  tap: Tap | undefined;
  readonly device: ChosenDevice;

  constructor(memory: RememberedDevice) {
    const kind: DeviceKind = {
      permission: 'microphone',
      media: 'audio',
      words: { short: 'input', full: 'sound input', standIn: 'Stand-in beat', standingIn: STANDING_IN.message },
      standsInMeanwhile: false,
      constraints: () => ({ ...UNPROCESSED, channelCount: { ideal: 32 } }),
      use: (stream, closed) => this.#openTap(stream, closed),
      liveNotice,
      asked: allowSound,
    };
    this.device = new ChosenDevice(kind, memory);
  }

  async #openTap(stream: MediaStream, closed: AbortSignal): Promise<void> {
    const tap = await Tap.open(stream);
    if (closed.aborted) return tap.close();
    this.tap = tap;
    closed.addEventListener('abort', () => {
      tap.close();
      this.tap = undefined;
    });
  }
}

function liveNotice(label: string): Notice {
  if (!soundIsBlocked()) return { severity: 'info', message: `Hearing ${label || 'the input'}.` };
  const message = `${label ? `“${label}”` : 'The input'} waits for a click.`;
  return { severity: 'warning', message, action: { label: 'Listen', run: allowSound } };
}
