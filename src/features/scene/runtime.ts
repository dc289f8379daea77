// Drawing scenes, reading models, and a headset. The code of each is fetched when a patch first needs it.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { HeadsetLink } from './browser/headset';
import { SceneProgram } from './browser/program';
import type { RoomDevice, SceneDevices } from './devices';

export interface SceneFeature extends RuntimeFeature<SceneDevices> {
  /** Whoever joins a shared patch sets this. */
  room: RoomDevice | undefined;
}

export function startScene({ gpu, show }: RuntimeContext): SceneFeature {
  const isDrawn = (render: string): boolean =>
    (show.scheduler.plan?.passes ?? []).some(({ drawing }) => drawing.kind === 'scene' && drawing.identity === render);
  const headset = new HeadsetLink(gpu, show.master, isDrawn);
  gpu.sceneProgram = (framing, identity) => new SceneProgram(gpu.renderer, framing, () => headset.sessionOf(identity));
  const feature: SceneFeature = {
    room: undefined,
    devices: {
      readModel: async (bytes, name) => (await import('./browser/gltf')).readModel(bytes, name),
      headset,
      room: () => feature.room,
    },
    start: () => headset.watch(),
    display: () => headset.session,
    isSending: () => headset.session !== undefined,
    beforeFrame: () => headset.endIfUnused(),
    contextLost: () => headset.session?.end(),
  };
  return feature;
}
