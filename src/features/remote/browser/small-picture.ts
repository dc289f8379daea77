// The picture on a phone: the screen, or the LEDs and lamps from the front.
import { type Layout, clamp } from '../../../core/node/values';

interface Lights {
  layout: Layout;
  sent(): Uint8Array;
}

const WIDTH = 384;
const HEIGHT = 216;
const MOST_DOTS = 4000;
/** The values sent are linear power. */
const GAMMA = 2.2;

function drawLights(context: CanvasRenderingContext2D, outputs: readonly Lights[]): void {
  const dots = outputs.flatMap((output) => {
    const { positions, slots } = output.layout;
    const colours = output.sent();
    const count = Math.min(slots, MOST_DOTS);
    return Array.from({ length: count }, (_, dot) => 4 * Math.floor((dot * slots) / count))
      .filter((at) => positions[at + 3])
      .map((at) => ({
        x: positions[at] as number,
        y: positions[at + 1] as number,
        side: clamp(70 / Math.sqrt(count), 2, 8),
        colour: [0, 1, 2].map(
          (part) =>
            24 + 231 * Math.min(1, ((colours[at + part] as number) + (colours[at + 3] as number)) / 255) ** (1 / GAMMA),
        ),
      }));
  });
  const scale = 0.46 / dots.reduce((most, { x, y }) => Math.max(most, Math.abs(x) / WIDTH, Math.abs(y) / HEIGHT), 1e-3);
  context.globalCompositeOperation = 'lighten';
  for (const { x, y, side, colour } of dots) {
    context.fillStyle = `rgb(${colour.join(' ')})`;
    context.fillRect(WIDTH / 2 + scale * x - side / 2, HEIGHT / 2 - scale * y - side / 2, side, side);
  }
}

/** Returns a JPEG as a data URL. */
export function smallPicture(source: HTMLCanvasElement | readonly Lights[], isBlackout: boolean): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  if (!(source instanceof HTMLCanvasElement)) drawLights(context, source);
  else if (!isBlackout) {
    const scale = Math.min(WIDTH / source.width, HEIGHT / source.height);
    const width = scale * source.width;
    const height = scale * source.height;
    context.drawImage(source, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
  }
  return canvas.toDataURL('image/jpeg', 0.75);
}
