// Which tracks a container holds, since its signature does not say whether it is a video or a sound.
import type { FileSample } from './kind';

const CONTAINERS = /^(mp4|m4[vabp]|mov|f4v|3g[p2]|webm|mkv)$/;
const hasVideoByFile = new WeakMap<FileSample, Promise<boolean>>();

/** Returns nothing for a file that is no such container. One that cannot be read counts as a video. */
export function holdsVideo(file: FileSample): Promise<boolean> | undefined {
  if (!CONTAINERS.test(file.format.ext)) return undefined;
  const look = async (): Promise<boolean> => {
    const input = (await import('./container')).openContainer(file.content);
    const tracks = await input.getTracks().catch(() => []);
    input.dispose();
    return tracks.length === 0 || tracks.some((track) => track.isVideoTrack());
  };
  if (!hasVideoByFile.has(file)) hasVideoByFile.set(file, look());
  return hasVideoByFile.get(file);
}
