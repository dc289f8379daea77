// A scan's LEDs as a cloud that can be turned, in which one can be dragged. Round its foot are the places of the views.
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Memo } from '../../../../core/node/memo';
import { ARROW_STEPS } from '../../../../editor/arrow-keys';
import type { Triple } from '../../scan/camera';
import type { ScanResult } from '../../scan/solve';
import { useFrames } from '../use-frames';

interface Props {
  result: ScanResult;
  /** Where to stand next, in degrees round the sculpture. */
  next: number | undefined;
  move(led: number, to: Triple): void;
}

const COLOURS = { measured: '#cfe6ff', filled: '#f0a050', view: '#8b92a0', next: '#7db9ff' };
/** Half the canvas's shorter side, in the layout's units. */
const REACH = 1.45;
const RING = 1.3;
const LOOK_DOWN = 0.2;
const PICK_PIXELS = 10;
const KEY_RADIANS = 0.1;
const KEY_STEP = 0.01;

export function Cloud({ result, next, move }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [turn, setTurn] = useState(0);
  const [chosen, setChosen] = useState<number>();
  const isDragging = useRef(false);
  const isFlat = !result.cameras.some(Boolean);
  const [tilt, cosine, sine] = isFlat ? [0, 1, 0] : [LOOK_DOWN, Math.cos(turn), Math.sin(turn)];
  const led = result.leds[chosen ?? -1];
  const unit = (): number => Math.min(canvas.current?.clientWidth ?? 0, canvas.current?.clientHeight ?? 0) / 2 / REACH;
  /** From the canvas's middle, in its CSS pixels, and how near it is. */
  const seen = ([x, y, z]: Triple, scale: number): Triple => {
    const near = x * sine + z * cosine;
    return [scale * (x * cosine - z * sine), scale * (tilt * near - y), near];
  };
  const shift = (right: number, up: number): void =>
    led && move(led.index, [led.at[0] + right * cosine, led.at[1] + up, led.at[2] - right * sine]);

  const paint = (context: CanvasRenderingContext2D): void => {
    const scale = unit();
    const dot = (at: Triple, colour: string, side: number): void => {
      const [x, y, near] = seen(at, scale);
      Object.assign(context, { fillStyle: colour, globalAlpha: isFlat ? 1 : Math.min(1, 0.7 + 0.55 * near) });
      context.fillRect(x - side / 2, y - side / 2, side, side);
    };
    const onRing = (radians: number): Triple => [RING * Math.sin(radians), -1, RING * Math.cos(radians)];
    const label = (radians: number, text: string, colour: string): void => {
      const [x, y] = seen(onRing(radians), scale);
      Object.assign(context, {
        fillStyle: colour,
        globalAlpha: 1,
        textAlign: 'center',
        font: '600 12px "Inter Variable"',
      });
      context.fillRect(x - 3, y - 3, 6, 6);
      context.fillText(text, x, y + 17);
    };
    for (const { at, isMeasured } of result.leds)
      dot(at, isMeasured ? COLOURS.measured : COLOURS.filled, result.leds.length > 5000 ? 1.5 : 2.5);
    if (!isFlat) for (let step = 0; step < 120; step++) dot(onRing((step * Math.PI) / 60), COLOURS.view, 1);
    for (const [view, at] of result.cameras.entries())
      if (at) label(Math.atan2(at[0], at[2]), `${view + 1}`, COLOURS.view);
    if (!isFlat && next !== undefined) label((next * Math.PI) / 180, 'Next', COLOURS.next);
    if (!led) return;
    const [x, y] = seen(led.at, scale);
    Object.assign(context, { strokeStyle: COLOURS.next, globalAlpha: 1 }).strokeRect(x - 6, y - 6, 12, 12);
    // The wire to its neighbours shows where a stray belongs.
    context.beginPath();
    for (const { at } of result.leds.slice(Math.max(0, led.index - 3), led.index + 4))
      context.lineTo(...(seen(at, scale).slice(0, 2) as [number, number]));
    context.stroke();
  };
  const painted = useRef(new Memo());
  useFrames(
    () => canvas.current,
    ([width, height]) => {
      if (!painted.current.differs([width, height, result, turn, chosen])) return;
      const context = Object.assign(canvas.current as HTMLCanvasElement, { width, height }).getContext(
        '2d',
      ) as CanvasRenderingContext2D;
      context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, width / 2, height / 2);
      paint(context);
    },
    [result, turn, chosen],
  );

  const down = ({ offsetX, offsetY, pointerId }: PointerEvent): void => {
    const element = canvas.current as HTMLCanvasElement;
    const scale = unit();
    const distances = result.leds.map(({ at }) => {
      const [x, y] = seen(at, scale);
      return Math.hypot(x + element.clientWidth / 2 - offsetX, y + element.clientHeight / 2 - offsetY);
    });
    // Only an LED that is already chosen is dragged, so that turning the cloud moves none by mistake.
    isDragging.current = (distances[chosen ?? -1] ?? Infinity) < PICK_PIXELS;
    const nearest = distances.reduce((best, distance, at) => (distance < (distances[best] as number) ? at : best), 0);
    if (!isDragging.current && (distances[nearest] as number) < PICK_PIXELS) setChosen(nearest);
    element.setPointerCapture(pointerId);
  };
  const drag = ({ buttons, movementX, movementY }: PointerEvent): void => {
    if (buttons && isDragging.current) shift(movementX / unit(), -movementY / unit());
    else if (buttons) setTurn((before) => before - movementX / unit());
  };
  const press = (event: KeyboardEvent): void => {
    const [right, up] = ARROW_STEPS[event.key] ?? [];
    if (right === undefined || up === undefined) return;
    event.preventDefault();
    if (event.shiftKey) shift(KEY_STEP * right, KEY_STEP * up);
    else setTurn(turn - KEY_RADIANS * right);
  };
  return (
    <div class="cloud">
      <canvas
        ref={canvas}
        role="application"
        aria-label="The LEDs that were found. The arrow keys turn them, and with Shift move the chosen one."
        tabIndex={0}
        onPointerDown={down}
        onPointerMove={drag}
        onKeyDown={press}
      />
      <div class="row">
        <label>
          LED{' '}
          <input
            type="number"
            min={0}
            max={result.leds.length - 1}
            value={chosen ?? ''}
            onInput={({ currentTarget: { value } }) => setChosen(value ? Number(value) : undefined)}
          />
        </label>
        <small>
          Drag to turn. Click a stray, and then drag it into place. Orange ones are filled in along the wire.
        </small>
      </div>
    </div>
  );
}
