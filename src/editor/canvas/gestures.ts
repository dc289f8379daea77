// The pointer on the graph. litegraph follows each gesture, and its outcome is reported once, when it ends.
import type { Pair } from '../../core/patch/schema';
import { framedBy } from '../cards';
import type { WireEnd } from '../moves/wires';
import { knobAt, onButton, onGrip, socketAt } from './hits';
import type { CardNode } from './mirror';
import type { View, DraggedWire } from './view';
import { pinch } from './zoom';

/** A drag that edits as it goes. It is told how far the pointer has just moved, in the window's pixels. */
export type Scrub = (by: Pair, fine: boolean) => void;

export interface GestureHandlers {
  select(ids: string[]): void;
  /** `onto` is the input of the wire on which a node was dropped. */
  move(places: ReadonlyMap<string, Pair>, onto: WireEnd | undefined): void;
  canSit(node: string, onto: WireEnd): boolean;
  pickUp(loose: WireEnd): Pick<DraggedWire, 'kind' | 'fits'>;
  /** `over` is the node on which it was let go, if any. */
  drop(wire: DraggedWire, over: string | undefined, event: PointerEvent): void;
  scrub(node: CardNode, input: string): Scrub;
  resize(node: CardNode): Scrub;
  /** A double click, or a double tap. */
  open(event: PointerEvent, node: CardNode | undefined, knob: string | undefined): void;
  /** A right click, or a finger held still. */
  menu(event: MouseEvent): void;
}

/** A press that moves less than this is a click. A finger is less steady. */
const SLOP_PIXELS = { mouse: 4, touch: 10 };
const DOUBLE_MILLISECONDS = 400;
const HOLD_MILLISECONDS = 550;
/** How far outside a card a wire still finds its sockets, and how far inside. */
const CATCH = 14;
const SOCKET_ZONE = 56;

export class Gestures {
  /** Where the pointer is, while it is over the graph. */
  hover: PointerEvent | undefined;
  readonly #view: View;
  readonly #outcomes: GestureHandlers;
  readonly #fingers = new Map<number, PointerEvent>();
  #press: PointerEvent | undefined;
  #moved = false;
  #scrub: { follow: Scrub; last: PointerEvent } | undefined;
  /** Those inside a frame that is being dragged. */
  #carried: CardNode[] = [];
  #lastClick: PointerEvent | undefined;
  #holding: ReturnType<typeof setTimeout> | undefined;

  constructor(view: View, outcomes: GestureHandlers) {
    this.#view = view;
    this.#outcomes = outcomes;
    const { canvas } = view;
    canvas.addEventListener('pointerdown', (event) => this.#down(event));
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    canvas.addEventListener('pointerup', (event) => this.#up(event));
    canvas.addEventListener('pointerleave', () => (this.hover = undefined));
    canvas.addEventListener('pointercancel', (event) => {
      this.#fingers.delete(event.pointerId);
      this.cancel();
    });
    canvas.addEventListener('contextmenu', (event) => {
      event.preventDefault();
      this.#menu(event);
    });
    // The click that a browser makes up after a tap would land on whatever the tap opened.
    canvas.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());
  }

  /** Puts back whatever is being dragged. */
  cancel(): void {
    const view = this.#view;
    clearTimeout(this.#holding);
    for (const node of view.graph.nodes) {
      node.pos = node.card.at;
      node.lifted = undefined;
    }
    view.node_dragged = view.dragging_rectangle = view.connecting_node = null;
    view.connecting_input = view.connecting_output = null;
    view.dragging_canvas = view.pointer_is_down = false;
    this.#press = this.#scrub = view.hand = view.seat = undefined;
    view.draw();
  }

  #menu(event: MouseEvent): void {
    this.cancel();
    this.#outcomes.menu(event);
  }

  #down(event: PointerEvent): void {
    const view = this.#view;
    // A finger that was lifted while a menu covered the graph may never have been heard to go.
    if (event.isPrimary) this.#fingers.clear();
    if (event.pointerType === 'touch') this.#fingers.set(event.pointerId, event);
    if (!event.isPrimary) return this.cancel();
    if (event.button > 1) return;
    view.canvas.setPointerCapture(event.pointerId);
    view.canvas.focus({ preventScroll: true });
    getSelection()?.removeAllRanges();
    this.#press = event;
    this.#moved = false;
    // iOS sends no contextmenu.
    if (event.pointerType === 'touch') this.#holding = setTimeout(() => this.#menu(event), HOLD_MILLISECONDS);
    // litegraph looks only among the nodes that were last drawn.
    view.paint();
    const place = view.place(event);
    const node = event.button === 0 ? view.nodeAt(place) : undefined;
    const knob = node && knobAt(node, place);
    const follow =
      node && (knob ? this.#outcomes.scrub(node, knob.name) : onGrip(node, place) && this.#outcomes.resize(node));
    if (follow) return void (this.#scrub = { follow, last: event });

    view.processMouseDown(event);
    if (view.dragging_canvas && event.button === 0 && (event.shiftKey || event.metaKey)) {
      view.dragging_canvas = false;
      view.dragging_rectangle = Float32Array.of(...view.graph_mouse, 0, 0) as View['visible_area'];
    }
    const cards = view.graph.nodes.map(({ card }) => card);
    const held = new Set(Object.values(view.selected_nodes).flatMap(({ card }) => framedBy(card, cards)));
    this.#carried = view.graph.nodes.filter(({ card, is_selected: selected }) => held.has(card) && !selected);
    const slot = view.connecting_output ?? view.connecting_input;
    if (!view.connecting_node || !slot) return;
    const loose: WireEnd = {
      side: view.connecting_output ? 'output' : 'input',
      node: view.connecting_node.id,
      name: slot.name,
    };
    const lifted = view.graph.nodes.find((each) => each.lifted)?.lifted;
    view.hand = { loose, lifted, aim: lifted, ...this.#outcomes.pickUp(loose) };
  }

  #move(event: PointerEvent): void {
    const view = this.#view;
    const before = this.#fingers.get(event.pointerId);
    const other = [...this.#fingers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (before) this.#fingers.set(event.pointerId, event);
    if (before && other) return pinch(view, before, event, other);
    this.hover = event;
    const press = this.#press;
    const scrub = this.#scrub;
    if (!press) return void (view.canvas.style.cursor = this.#cursor(view.place(event)));
    this.#moved ||= !isNear(press, event);
    if (!this.#moved) return;
    clearTimeout(this.#holding);
    if (scrub) {
      scrub.follow([event.clientX - scrub.last.clientX, event.clientY - scrub.last.clientY], event.shiftKey);
      scrub.last = event;
      return;
    }
    view.processMouseMove(event);
    if (view.hand) view.hand.aim = this.#aim(view.hand, view.place(event));
    if (view.node_dragged) this.#drag(view.node_dragged, event);
    view.canvas.style.cursor = view.hand ? 'crosshair' : 'grabbing';
    view.draw();
  }

  #drag({ id, pos, card }: CardNode, event: PointerEvent): void {
    const view = this.#view;
    for (const node of this.#carried)
      node.pos = [node.card.at[0] + pos[0] - card.at[0], node.card.at[1] + pos[1] - card.at[1]];
    const isLoose = Object.keys(view.selected_nodes).length === 1 && !view.isRead(id);
    const onto = isLoose && !event.altKey ? view.wireAt(view.place(event), 20, id) : undefined;
    view.seat = onto && this.#outcomes.canSit(id, onto) ? onto : undefined;
  }

  #up(event: PointerEvent): void {
    this.#fingers.delete(event.pointerId);
    const view = this.#view;
    const press = this.#press;
    const scrub = this.#scrub;
    if (press?.pointerId !== event.pointerId) return;
    const { hand, seat, node_dragged: dragged, dragging_canvas: panned } = view;
    const place = view.place(event);
    const moving = [...Object.values(view.selected_nodes), ...this.#carried];
    const places = new Map(moving.map(({ id, pos }): [string, Pair] => [id, [pos[0], pos[1]]]));
    // Left to itself, litegraph would make the link.
    if (!hand && !scrub) view.processMouseUp(event);
    this.cancel();
    if (this.#moved) {
      if (hand) this.#outcomes.drop(hand, view.nodeAt(place, CATCH / 2)?.id, event);
      else if (dragged) this.#outcomes.move(places, seat);
    } else if (event.button === 0 && !event.shiftKey && !event.metaKey && (hand || scrub || dragged || panned)) {
      this.#click(event, view.nodeAt(place, CATCH / 2), place);
    }
  }

  #click(event: PointerEvent, node: CardNode | undefined, place: Pair): void {
    const last = this.#lastClick;
    const double = last && event.timeStamp - last.timeStamp < DOUBLE_MILLISECONDS && isNear(last, event);
    this.#lastClick = double ? undefined : event;
    this.#outcomes.select(node ? [node.id] : []);
    if (node && onButton(node, place)) node.card.notice?.action?.run();
    else if (double) this.#outcomes.open(event, node, node && knobAt(node, place)?.name);
  }

  #aim({ loose }: DraggedWire, place: Pair): WireEnd | undefined {
    const node = this.#view.nodeAt(place, CATCH);
    return node && socketAt(node, loose.side === 'output' ? 'input' : 'output', place, SOCKET_ZONE);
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
