// A miniature of the output, in which the corners of the picture and of the mask are dragged.
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { pinOf } from '../../../core/node/corner-pin';
import type { Size } from '../../../core/node/definition';
import { clamp } from '../../../core/node/values';
import type { Pair } from '../../../core/patch/schema';
import { MOST_MASK_CORNERS, fitted, type Corners, type Projection } from '../projection';

interface Props {
  projection: Projection;
  stage: Size;
  screen: Size;
  adjust(changes: Partial<Projection>): void;
}

/** A corner may lie this far out, where 1 is the output's edge. */
const REACH = 1.15;
const HALF_WIDTH = 100;
const CORNER_NAMES = ['Bottom left', 'Bottom right', 'Top right', 'Top left'];
const ARROWS: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function WarpPad({ projection: { corners: customCorners, mask }, stage, screen, adjust }: Props): VNode {
  const pad = useRef<SVGSVGElement>(null);
  const corners = customCorners ?? fitted(stage, screen);
  const half: Pair = [HALF_WIDTH, (HALF_WIDTH * screen[1]) / screen[0]];
  const toPad = ([x, y]: Pair): Pair => [x * half[0], -y * half[1]];
  const outline = (places: readonly Pair[]): string => places.map(toPad).join(' ');

  const handle = (name: string, kind: string, place: Pair, move: (to: Pair) => void, remove?: () => void): VNode => {
    const moveTo = (x: number, y: number): void => move([clamp(x, -REACH, REACH), clamp(y, -REACH, REACH)]);
    const drag = ({ clientX, clientY, currentTarget, pointerId }: PointerEvent): void => {
      if (!(currentTarget as Element).hasPointerCapture(pointerId)) return;
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(pad.current?.getScreenCTM()?.inverse());
      moveTo(x / half[0], -y / half[1]);
    };
    // One press is one pixel of the projector, or ten with Shift. The output spans 2 units, so the steps are doubled.
    const onKeyDown = (event: KeyboardEvent): void => {
      const direction = ARROWS[event.key];
      const pixels = event.shiftKey ? 20 : 2;
      if (direction)
        moveTo(place[0] + (direction[0] * pixels) / screen[0], place[1] + (direction[1] * pixels) / screen[1]);
      else if (event.key === 'Delete') remove?.();
      else return;
      event.preventDefault();
    };
    const [cx, cy] = toPad(place);
    return (
      <circle
        key={name}
        class={`handle ${kind}`}
        {...{ cx, cy, r: 4.5, tabindex: 0 }}
        role="button"
        aria-label={name}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onKeyDown={onKeyDown}
        onDblClick={remove}
      />
    );
  };
  const moveCorner = (index: number, to: Pair): void => {
    const moved = corners.with(index, to) as unknown as Corners;
    if (pinOf(...moved)) adjust({ corners: moved });
  };
  const midpointBefore = (index: number): Pair => {
    const [x, y] = mask[index] as Pair;
    const [lastX, lastY] = mask.at(index - 1) as Pair;
    return [(x + lastX) / 2, (y + lastY) / 2];
  };
  const wide = REACH * half[0] + 5;
  const tall = REACH * half[1] + 5;
  return (
    <svg ref={pad} viewBox={`${-wide} ${-tall} ${2 * wide} ${2 * tall}`} role="group" aria-label="Corners and mask">
      <rect x={-half[0]} y={-half[1]} width={2 * half[0]} height={2 * half[1]} />
      <polygon class="pin" points={outline(corners)} />
      <polygon class="mask" points={outline(mask)} />
      {corners.map((corner, index) =>
        handle(`${CORNER_NAMES[index]} corner`, 'pin', corner, (to) => moveCorner(index, to)),
      )}
      {mask.length < MOST_MASK_CORNERS &&
        mask.map((_, index) => {
          const [cx, cy] = toPad(midpointBefore(index));
          const add = (): void => adjust({ mask: mask.toSpliced(index, 0, midpointBefore(index)) });
          return <circle key={index} class="handle mask" {...{ cx, cy, r: 2 }} onClick={add} />;
        })}
      {mask.map((corner, index) =>
        handle(
          `Mask corner ${index + 1}`,
          'mask',
          corner,
          (to) => adjust({ mask: mask.with(index, to) }),
          () => mask.length > 3 && adjust({ mask: mask.toSpliced(index, 1) }),
        ),
      )}
    </svg>
  );
}
