// Opens a video's or a sound's container, to read its tracks and packets a piece at a time.
import { BlobSource, Input, LogLevel, Logging, MATROSKA, MP4, QTFF, UrlSource, WEBM } from 'mediabunny';
import type { InputFormat } from 'mediabunny';

// It would warn of each codec that it cannot decode, HAP among them.
Logging.level = LogLevel.Errors;

/** `content` is the file, or its URL. `more` adds formats to those of video, and bounds the bytes that are kept. */
export function openContainer(content: Blob | string, more?: { formats: InputFormat[]; cacheBytes: number }): Input {
  const options = more && { maxCacheSize: more.cacheBytes };
  // A file that fails to arrive is reported, rather than asked for again for ever.
  const source =
    typeof content !== 'string'
      ? new BlobSource(content, options && { ...options, useStreamReader: false })
      : new UrlSource(content, { ...options, getRetryDelay: () => null });
  return new Input({ source, formats: [MP4, QTFF, MATROSKA, WEBM, ...(more?.formats ?? [])] });
}
