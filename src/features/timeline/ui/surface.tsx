// A canvas of the timeline's panel, which is drawn again when a signal that it reads changes, and takes the pointer.
import { effect } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clamp } from '../../../core/node/values';
import type { Drag, LanePointer } from './lane-gestures';
import type { PanelState } from './panel-state';

/** A drag that is this near an edge of the canvas moves the view along. */
const EDGE_PIXELS = 4;
const MOST_PAN_PIXELS = 24;

interface Props {
  state: PanelState;
  height(): number;
  /** What is added to the pointer's height. */
  scrollTop?(): number;
  /** Reads the signals, and returns what paints them. That is put off until the browser next draws. */
  prepare(): (context: CanvasRenderingContext2D) => void;
  beginDrag(state: PanelState, pointer: LanePointer): Drag;
  cursorAt(state: PanelState, pointer: LanePointer): string;
  onDoubleClick(state: PanelState, pointer: LanePointer): void;
  onMenu(state: PanelState, pointer: LanePointer): void;
}

export function Surface({
  state,
  height,
  scrollTop,
  prepare,
  beginDrag,
  cursorAt,
  onDoubleClick,
  onMenu,
}: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef<Drag | undefined>(undefined);
  useLayoutEffect(
    () =>
      effect(() => {
        const paint = prepare();
        const size = [state.view.value.width, height()] as const;
        const request = requestAnimationFrame(() => {
          const element = canvas.current as HTMLCanvasElement;
          const [width, pixelHeight] = size.map((side) => Math.round(side * devicePixelRatio));
          // Setting the size, even to what it was, gives a canvas new memory.
          if (element.width !== width || element.height !== pixelHeight)
            Object.assign(element, { width, height: pixelHeight });
          Object.assign(element.style, { width: `${size[0]}px`, height: `${size[1]}px` });
          const context = element.getContext('2d') as CanvasRenderingContext2D;
          context.reset();
          context.scale(devicePixelRatio, devicePixelRatio);
          paint(context);
        });
        return () => cancelAnimationFrame(request);
      }),
    [state],
  );
  const pointerOf = (event: MouseEvent): LanePointer => {
    const { left, top } = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top + (scrollTop?.() ?? 0), event };
  };
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    canvas.current?.setPointerCapture(event.pointerId);
    state.dragging.value = true;
    drag.current = beginDrag(state, pointerOf(event));
  };
  const onPointerMove = (event: PointerEvent): void => {
    const pointer = pointerOf(event);
    const view = state.view.value;
    if (!drag.current) return void ((canvas.current as HTMLCanvasElement).style.cursor = cursorAt(state, pointer));
    const beyond = pointer.x - clamp(pointer.x, EDGE_PIXELS, view.width - EDGE_PIXELS);
    if (beyond !== 0) state.look(view.panned(clamp(beyond, -MOST_PAN_PIXELS, MOST_PAN_PIXELS)));
    drag.current(pointer);
  };
  const endDrag = (): void => {
    drag.current = state.box.value = state.snapped.value = undefined;
    state.dragging.value = false;
  };
  return (
    <canvas
      ref={canvas}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={endDrag}
      onPointerCancel={endDrag}
      onDblClick={(event) => onDoubleClick(state, pointerOf(event))}
      onContextMenu={(event) => (event.preventDefault(), onMenu(state, pointerOf(event)))}
    />
  );
}
