// What the venue offers to nodes.
import type { Pin } from '../../core/node/corner-pin';
import type { Size } from '../../core/node/definition';

declare module '../../core/node/devices' {
  interface Devices {
    /** If the camera of this name has aligned the venue: the perspective from the field's x and y to its picture. */
    cameraAlignment?(label: string, stage: Size): Pin | undefined;
  }
}
