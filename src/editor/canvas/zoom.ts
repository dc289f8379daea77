// Moving the view of the graph: wheel, trackpad, pinch, and fitting it to the patch.
import { clamp } from '../../core/node/values';
import type { View } from './view';

type Client = { clientX: number; clientY: number };

const LEAST_SCALE = 0.02;
const MOST_SCALE = 3;
const FIT_MARGIN = 32;
/** Clears the breadcrumbs and the buttons that lie over the top of the graph. */
const FIT_HEADROOM = 40;
const TOUCH_HEADROOM = 56;
/** Wheel events closer together than this come from one movement of one device. */
const BURST_MILLISECONDS = 250;
const LINE_PIXELS = 32;

/** What lay under `from` comes to lie under `to`, larger by `factor`. */
function carry(view: View, from: Client, to: Client, factor: number): void {
  const before = view.place(from);
  view.ds.scale = clamp(view.ds.scale * factor, LEAST_SCALE, MOST_SCALE);
  const after = view.place(to);
  view.ds.offset[0] += after[0] - before[0];
  view.ds.offset[1] += after[1] - before[1];
  view.draw();
}

export function zoom(view: View, about: Client, factor: number): void {
  carry(view, about, about, factor);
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
  const room = Math.min((width - 2 * FIT_MARGIN) / (right - left), (height - above - below) / (bottom - top));
  const scale = (view.ds.scale = clamp(room || 1, LEAST_SCALE, 1));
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

/** A mouse wheel and a pinch zoom, and two fingers on a trackpad pan. Only a wheel starts with a whole notch. */
export function listenToWheel(view: View): void {
  let last = -Infinity;
  let notched = false;
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const { deltaMode, deltaX, deltaY, ctrlKey, metaKey, timeStamp, clientX, clientY } = event;
    const { wheelDeltaY = 1 } = event as { wheelDeltaY?: number };
    if (timeStamp - last > BURST_MILLISECONDS) {
      notched = deltaX === 0 && (deltaMode !== 0 || Math.abs(deltaY) >= 50 || wheelDeltaY % 120 === 0);
    }
    last = timeStamp;
    const pixels = deltaY * (deltaMode === 0 ? 1 : LINE_PIXELS);
    if (notched) carry(view, event, event, Math.exp(-clamp(pixels, -240, 240) / 700));
    else if (ctrlKey || metaKey) carry(view, event, event, Math.exp(-clamp(pixels, -30, 30) / 100));
    else carry(view, event, { clientX: clientX - deltaX, clientY: clientY - deltaY }, 1);
  };
  view.canvas.addEventListener('wheel', wheel, { passive: false });
}

/** One finger of two has moved. */
export function pinch(view: View, from: Client, to: Client, other: Client): void {
  const middle = ({ clientX, clientY }: Client): Client => ({
    clientX: (clientX + other.clientX) / 2,
    clientY: (clientY + other.clientY) / 2,
  });
  const apart = ({ clientX, clientY }: Client): number =>
    Math.max(1, Math.hypot(clientX - other.clientX, clientY - other.clientY));
  carry(view, middle(from), middle(to), apart(to) / apart(from));
}
