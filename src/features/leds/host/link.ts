// A connection to one controller.
import type { Packet } from '../protocols/encoder';

export interface ControllerLink {
  /** Whether so much is still unsent that another frame would queue. */
  readonly busy: boolean;
  /** An error that it carries on through, for as long as it keeps coming. */
  readonly trouble?: Error;
  write(packets: Packet[]): void;
  /** Resolves when all that was written has left. Nothing may be written after it. */
  end(): Promise<void>;
  destroy(): void;
}

/** Called when a link that was open is of no more use. It may be called more than once. */
export type OnLost = (error: Error) => void;
