// Copies a spool, without encoding again, into an ordinary file with the length and index that video editors expect.
import { Conversion, Input, MP4, Mp4OutputFormat, Output, WEBM, WebMOutputFormat } from 'mediabunny';
import type { Source, Target } from 'mediabunny';
import type { VideoContainer } from './video-format';

export async function remux(container: VideoContainer, source: Source, target: Target): Promise<void> {
  const input = new Input({ source, formats: [MP4, WEBM] });
  const format = container === 'mp4' ? new Mp4OutputFormat({ fastStart: false }) : new WebMOutputFormat();
  try {
    const conversion = await Conversion.init({
      input,
      output: new Output({ format, target }),
      video: { alpha: 'keep' },
      copy: { mode: 'forced' },
      showWarnings: false,
    });
    if (conversion.discardedTracks.length > 0) throw new Error('A track could not be copied');
    await conversion.execute();
  } finally {
    input.dispose();
  }
}
