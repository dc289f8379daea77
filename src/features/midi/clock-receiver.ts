// Has the tempo follow MIDI clock, with its Start, Continue, Stop and song position.
import type { Tempo } from '../../core/show/tempo';

/** A song position counts sixteenth notes. */
export const PULSES_PER_SIXTEENTH = 6;

/** `milliseconds` is when the port received the message. */
export function receiveClock(tempo: Tempo, [status, low = 0, high = 0]: Iterable<number>, milliseconds: number): void {
  if (!tempo.follows) return;
  if (status === 0xf8) tempo.pulse(milliseconds);
  else if (status === 0xfc) tempo.stop();
  else if (status === 0xf2) tempo.locate(PULSES_PER_SIXTEENTH * ((high << 7) | low));
  else if (status === 0xfa || status === 0xfb) {
    if (status === 0xfa) tempo.locate(0);
    tempo.start();
  }
}
