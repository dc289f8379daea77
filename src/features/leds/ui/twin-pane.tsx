// The twin in the editor: orbit it, point at an LED to name it, and click to light it alone or to teach its place.
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Mount } from '../../../editor/panels/parts';
import type { LedOutput } from '../browser/output';
import type { TwinView } from '../twin-view';
import { byteOf } from '../wired-strips';
import { channelAt, stripOf } from '../wiring';
import type { LedUiState } from './state';
import { useFrames } from './use-frames';

/** A press that moves further than this was an orbit. */
const SLOP_PIXELS = 4;
const UNLEARNED_COLOUR = 0x00101010;
const LEARNED_COLOUR = 0x0000ff00;

interface Props {
  state: LedUiState;
  node: string;
  /** Whether a click may light one LED alone, which interrupts the show. */
  canLightLed: boolean;
}

export function TwinPane({ state, node, canLightLed }: Props): VNode {
  const [twin, setTwin] = useState<TwinView>();
  const [hovered, setHovered] = useState<{ led: number; x: number; y: number }>();
  const pane = useRef<HTMLDivElement>(null);
  const press = useRef<{ offsetX: number; offsetY: number; led?: number }>({ offsetX: 0, offsetY: 0 });
  /** The LED last given as an answer, so that a double-click on it does not answer twice. */
  const lastAnswered = useRef<number | undefined>(undefined);
  const learning = state.learning.value?.node === node;
  useEffect(() => void state.twin().then(setTwin), [state]);
  useFrames(
    () => pane.current,
    (size) => {
      const output = state.outputOf(node);
      if (!output) return;
      const progress = { layout: output.layout, beams: [], sent: () => progressColours(output, state.learned(node)) };
      twin?.draw(learning ? [progress] : state.ledOutputs.shownWith(output), size);
    },
    [twin, node, learning],
  );

  const hover = ({ offsetX, offsetY, buttons }: PointerEvent): void => {
    const led = buttons ? undefined : twin?.pick(offsetX, offsetY);
    const [x = 0, y = 0] = (led !== undefined && twin?.project(led)) || [];
    setHovered(led === undefined ? undefined : { led, x, y });
  };
  // Picks on the press: a click's coordinates are rounded, and may be nearer to a neighbour of the hovered LED.
  const down = ({ offsetX, offsetY, pointerType }: PointerEvent): void => {
    const led = hovered && pointerType === 'mouse' ? hovered.led : twin?.pick(offsetX, offsetY);
    press.current = { offsetX, offsetY, led };
  };
  const click = ({ offsetX, offsetY, detail }: MouseEvent): void => {
    const output = state.outputOf(node);
    const { led } = press.current;
    if (!output || Math.hypot(offsetX - press.current.offsetX, offsetY - press.current.offsetY) > SLOP_PIXELS) return;
    if (detail > 1 && led === lastAnswered.current) return;
    lastAnswered.current = learning ? led : undefined;
    if (learning) return void (led !== undefined && state.answer(led));
    if (!canLightLed || output.wiring.lamps) return;
    const pixel = led === undefined ? -1 : output.wiring.slots.indexOf(led);
    const litPixel = typeof output.test === 'object' ? output.test.pixel : undefined;
    if (pixel >= 0 && pixel !== litPixel) output.test = { pixel };
    else if (litPixel !== undefined) output.test = undefined;
  };
  const output = state.outputOf(node);
  return (
    <div
      ref={pane}
      class="twin"
      onPointerDown={down}
      onWheel={() => setHovered(undefined)}
      onPointerMove={hover}
      onPointerLeave={() => setHovered(undefined)}
      onClick={click}
    >
      {twin && <Mount element={twin.canvas} name="view" />}
      {hovered && output && (
        <>
          <i style={{ left: `${hovered.x}px`, top: `${hovered.y}px` }} />
          <small role="status">{describeLed(output, hovered.led)}</small>
        </>
      )}
    </div>
  );
}

function progressColours({ layout }: LedOutput, learned: readonly number[]): Uint8Array {
  const colours = new Uint32Array(layout.slots).fill(UNLEARNED_COLOUR);
  for (const led of learned) colours[led] = LEARNED_COLOUR;
  return new Uint8Array(colours.buffer);
}

function describeLed({ wiring }: LedOutput, led: number): string {
  const [stream] = wiring.streams;
  if (wiring.lamps && stream) {
    const lamp = Math.floor((led * stream.spans.length) / wiring.slots.length);
    return `Lamp ${lamp} · ${channelAt(stream, stream.spans[lamp]?.[0] ?? 0)}`;
  }
  const place = stripOf(wiring, wiring.slots.indexOf(led));
  const strip = place && wiring.strips[place.strip];
  if (!strip) return `LED ${led} · on no strip`;
  return `LED ${led} · strip ${place.strip}, offset ${place.offset} · ${channelAt(strip.stream, byteOf(strip, place.offset))}`;
}
