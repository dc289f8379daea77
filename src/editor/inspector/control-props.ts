// What the control of a parameter is given, whether it is the editor's own or a feature's.
import type { Notice } from '../../core/node/devices';
import type { Port } from '../../core/node/ports';
import type { Value } from '../../core/node/values';
import type { Gesture } from '../../core/patch/history';

export interface ControlProps {
  label: string;
  port: Port;
  /** `nodeId.param`, for MIDI learn. */
  address: string;
  /** For an asset, the name of its file. */
  value: Value;
  /** Sets the parameter, given in the form that the patch stores. */
  change(stored: unknown, gesture?: Gesture): void;
  /** Sets text that was typed over `base`, which others may have changed meanwhile. */
  retype(base: string, text: string, gesture: Gesture): void;
  /** Fires a trigger, or chooses a file. */
  press(): void;
  /** For code: what is wrong with it. */
  fault?: Notice;
  /** For code: whether editing is disabled. */
  locked?: boolean;
}
