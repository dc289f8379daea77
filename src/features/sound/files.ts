// Sound files, and the node that each becomes.
import { nodeHolding, assetOf, type FileKind } from '../../core/files/kind';
import { holdsVideo } from '../../core/files/tracks';
import { SOUND_FILE_NODE } from './devices';

export const soundFiles: readonly FileKind[] = [
  {
    media: 'audio',
    noun: 'a sound',
    async claim(file) {
      const isVideo = await holdsVideo(file);
      if (isVideo !== undefined) return isVideo ? 'also' : 'yes';
      return /^(wav|mp[123]|flac|og[agx]|opus|aac|aif)$/.test(file.format.ext) ? 'yes' : undefined;
    },
    read: async (file) => nodeHolding(SOUND_FILE_NODE, assetOf(file, file.format.mime)),
  },
];
