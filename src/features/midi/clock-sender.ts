// Sends the show's beat as MIDI clock. Pulses are handed to the port ahead of time, so frames add no jitter.
import { PULSES_PER_BEAT, type Tempo } from '../../core/show/tempo';
import { PULSES_PER_SIXTEENTH } from './clock-receiver';

/** A song position has 14 bits. */
const MOST_SIXTEENTHS = 16_384;
const PULSE = 0xf8;
const START = 0xfa;
const CONTINUE = 0xfb;
const STOP = 0xfc;
const SONG_POSITION = 0xf2;
/** The page can stall for this long, and no pulse is late. */
const AHEAD_MILLISECONDS = 120;
/** A receiver is given this long to act on a song position, and on a start. */
const NOTICE_MILLISECONDS = 3;
/** A beat that has not moved for this long is paused. */
const STILL_MILLISECONDS = 500;
/** A beat that is this far from where it should have run to has leapt. */
const LEAP_BEATS = 0.2;
/** Pulses that were missed are sent late, to keep the receiver's count right, unless there are more than this. */
const MOST_LATE_PULSES = 48;

export class ClockSender {
  readonly #tempo: Pick<Tempo, 'beat' | 'beatsPerBar' | 'bpm' | 'isRunning' | 'leader'>;
  readonly #send: (bytes: number[], at: number) => void;
  /** The beat at the last frame that moved it, and that frame's time. */
  #anchor: { beat: number; at: number } | undefined;
  #tickedAt: number | undefined;
  #nextPulse: number | undefined;
  #isStarted = false;
  /** When the last message is due. None may overtake it. */
  #sentUntil = 0;

  constructor(
    tempo: Pick<Tempo, 'beat' | 'beatsPerBar' | 'bpm' | 'isRunning' | 'leader'>,
    send: (bytes: number[], at: number) => void,
  ) {
    this.#tempo = tempo;
    this.#send = send;
  }

  /** Called before every frame, so the tempo stands as the last frame left it. Times are in milliseconds. */
  tick(now: number): void {
    const { beat, beatsPerBar, bpm, isRunning, leader } = this.#tempo;
    const pulseMilliseconds = 60_000 / bpm / PULSES_PER_BEAT;
    const before = this.#anchor;
    const anchor = before?.beat === beat ? before : { beat, at: this.#tickedAt ?? now };
    this.#anchor = anchor;
    this.#tickedAt = now;
    const expected = before ? ((anchor.at - before.at) * bpm) / 60_000 : 0;
    const hasLeapt = before && Math.abs(beat - before.beat - expected) > LEAP_BEATS + expected;
    const timeOf = (pulse: number): number => anchor.at + (pulse - beat * PULSES_PER_BEAT) * pulseMilliseconds;
    const patience = anchor === before ? STILL_MILLISECONDS : MOST_LATE_PULSES * pulseMilliseconds;
    const isStill = !isRunning || now - anchor.at > patience;
    if (isStill || hasLeapt) this.stop(now);
    if (isStill) return;
    // A receiver that knows no song position starts from its own bar line, so it is started on one of ours.
    const startsEvery = PULSES_PER_SIXTEENTH * (leader === 'tempo map' ? 1 : Math.round(4 * beatsPerBar));
    const isAtTop = beat >= 0 && beat < LEAP_BEATS;
    for (
      this.#nextPulse ??= isAtTop ? 0 : Math.ceil(beat * PULSES_PER_BEAT);
      timeOf(this.#nextPulse) < now + AHEAD_MILLISECONDS;
      this.#nextPulse++
    ) {
      const at = timeOf(this.#nextPulse);
      if (!this.#isStarted && this.#nextPulse >= 0 && this.#nextPulse % startsEvery === 0)
        this.#start(this.#nextPulse, at);
      this.#sendInOrder([PULSE], at);
    }
  }

  stop(now: number): void {
    if (this.#isStarted) this.#sendInOrder([STOP], now);
    this.#isStarted = false;
    this.#nextPulse = undefined;
  }

  #start(pulse: number, at: number): void {
    const sixteenth = (pulse / PULSES_PER_SIXTEENTH) % MOST_SIXTEENTHS;
    if (sixteenth > 0)
      this.#sendInOrder([SONG_POSITION, sixteenth & 127, sixteenth >> 7], at - 2 * NOTICE_MILLISECONDS);
    this.#sendInOrder([sixteenth > 0 ? CONTINUE : START], at - NOTICE_MILLISECONDS);
    this.#isStarted = true;
  }

  #sendInOrder(bytes: number[], at: number): void {
    this.#send(bytes, (this.#sentUntil = Math.max(at, this.#sentUntil)));
  }
}
