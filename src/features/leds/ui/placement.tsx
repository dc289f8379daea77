// The LEDs over the picture, where the layout is dragged into place and the wheel sizes it.
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Layout, Vector } from '../../../core/node/values';
import { setParam } from '../../../core/patch/edits';
import { nodeOf } from '../../../core/patch/schema';
import type { Monitor } from '../../../editor/monitor';
import type { Session } from '../../../editor/session';
import { positionOf } from '../layouts/layout';
import type { LedUiState } from './state';
import { useFrames } from './use-frames';

/** More rings than this would hide the picture. */
const MOST_SHOWN = 3000;

interface Props {
  state: LedUiState;
  session: Session;
  monitor: Monitor;
  node: string;
}

export function Placement({ state, session, monitor, node }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<{ layout?: Layout; size?: string }>({});
  const drag = useRef<{ x: number; y: number; centre: Vector } | undefined>(undefined);
  const wheelGesture = useRef({});
  useFrames(
    () => canvas.current,
    ([width, height]) => {
      const layout = state.outputOf(node)?.layout;
      if (
        !canvas.current ||
        !layout ||
        (layout === drawn.current.layout && drawn.current.size === `${width} ${height}`)
      )
        return;
      drawn.current = { layout, size: `${width} ${height}` };
      paint(Object.assign(canvas.current, { width, height }), layout);
    },
    [node],
  );

  const startDrag = (event: PointerEvent): void => {
    canvas.current?.setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX, y: event.clientY, centre: monitor.live(node, 'inputs', 'centre') as Vector };
  };
  const move = ({ clientX, clientY }: PointerEvent): void => {
    const dragStart = drag.current;
    const unit = 2 / (canvas.current?.clientHeight ?? 1);
    if (!dragStart) return;
    const centre = [
      dragStart.centre[0] + (clientX - dragStart.x) * unit,
      dragStart.centre[1] - (clientY - dragStart.y) * unit,
      dragStart.centre[2],
    ];
    session.edit(
      (patch) =>
        setParam(
          patch,
          node,
          'centre',
          centre.map((part) => Number(part.toFixed(3))),
        ),
      dragStart,
    );
  };
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    session.edit((patch) => {
      const scale = (Number(nodeOf(patch, node)?.params?.scale) || 1) * Math.exp(-event.deltaY / 1500);
      setParam(patch, node, 'scale', Math.max(0.01, Number(scale.toPrecision(4))));
    }, wheelGesture.current);
  };
  const endDrag = (): void => void (drag.current = undefined);
  return (
    <canvas
      ref={canvas}
      class="placement"
      title="Drag the LEDs into place, and size them with the wheel"
      onPointerDown={startDrag}
      onPointerMove={move}
      onPointerUp={endDrag}
      onPointerCancel={endDrag}
      onWheel={wheel}
    />
  );
}

function paint(canvas: HTMLCanvasElement, layout: Layout): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const unit = canvas.height / 2;
  const radius = (layout.count > 600 ? 1 : 2.2) * devicePixelRatio;
  context.beginPath();
  for (let slot = 0; slot < layout.slots; slot += Math.ceil(layout.slots / MOST_SHOWN)) {
    const position = positionOf(layout, slot);
    if (!position) continue;
    const x = canvas.width / 2 + position[0] * unit;
    const y = unit - position[1] * unit;
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  for (const [colour, width] of [
    ['#000a', 2.5],
    ['#fff', 1],
  ] as const) {
    Object.assign(context, { strokeStyle: colour, lineWidth: width * devicePixelRatio });
    context.stroke();
  }
}
