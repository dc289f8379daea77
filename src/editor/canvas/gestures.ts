// Pointer gestures on the graph. litegraph tracks each one, and its result is reported once, when it ends.
import type { Pair } from '../../core/patch/schema';
import { framedBy } from '../cards';
import type { WireEnd } from '../moves/wires';
import { knobAt, onButton, onGrip, socketAt } from './hits';
import type { CardNode } from './mirror';
import type { View, DraggedWire } from './view';
import { pinch } from './zoom';

/**
 * Edits during a drag. `by` is the pointer's latest movement in window pixels, and `fine` is set while Shift is held.
 */
type DragHandler = (by: Pair, fine: boolean) => void;

export interface GestureHandlers {
  select(ids: string[]): void;
  /** `onto` is the input of the wire on which a node was dropped. */
  move(places: ReadonlyMap<string, Pair>, onto: WireEnd | undefined): void;
  canSplice(node: string, onto: WireEnd): boolean;
  startWire(anchor: WireEnd): Pick<DraggedWire, 'kind' | 'fits'>;
  /** `over` is the node on which the wire was released, if any. */
  dropWire(wire: DraggedWire, over: string | undefined, event: PointerEvent): void;
  scrub(node: CardNode, input: string): DragHandler;
  resize(node: CardNode): DragHandler;
  /** A double click, or a double tap. */
  open(event: PointerEvent, node: CardNode | undefined, knob: string | undefined): void;
  /** A right click, or a finger held still. */
  menu(event: MouseEvent): void;
}

/** A press that moves less than this is a click. A finger is less steady. */
const SLOP_PIXELS = { mouse: 4, touch: 10 };
const DOUBLE_CLICK_MILLISECONDS = 400;
const LONG_PRESS_MILLISECONDS = 550;
/** How far outside a card a dragged wire still snaps to the card's sockets. */
const CATCH_MARGIN = 14;
/** How far inside a card's edge a dragged wire snaps to a socket. */
const SOCKET_ZONE = 56;

export class Gestures {
  /** Where the pointer is, while it is over the graph. */
  hover: PointerEvent | undefined;
  readonly #view: View;
  readonly #handlers: GestureHandlers;
  readonly #touches = new Map<number, PointerEvent>();
  #press: PointerEvent | undefined;
  #moved = false;
  #scrub: { onDrag: DragHandler; last: PointerEvent } | undefined;
  /** The unselected nodes inside a frame that is being dragged. */
  #framedNodes: CardNode[] = [];
  #lastClick: PointerEvent | undefined;
  #longPressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(view: View, handlers: GestureHandlers) {
    this.#view = view;
    this.#handlers = handlers;
    const { canvas } = view;
    canvas.addEventListener('pointerdown', (event) => this.#down(event));
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    canvas.addEventListener('pointerup', (event) => this.#up(event));
    canvas.addEventListener('pointerleave', () => (this.hover = undefined));
    canvas.addEventListener('pointercancel', (event) => {
      this.#touches.delete(event.pointerId);
      this.cancel();
    });
    canvas.addEventListener('contextmenu', (event) => {
      event.preventDefault();
      this.#menu(event);
    });
    // The click that a browser synthesises after a tap would land on whatever the tap opened.
    canvas.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());
  }

  /** Abandons the gesture in progress, and puts back whatever was being dragged. */
  cancel(): void {
    const view = this.#view;
    clearTimeout(this.#longPressTimer);
    for (const node of view.graph.nodes) {
      node.pos = node.card.at;
      node.detachedInput = undefined;
    }
    view.node_dragged = view.dragging_rectangle = view.connecting_node = null;
    view.connecting_input = view.connecting_output = null;
    view.dragging_canvas = view.pointer_is_down = false;
    this.#press = this.#scrub = view.draggedWire = view.spliceTarget = undefined;
    view.draw();
  }

  #menu(event: MouseEvent): void {
    this.cancel();
    this.#handlers.menu(event);
  }

  #down(event: PointerEvent): void {
    const view = this.#view;
    // A finger that was lifted while a menu covered the graph may never have sent its pointerup here.
    if (event.isPrimary) this.#touches.clear();
    if (event.pointerType === 'touch') this.#touches.set(event.pointerId, event);
    if (!event.isPrimary) return this.cancel();
    if (event.button > 1) return;
    view.canvas.setPointerCapture(event.pointerId);
    view.canvas.focus({ preventScroll: true });
    getSelection()?.removeAllRanges();
    this.#press = event;
    this.#moved = false;
    // iOS sends no contextmenu.
    if (event.pointerType === 'touch')
      this.#longPressTimer = setTimeout(() => this.#menu(event), LONG_PRESS_MILLISECONDS);
    // litegraph looks only among the nodes that were last drawn.
    view.paint();
    const place = view.toGraph(event);
    const node = event.button === 0 ? view.nodeAt(place) : undefined;
    const knob = node && knobAt(node, place);
    const onDrag =
      node && (knob ? this.#handlers.scrub(node, knob.name) : onGrip(node, place) && this.#handlers.resize(node));
    if (onDrag) return void (this.#scrub = { onDrag, last: event });

    view.processMouseDown(event);
    if (view.dragging_canvas && event.button === 0 && (event.shiftKey || event.metaKey)) {
      view.dragging_canvas = false;
      view.dragging_rectangle = Float32Array.of(...view.graph_mouse, 0, 0) as View['visible_area'];
    }
    const cards = view.graph.nodes.map(({ card }) => card);
    const framed = new Set(Object.values(view.selected_nodes).flatMap(({ card }) => framedBy(card, cards)));
    this.#framedNodes = view.graph.nodes.filter(({ card, is_selected: selected }) => framed.has(card) && !selected);
    const slot = view.connecting_output ?? view.connecting_input;
    if (!view.connecting_node || !slot) return;
    const anchor: WireEnd = {
      side: view.connecting_output ? 'output' : 'input',
      node: view.connecting_node.id,
      name: slot.name,
    };
    const detachedInput = view.graph.nodes.find((each) => each.detachedInput)?.detachedInput;
    view.draggedWire = { anchor, detachedInput, targetSocket: detachedInput, ...this.#handlers.startWire(anchor) };
  }

  #move(event: PointerEvent): void {
    const view = this.#view;
    const before = this.#touches.get(event.pointerId);
    const other = [...this.#touches.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (before) this.#touches.set(event.pointerId, event);
    if (before && other) return pinch(view, before, event, other);
    this.hover = event;
    const press = this.#press;
    const scrub = this.#scrub;
    if (!press) return void (view.canvas.style.cursor = this.#cursor(view.toGraph(event)));
    this.#moved ||= !isNear(press, event);
    if (!this.#moved) return;
    clearTimeout(this.#longPressTimer);
    if (scrub) {
      scrub.onDrag([event.clientX - scrub.last.clientX, event.clientY - scrub.last.clientY], event.shiftKey);
      scrub.last = event;
      return;
    }
    view.processMouseMove(event);
    if (view.draggedWire) view.draggedWire.targetSocket = this.#targetSocketAt(view.draggedWire, view.toGraph(event));
    if (view.node_dragged) this.#drag(view.node_dragged, event);
    view.canvas.style.cursor = view.draggedWire ? 'crosshair' : 'grabbing';
    view.draw();
  }

  #drag({ id, pos, card }: CardNode, event: PointerEvent): void {
    const view = this.#view;
    for (const node of this.#framedNodes)
      node.pos = [node.card.at[0] + pos[0] - card.at[0], node.card.at[1] + pos[1] - card.at[1]];
    const isSingleAndUnread = Object.keys(view.selected_nodes).length === 1 && !view.hasWiredOutput(id);
    const onto = isSingleAndUnread && !event.altKey ? view.wireAt(view.toGraph(event), 20, id) : undefined;
    view.spliceTarget = onto && this.#handlers.canSplice(id, onto) ? onto : undefined;
  }

  #up(event: PointerEvent): void {
    this.#touches.delete(event.pointerId);
    const view = this.#view;
    const press = this.#press;
    const scrub = this.#scrub;
    if (press?.pointerId !== event.pointerId) return;
    const { draggedWire, spliceTarget, node_dragged: dragged, dragging_canvas: panned } = view;
    const place = view.toGraph(event);
    const moving = [...Object.values(view.selected_nodes), ...this.#framedNodes];
    const places = new Map(moving.map(({ id, pos }): [string, Pair] => [id, [pos[0], pos[1]]]));
    // Given the release of a dragged wire, litegraph would create the link itself.
    if (!draggedWire && !scrub) view.processMouseUp(event);
    this.cancel();
    if (this.#moved) {
      if (draggedWire) this.#handlers.dropWire(draggedWire, view.nodeAt(place, CATCH_MARGIN / 2)?.id, event);
      else if (dragged) this.#handlers.move(places, spliceTarget);
    } else if (event.button === 0 && !event.shiftKey && !event.metaKey && (draggedWire || scrub || dragged || panned)) {
      this.#click(event, view.nodeAt(place, CATCH_MARGIN / 2), place);
    }
  }

  #click(event: PointerEvent, node: CardNode | undefined, place: Pair): void {
    const last = this.#lastClick;
    const isDouble = last && event.timeStamp - last.timeStamp < DOUBLE_CLICK_MILLISECONDS && isNear(last, event);
    this.#lastClick = isDouble ? undefined : event;
    this.#handlers.select(node ? [node.id] : []);
    if (node && onButton(node, place)) node.card.notice?.action?.run();
    else if (isDouble) this.#handlers.open(event, node, node && knobAt(node, place)?.name);
  }

  #targetSocketAt({ anchor }: DraggedWire, place: Pair): WireEnd | undefined {
    const node = this.#view.nodeAt(place, CATCH_MARGIN);
    return node && socketAt(node, anchor.side === 'output' ? 'input' : 'output', place, SOCKET_ZONE);
  }

  #cursor(place: Pair): string {
    const node = this.#view.nodeAt(place, 5);
    if (!node) return '';
    if (knobAt(node, place)) return 'ew-resize';
    if (socketAt(node, 'input', place, 15) ?? socketAt(node, 'output', place, 15)) return 'crosshair';
    return onGrip(node, place) ? 'nwse-resize' : onButton(node, place) ? 'pointer' : '';
  }
}

function isNear(a: PointerEvent, b: PointerEvent): boolean {
  const slop = SLOP_PIXELS[a.pointerType === 'touch' ? 'touch' : 'mouse'];
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) <= (a.type === b.type ? 2.5 * slop : slop);
}
