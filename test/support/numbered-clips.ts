// Clips whose frames say which they are, for a page to make and to read. The top half shows the frame's number in eight
// bits, and the bottom half the clip's.
import { BufferTarget, CanvasSource, Mp4OutputFormat, Output, WebMOutputFormat } from 'mediabunny';

export async function numberedClip(
  id,
  { frames = 30, fps = 30, size = [128, 64], codec = 'vp8', keyEvery = 0.5, rotation } = {},
) {
  const [width, height] = size;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d');
  const format = codec === 'vp8' ? new WebMOutputFormat() : new Mp4OutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: 20 * width * height, keyFrameInterval: keyEvery });
  output.addVideoTrack(source, { frameRate: fps, rotation });
  await output.start();
  for (let frame = 0; frame < frames; frame++) {
    for (const [row, number] of [frame, id].entries())
      for (let bit = 0; bit < 8; bit++) {
        context.fillStyle = (number >> bit) & 1 ? '#fff' : '#000';
        context.fillRect((bit * width) / 8, (row * height) / 2, width / 8, height / 2);
      }
    await source.add(frame / fps, 1 / fps);
  }
  await output.finalize();
  return new Blob([output.target.buffer], { type: format.mimeType });
}

/** Returns `[clip, frame]` for what has just been drawn. Black reads as `[0, 0]`. */
export function readNumbers(gl) {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const row = new Uint8Array(4 * width);
  return [0.25, 0.75].map((up) => {
    gl.readPixels(0, up * height, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
    return [...Array(8).keys()].reduce(
      (sum, bit) => sum + (row[4 * Math.floor(((bit + 0.5) * width) / 8)] > 127 ? 2 ** bit : 0),
      0,
    );
  });
}
