// Opens any clip or picture as frames that Fieldwork decodes itself, so that each can be ready before it is due.
import type { InputVideoTrack } from 'mediabunny';
import type { WebGLRenderer } from 'three';
import { startOf, type AssetFile } from '../../../core/browser/asset-file';
import { Refusal } from '../../../core/patch/refusal';
import { conversionAdvice } from '../conversion';
import { pictureFormatOf } from '../signatures';
import type { FrameSource } from './clip';
import { indexFrames, codecFrames, type FrameIndex } from './codec-frames';
import { openPictureClip } from './picture-clips';
import { readVideoTrack } from './tracks';

/** What one opening of a file leaves for the next. */
export interface FrameMemory {
  index?: FrameIndex;
}

/** Rejects with a message for the user. */
export async function openFrames(file: AssetFile, renderer: WebGLRenderer, memory: FrameMemory): Promise<FrameSource> {
  const { name } = file;
  const format = pictureFormatOf(await startOf(file));
  if (format) return openPictureClip(file, format);
  const throughWebCodecs = async (track: InputVideoTrack): Promise<FrameSource | undefined> =>
    (await track.canDecode()) ? codecFrames(track, name, (memory.index ??= await indexFrames(track))) : undefined;
  const track = await readVideoTrack(file, renderer, false, throughWebCodecs);
  if (track?.frames) return track.frames;
  if (track && !isSecureContext) throw new Refusal('Browsers decode clips only for pages on localhost or HTTPS.');
  const problem = track
    ? `is ${track.codec} video, which this browser cannot decode frame by frame`
    : 'is damaged, or is not an MP4, QuickTime, Matroska or WebM video';
  throw new Refusal(`"${name}" ${problem}. ${conversionAdvice(name, track?.codec)}`);
}
