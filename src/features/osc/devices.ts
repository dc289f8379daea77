// OSC as a node sees it.
import type { Notice } from '../../core/node/devices';

export const LONGEST_OSC_ADDRESS = 512;
export const MOST_OSC_NUMBERS = 4;

/** What has arrived at one address. */
export interface OscInput {
  /** The numbers of the last message that had any, and a value for each message since the last reading. */
  read(address: string): { numbers: readonly number[]; events: readonly number[] };
  /** Until the next reading, numbers are still followed but events are not kept. */
  sleep(): void;
  notice(): Notice | undefined;
  dispose(): void;
}

export interface OscOutput {
  /** Changes with each new connection, whose receiver has yet to hear the present value. */
  readonly connection: number;
  setDestination(destination: string, address: string): void;
  /** Returns whether the message was sent. None is until the destination is armed. */
  send(numbers: readonly number[], type: 'float' | 'integer'): boolean;
  notice(): Notice | undefined;
  dispose(): void;
}

export interface OscDevices {
  oscIn(): OscInput;
  oscOut(node: string): OscOutput;
}

declare module '../../core/node/devices' {
  interface Devices extends OscDevices {}
}

/** Returns why an OSC address is invalid, or undefined if it is valid. */
export function oscAddressFault(address: string): string | undefined {
  if (address.length > LONGEST_OSC_ADDRESS) return `An OSC address has ${LONGEST_OSC_ADDRESS} characters at most.`;
  return /^\/[^\s\p{Cc}]*$/u.test(address)
    ? undefined
    : 'An OSC address begins with / and has no spaces, such as /fader/1.';
}
