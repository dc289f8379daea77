// Reads a video's sound into samples, without holding its pictures in memory.
import { AudioBufferSink } from 'mediabunny';
import type { AssetFile } from '../../../core/browser/assets';
import { openContainer } from '../../../core/files/container';
import { Refusal } from '../../../core/patch/refusal';
import { RATE } from '../analysis';
import { checkLength } from './decode';

/** Rejects with a message for the user. */
export async function decodeSoundtrack(file: AssetFile, signal: AbortSignal): Promise<AudioBuffer> {
  const input = openContainer(file.content ?? file.url);
  try {
    const track = await input.getPrimaryAudioTrack().catch(() => null);
    if (!track) throw new Refusal(`"${file.name}" has no sound. Turn the node’s Sound off.`);
    if (!(await track.canDecode()))
      throw new Refusal(
        `This browser cannot decode the sound of "${file.name}", which is ${(await track.getCodec()) ?? 'of an unknown kind'}.`,
      );
    const seconds = await input.computeDuration();
    checkLength(file.name, seconds);
    // The sound is as long as the video, so that the two loop together.
    let whole: AudioBuffer | undefined;
    for await (const { buffer, timestamp } of new AudioBufferSink(track).buffers()) {
      signal.throwIfAborted();
      const { sampleRate } = buffer;
      const numberOfChannels = Math.min(2, buffer.numberOfChannels);
      whole ??= new AudioBuffer({ numberOfChannels, sampleRate, length: Math.ceil(seconds * sampleRate) });
      const start = Math.round(timestamp * sampleRate);
      for (let channel = 0; channel < Math.min(numberOfChannels, whole.numberOfChannels); channel++)
        whole.copyToChannel(buffer.getChannelData(channel).subarray(Math.max(0, -start)), channel, Math.max(0, start));
    }
    if (!whole) throw new Refusal(`The sound of "${file.name}" is damaged.`);
    return whole.sampleRate === RATE ? whole : await resampled(whole);
  } finally {
    input.dispose();
  }
}

function resampled(buffer: AudioBuffer): Promise<AudioBuffer> {
  const context = new OfflineAudioContext(buffer.numberOfChannels, Math.ceil(buffer.duration * RATE), RATE);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
  return context.startRendering();
}
