// Opens a video's or a sound's container, to read its tracks and packets a piece at a time.
import { BlobSource, Input, LogLevel, Logging, MATROSKA, MP4, QTFF, UrlSource, WEBM } from 'mediabunny';

// It would warn of each codec that it cannot decode, HAP among them.
Logging.level = LogLevel.Errors;

/** `content` is the file, or its URL. */
export function openContainer(content: Blob | string): Input {
  // A file that fails to arrive is reported, rather than asked for again for ever.
  const source =
    typeof content !== 'string' ? new BlobSource(content) : new UrlSource(content, { getRetryDelay: () => null });
  return new Input({ source, formats: [MP4, QTFF, MATROSKA, WEBM] });
}
