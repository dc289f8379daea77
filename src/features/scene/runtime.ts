// Drawing scenes, reading models, and a headset. The code of each is fetched when a patch first needs it.
import { contentOf } from '../../core/browser/asset-file';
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
  const readModel: SceneDevices['readModel'] = async (bytes, name, isLegacy) =>
    (await import('./browser/read-model')).readModel(bytes, name, gpu.renderer, isLegacy);
  const feature: SceneFeature = {
    room: undefined,
    devices: {
      readModel,
      headset,
      room: () => feature.room,
    },
    fileChecks: {
      model: async (file) => readModel(new Uint8Array(await (await contentOf(file)).arrayBuffer()), file.name, false),
    },
    start: () => headset.watch(),
    display: () => headset.session,
    isSending: () => headset.session !== undefined,
    beforeFrame: () => headset.endIfUnused(),
    contextLost: () => headset.session?.end(),
  };
  return feature;
}
