// Serves a patch's media to the headless page, in ranges, so that a long video is never read whole.
import type { RequestListener } from 'node:http';
import { pipeline } from 'node:stream';
import parseRange from 'range-parser';
import { POLICY } from './policy';

export function withMedia(assets: ReadonlyMap<string, Blob>, fallback: RequestListener): RequestListener {
  return (request, response) => {
    const content = assets.get(request.url?.replace(/^\/media\//, '') ?? '');
    if (!content) return fallback(request, response);
    const ranges = parseRange(content.size, request.headers.range ?? '');
    const [range] = typeof ranges === 'number' ? [] : ranges;
    const part = range ? content.slice(range.start, range.end + 1) : content;
    response.writeHead(range ? 206 : 200, {
      'Content-Security-Policy': POLICY,
      'Accept-Ranges': 'bytes',
      'Content-Length': part.size,
      'Content-Type': 'application/octet-stream',
      ...(range && { 'Content-Range': `bytes ${range.start}-${range.end}/${content.size}` }),
    });
    // A browser hangs up as soon as it has enough, which is no fault.
    pipeline(part.stream() as unknown as AsyncIterable<Uint8Array>, response, () => {});
  };
}
