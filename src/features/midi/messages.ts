// MIDI as a node sees it, and the bytes of each kind of message.
import type { Notice } from '../../core/node/devices';
import { clamp } from '../../core/node/values';

export type MidiKind = 'cc' | 'cc14' | 'nrpn' | 'note' | 'bend' | 'pressure' | 'keyPressure' | 'program';

export interface MidiMessage {
  kind: MidiKind;
  /** Where it came from. */
  device?: string;
  /** 1 to 16. */
  channel: number;
  /** Which controller, key or program. Pitch bend and channel aftertouch have none. */
  number?: number;
  /** 0 to 1. A note's is its velocity, and 0 at its release. */
  value: number;
}

/** A node's connection to MIDI. A device is named by any part of its name, in upper or lower case. */
export interface MidiLine {
  /** What has arrived since the last reading. With no name, from every device. */
  read(device: string): MidiMessage[];
  /** Returns whether the message was sent. */
  send(device: string, message: MidiMessage): boolean;
  notice(device: string, side: 'input' | 'output'): Notice | undefined;
  dispose(): void;
}

export interface MidiDevices {
  /** Absent where there is no MIDI. */
  midi?(): MidiLine;
}

/** The device from which a render's MIDI file comes. It stands in for whichever device a node or a mapping names. */
export const MIDI_FILE = 'MIDI file';

/** The kinds by the names that a node offers. */
export const MIDI_KINDS = {
  cc: 'cc',
  note: 'note',
  '14-bit cc': 'cc14',
  nrpn: 'nrpn',
  'pitch bend': 'bend',
  aftertouch: 'pressure',
  'key aftertouch': 'keyPressure',
  program: 'program',
} as const satisfies Record<string, MidiKind>;

type KindName = keyof typeof MIDI_KINDS;
export const MIDI_KIND_NAMES = Object.keys(MIDI_KINDS) as [KindName, ...KindName[]];

/** The highest value that a kind of message can carry. */
export function topOf(kind: string): number {
  return kind === 'cc14' || kind === 'nrpn' || kind === 'bend' ? 16383 : 127;
}

/** The highest controller, key or program number of a kind. */
export function lastNumberOf(kind: string): number {
  return kind === 'nrpn' ? 16383 : kind === 'cc14' ? 31 : 127;
}

export function encodeMidi({ kind, channel, number = 0, value }: MidiMessage): number[][] {
  const raw = Math.round(clamp(value, 0, 1) * topOf(kind));
  const clampedNumber = clamp(number, 0, lastNumberOf(kind));
  const message = (status: number, ...data: number[]): number[] => [status + channel - 1, ...data];
  switch (kind) {
    case 'note':
      // Many pads go dark only for a note-on at velocity 0, which every instrument takes as a release.
      return [message(0x90, clampedNumber, raw)];
    case 'keyPressure':
      return [message(0xa0, clampedNumber, raw)];
    case 'cc':
      return [message(0xb0, clampedNumber, raw)];
    case 'cc14':
      return [message(0xb0, clampedNumber, raw >> 7), message(0xb0, clampedNumber + 32, raw & 127)];
    case 'nrpn':
      return [
        message(0xb0, 99, clampedNumber >> 7),
        message(0xb0, 98, clampedNumber & 127),
        message(0xb0, 6, raw >> 7),
        message(0xb0, 38, raw & 127),
      ];
    case 'program':
      return [message(0xc0, raw)];
    case 'pressure':
      return [message(0xd0, raw)];
    case 'bend':
      return [message(0xe0, raw & 127, raw >> 7)];
  }
}

declare module '../../core/node/devices' {
  interface Devices extends MidiDevices {}
}
