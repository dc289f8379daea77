// The twin in the editor: orbit it, point at an LED to name it, and click to light it alone or to teach its place.
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Mount } from '../../../editor/panels/parts';
import type { LedOutput } from '../browser/output';
import type { TwinView } from '../twin-view';
import { byteOf, channelAt, stripOf } from '../wiring';
import type { LedUiState } from './state';
import { useFrames } from './use-frames';

/** A press that moves further than this was an orbit. */
const SLOP_PIXELS = 4;
const UNLEARNED = 0x00101010;
const LEARNED = 0x0000ff00;

interface Props {
  state: LedUiState;
  node: string;
  /** A click may put a test in place of the show. */
  lightsOne: boolean;
}

export function TwinPane({ state, node, lightsOne }: Props): VNode {
  const [twin, setTwin] = useState<TwinView>();
  const [pointed, setPointed] = useState<{ led: number; x: number; y: number }>();
  const pane = useRef<HTMLDivElement>(null);
  const press = useRef<{ offsetX: number; offsetY: number; led?: number }>({ offsetX: 0, offsetY: 0 });
  /** The second half of a double-click on this LED is no answer. */
  const answered = useRef<number | undefined>(undefined);
  const learning = state.learning.value?.node === node;
  useEffect(() => void state.twin().then(setTwin), [state]);
  useFrames(
    () => pane.current,
    (size) => {
      const output = state.outputOf(node);
      if (output) twin?.draw(output.layout, learning ? progress(output, state.learned(node)) : output.sent(), size);
    },
    [twin, node, learning],
  );

  const point = ({ offsetX, offsetY, buttons }: PointerEvent): void => {
    const led = buttons ? undefined : twin?.pick(offsetX, offsetY);
    const [x = 0, y = 0] = (led !== undefined && twin?.project(led)) || [];
    setPointed(led === undefined ? undefined : { led, x, y });
  };
  // A click's own place is rounded, and may be nearer to the neighbour of the LED that has the ring.
  const down = ({ offsetX, offsetY, pointerType }: PointerEvent): void => {
    const led = pointed && pointerType === 'mouse' ? pointed.led : twin?.pick(offsetX, offsetY);
    press.current = { offsetX, offsetY, led };
  };
  const click = ({ offsetX, offsetY, detail }: MouseEvent): void => {
    const output = state.outputOf(node);
    const { led } = press.current;
    if (!output || Math.hypot(offsetX - press.current.offsetX, offsetY - press.current.offsetY) > SLOP_PIXELS) return;
    if (detail > 1 && led === answered.current) return;
    answered.current = learning ? led : undefined;
    if (learning) return void (led !== undefined && state.answer(led));
    if (!lightsOne) return;
    const pixel = led === undefined ? -1 : output.wiring.slots.indexOf(led);
    const alone = typeof output.test === 'object' ? output.test.pixel : undefined;
    if (pixel >= 0 && pixel !== alone) output.test = { pixel };
    else if (alone !== undefined) output.test = undefined;
  };
  const output = state.outputOf(node);
  return (
    <div
      ref={pane}
      class="twin"
      onPointerDown={down}
      onWheel={() => setPointed(undefined)}
      onPointerMove={point}
      onPointerLeave={() => setPointed(undefined)}
      onClick={click}
    >
      {twin && <Mount element={twin.canvas} name="view" />}
      {pointed && output && (
        <>
          <i style={{ left: `${pointed.x}px`, top: `${pointed.y}px` }} />
          <small role="status">{nameLed(output, pointed.led)}</small>
        </>
      )}
    </div>
  );
}

function progress({ layout }: LedOutput, learned: readonly number[]): Uint8Array {
  const colours = new Uint32Array(layout.slots).fill(UNLEARNED);
  for (const led of learned) colours[led] = LEARNED;
  return new Uint8Array(colours.buffer);
}

function nameLed({ wiring }: LedOutput, led: number): string {
  const place = stripOf(wiring, wiring.slots.indexOf(led));
  const strip = place && wiring.strips[place.strip];
  if (!strip) return `LED ${led} · on no strip`;
  return `LED ${led} · strip ${place.strip}, offset ${place.offset} · ${channelAt(strip.stream, byteOf(strip, place.offset))}`;
}
