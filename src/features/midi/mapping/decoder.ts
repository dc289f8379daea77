// From one device's bytes to moves of its controls.
import type { MidiControl, Mode } from '../sections';

export interface ControlMove extends MidiControl {
  /** 0 to 1. */
  value: number;
  /** An NRPN increment or decrement, which has no value of its own. */
  steps?: number;
  /** Only one half of a 14-bit CC has just come, so this may be a plain CC. */
  half?: boolean;
}

/** The two halves of one value come within this time of each other. */
const PAIR_MILLISECONDS = 10;
const NO_PARAMETER = 16383;

/** A 14-bit value that comes in two halves, in either order or singly. */
class FourteenBitValue {
  #high = 0;
  #low = 0;
  #hasSeenLow = false;
  #unpaired: { high: boolean; at: number } | undefined;

  update(high: boolean, byte: number, at: number): { value: number; half: boolean } {
    const paired = this.#unpaired?.high === !high && at - this.#unpaired.at <= PAIR_MILLISECONDS;
    this.#unpaired = paired ? undefined : { high, at };
    if (high) {
      this.#high = byte;
      this.#low = paired ? this.#low : 0;
    } else {
      this.#low = byte;
      this.#hasSeenLow = true;
    }
    // A sender of high halves alone must still reach the top.
    return { value: this.#hasSeenLow ? ((this.#high << 7) | this.#low) / 16383 : this.#high / 127, half: !paired };
  }
}

export class Decoder {
  readonly #device: string;
  readonly #fourteenBitValues = new Map<string, FourteenBitValue>();
  /** By channel, the NRPN that data entry goes to. */
  readonly #selectedNrpn = new Map<number, { high?: number; low?: number }>();

  constructor(device: string) {
    this.#device = device;
  }

  /** Every way to read a message, the plainest first: a CC may also be half of a 14-bit CC or part of an NRPN. */
  read(bytes: ArrayLike<number>, at: number): ControlMove[] {
    const [status = 0, first = 0, second = 0] = Array.from(bytes);
    const type = status & 0xf0;
    if (bytes.length < (type === 0xc0 || type === 0xd0 ? 2 : 3) || first > 127 || second > 127) return [];
    const source = { device: this.#device, channel: (status & 15) + 1 };
    switch (type) {
      case 0x80:
      case 0x90:
        return [{ ...source, kind: 'note', number: first, value: type === 0x90 ? second / 127 : 0 }];
      case 0xa0:
        return [{ ...source, kind: 'keyPressure', number: first, value: second / 127 }];
      case 0xb0:
        return this.#readController({ ...source, kind: 'cc', number: first, value: second / 127 }, second, at);
      case 0xc0:
        return [{ ...source, kind: 'program', number: first, value: first / 127 }];
      case 0xd0:
        return [{ ...source, kind: 'pressure', value: first / 127 }];
      case 0xe0:
        return [{ ...source, kind: 'bend', value: bendOf((second << 7) | first) }];
      default:
        return [];
    }
  }

  #readController(cc: ControlMove & { channel: number; number: number }, byte: number, at: number): ControlMove[] {
    const { channel, number } = cc;
    const selected = this.#selectedNrpn.get(channel);
    if (number === 99) this.#selectedNrpn.set(channel, { ...selected, high: byte });
    if (number === 98) this.#selectedNrpn.set(channel, { ...selected, low: byte });
    // From here on, data entry belongs to an RPN.
    if (number === 100 || number === 101) this.#selectedNrpn.delete(channel);
    const { high, low } = selected ?? {};
    const parameter = high === undefined || low === undefined ? NO_PARAMETER : (high << 7) | low;
    if (parameter !== NO_PARAMETER) {
      const nrpn = { ...cc, kind: 'nrpn', number: parameter } as const;
      if (number === 96 || number === 97) return [{ ...nrpn, steps: number === 96 ? 1 : -1 }];
      if (number === 6 || number === 38)
        return [
          { ...nrpn, value: this.#fourteenBitValue(`${channel}n${parameter}`).update(number === 6, byte, at).value },
        ];
    }
    if (number >= 64) return [cc];
    const fourteenBit = this.#fourteenBitValue(`${channel}c${number % 32}`).update(number < 32, byte, at);
    return [cc, { ...cc, kind: 'cc14', number: number % 32, ...fourteenBit }];
  }

  #fourteenBitValue(key: string): FourteenBitValue {
    const state = this.#fourteenBitValues.get(key) ?? new FourteenBitValue();
    this.#fourteenBitValues.set(key, state);
    return state;
  }
}

/** Scales pitch bend to 0 to 1, so that a wheel at rest gives exactly 0.5. */
function bendOf(raw: number): number {
  return raw <= 8192 ? raw / 16384 : raw / 16383;
}

export function isEndless(mode: Mode | undefined): boolean {
  return mode === 'twosComplement' || mode === 'signMagnitude' || mode === 'offset64';
}

/** How many clicks an endless encoder has turned, clockwise. */
export function stepsOf(mode: Mode, byte: number): number {
  if (mode === 'offset64') return byte - 64;
  if (byte < 64) return byte;
  return mode === 'signMagnitude' ? 64 - byte : byte - 128;
}

/** What an endless encoder sends for one click. */
export function clickOf(mode: Mode, clockwise: boolean): number {
  if (mode === 'offset64') return clockwise ? 65 : 63;
  return clockwise ? 1 : mode === 'signMagnitude' ? 65 : 127;
}
