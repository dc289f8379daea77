// Moving the view of the graph: wheel, trackpad, pinch, and fitting it to the patch.
import { clamp } from '../../core/node/values';
import type { View } from './view';

type ClientPoint = { clientX: number; clientY: number };

const MIN_SCALE = 0.02;
const MAX_SCALE = 3;
const FIT_MARGIN = 20;
/** Clears the breadcrumbs and the buttons that lie over the top of the graph. */
const FIT_HEADROOM = 40;
const TOUCH_HEADROOM = 56;
/** Wheel events closer together than this come from one movement of one device. */
const BURST_MILLISECONDS = 250;
const LINE_PIXELS = 32;

/** Moves the graph point under `from` to lie under `to`, and multiplies the scale by `factor`. */
function panAndZoom(view: View, from: ClientPoint, to: ClientPoint, factor: number): void {
  const before = view.toGraph(from);
  view.ds.scale = clamp(view.ds.scale * factor, MIN_SCALE, MAX_SCALE);
  const after = view.toGraph(to);
  view.ds.offset[0] += after[0] - before[0];
  view.ds.offset[1] += after[1] - before[1];
  view.draw();
}

export function zoom(view: View, about: ClientPoint, factor: number): void {
  panAndZoom(view, about, about, factor);
}

export function fit(view: View, ids?: readonly string[]): void {
  const nodes = ids?.flatMap((id) => view.graph.node(id) ?? []) ?? view.graph.nodes;
  const { width, height } = view.canvas.getBoundingClientRect();
  if (width === 0) return;
  const span = (axis: 0 | 1): [number, number] =>
    nodes.length === 0
      ? [0, 0]
      : [
          Math.min(...nodes.map(({ pos }) => pos[axis])),
          Math.max(...nodes.map(({ pos, size }) => pos[axis] + size[axis])),
        ];
  const [left, right] = span(0);
  const [top, bottom] = span(1);
  const above = matchMedia('(pointer: coarse)').matches ? TOUCH_HEADROOM : FIT_HEADROOM;
  const below = Math.min(FIT_HEADROOM, height / 12);
  const fittingScale = Math.min((width - 2 * FIT_MARGIN) / (right - left), (height - above - below) / (bottom - top));
  const scale = (view.ds.scale = clamp(fittingScale || 1, MIN_SCALE, 1));
  view.ds.offset = [
    Math.round((width / scale - left - right) / 2),
    Math.round(((height + above - below) / scale - top - bottom) / 2),
  ];
  view.draw();
}

/** Pans just enough to bring a node into view. */
export function reveal(view: View, id: string): void {
  const node = view.graph.node(id);
  const { width, height } = view.canvas.getBoundingClientRect();
  const { offset, scale } = view.ds;
  if (!node || width === 0) return;
  for (const [axis, side] of [
    [0, width],
    [1, height],
  ] as const) {
    offset[axis] = Math.max(-node.pos[axis], Math.min(offset[axis], side / scale - node.pos[axis] - node.size[axis]));
  }
  view.draw();
}

/**
 * A mouse wheel or a pinch zooms, and two fingers on a trackpad pan. A wheel is recognised by its first event being a
 * whole notch.
 */
export function listenToWheel(view: View): void {
  let lastEventTime = -Infinity;
  let isMouseWheel = false;
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const { deltaMode, deltaX, deltaY, ctrlKey, metaKey, timeStamp, clientX, clientY } = event;
    const { wheelDeltaY = 1 } = event as { wheelDeltaY?: number };
    if (timeStamp - lastEventTime > BURST_MILLISECONDS) {
      isMouseWheel = deltaX === 0 && (deltaMode !== 0 || Math.abs(deltaY) >= 50 || wheelDeltaY % 120 === 0);
    }
    lastEventTime = timeStamp;
    const pixels = deltaY * (deltaMode === 0 ? 1 : LINE_PIXELS);
    if (isMouseWheel) panAndZoom(view, event, event, Math.exp(-clamp(pixels, -240, 240) / 700));
    else if (ctrlKey || metaKey) panAndZoom(view, event, event, Math.exp(-clamp(pixels, -30, 30) / 100));
    else panAndZoom(view, event, { clientX: clientX - deltaX, clientY: clientY - deltaY }, 1);
  };
  view.canvas.addEventListener('wheel', onWheel, { passive: false });
}

/** Pans and zooms for one finger's move from `from` to `to`, while the second finger rests at `other`. */
export function pinch(view: View, from: ClientPoint, to: ClientPoint, other: ClientPoint): void {
  const middle = ({ clientX, clientY }: ClientPoint): ClientPoint => ({
    clientX: (clientX + other.clientX) / 2,
    clientY: (clientY + other.clientY) / 2,
  });
  const distance = ({ clientX, clientY }: ClientPoint): number =>
    Math.max(1, Math.hypot(clientX - other.clientX, clientY - other.clientY));
  panAndZoom(view, middle(from), middle(to), distance(to) / distance(from));
}
