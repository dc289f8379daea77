// A connection to one controller.
import type { Packet } from '../protocols/encoder';

export interface ControllerLink {
  /** Whether so much is still unsent that another frame would queue. */
  readonly busy: boolean;
  /** An error that does not end the link, such as a closed UDP port. It is set for as long as it keeps recurring. */
  readonly recentError?: Error;
  write(packets: Packet[]): void;
  /** Resolves when all that was written has left. Nothing may be written after it. */
  end(): Promise<void>;
  destroy(): void;
}

/** Called when an open link has failed for good. It may be called more than once. */
export type OnLost = (error: Error) => void;
