// Opens a video's or a sound's container, to read its tracks and packets a piece at a time.
import { BlobSource, Input, LogLevel, Logging, MATROSKA, MP4, QTFF, UrlSource, WEBM } from 'mediabunny';

// It would warn of each codec that it cannot decode, HAP among them.
Logging.level = LogLevel.Errors;

/** `content` is the file, or its URL. */
export function openContainer(content: Blob | string): Input {
  // One read for a frame is quicker than a stream's many, above all backwards.
  // A file that fails to arrive is reported, rather than asked for again for ever.
  const source =
    typeof content !== 'string'
      ? new BlobSource(content, { useStreamReader: false })
      : new UrlSource(content, { getRetryDelay: () => null });
  return new Input({ source, formats: [MP4, QTFF, MATROSKA, WEBM] });
}
