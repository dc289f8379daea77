// Opens a video's file in whichever way it can be played, or says what it would take.
import { startOf, type AssetFile } from '../../../core/browser/asset-file';
import type { PendingLoads } from '../../../core/browser/assets';
import type { WebGLRenderer } from '../../../core/gpu/three';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { conversionAdvice } from '../conversion';
import { pictureFormatOf } from '../signatures';
import { FramePlayback, type Playback } from './clip';
import { ElementPlayback } from './element-playback';

export interface VideoOptions {
  renderer: WebGLRenderer;
  pending: PendingLoads;
  /** It never plays by itself: it seeks to every frame, and an offline render waits for it. */
  exact: boolean;
  /** Its pixels are shown as squares, whatever shape the file gives them. */
  keepsShape?: boolean;
}

/** Rejects with a message for the user. */
export async function openVideo(
  file: AssetFile,
  { renderer, pending, exact, keepsShape = false }: VideoOptions,
): Promise<Playback> {
  const { name, url } = file;
  const format = pictureFormatOf(await startOf(file));
  const track = format ? undefined : await (await import('./tracks')).readVideoTrack(file, renderer, keepsShape);
  const frames = format ? await (await import('./picture-clips')).openPictureClip(file, format) : track?.frames;
  if (frames) {
    // The last frame of an animation would take all the others to reach.
    for (const index of format && format !== 'zip' ? [0] : [0, frames.starts.length - 1]) {
      await frames.decode(index).catch((error: unknown) => {
        frames.close?.();
        throw new Refusal(`"${name}" is damaged at frame ${index + 1}: ${messageOf(error).replace(/\.$/, '')}.`);
      });
    }
    return new FramePlayback(frames, pending);
  }
  const playback = await ElementPlayback.open(url, pending, exact, track?.stretchedSize);
  if (playback) return playback;
  const problem = track
    ? track.isDecodable
      ? `is ${track.codec} video that is damaged, or in a form that this browser cannot decode`
      : `is ${track.codec} video, which this browser cannot decode`
    : 'is damaged, or is not a video that this browser can play';
  throw new Refusal(`"${name}" ${problem}. ${conversionAdvice(name, track?.codec)}`);
}
