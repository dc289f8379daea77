// The graph's canvas as the rest of the editor knows it: it shows the session, and turns gestures into edits.
import { computed, effect, untracked, type ReadonlySignal } from '@preact/signals';
import type { Pass } from '../../core/compile/plan';
import { withOwners, type Pair } from '../../core/patch/schema';
import { DEFAULT_STAGE } from '../../core/patch/sections';
import { CARD, cardsOf, type Card } from '../cards';
import type { Monitor } from '../monitor';
import { freePlace } from '../moves/arrange';
import type { WireEnd } from '../moves/wires';
import type { Thumbnails } from '../previews/thumbnails';
import { gestureHandlers, type OfferNodes, type GestureTargets } from './gesture-handlers';
import { Gestures } from './gestures';
import { SMALL_FONT } from './paint';
import { View } from './view';
import { fit, listenToWheel, reveal, zoom } from './zoom';

export type PointerPosition = { clientX: number; clientY: number };

export interface DropTarget {
  place: Pair;
  /** The input end of the wire under the pointer, if there is one. */
  onto?: WireEnd;
  /** The node on which something was dropped. A paste or a choice has none. */
  over?: string;
}

export class Board {
  readonly canvas = document.createElement('canvas');
  readonly cards: ReadonlySignal<Card[]>;
  onMenu: (event: PointerPosition) => void = () => {};
  /** Called whenever the graph is painted, for whatever is drawn over it. */
  onPaint: () => void = () => {};
  readonly #view: View;
  readonly #gestures: Gestures;
  /** Until the user pans, zooms or edits, the view keeps fitting the patch as cards and the window change size. */
  #autoFit = true;

  constructor(parts: GestureTargets & { monitor: Monitor; thumbnails: Thumbnails }, offerNodes: OfferNodes) {
    const { canvas } = this;
    const { session, monitor, viewing, thumbnails } = parts;
    const { catalog, show } = session;
    const view = (this.#view = new View(canvas, {
      thumbnails,
      onPaint: () => this.onPaint(),
      select: (ids) => session.select(ids),
      valueOf: (address) => ({
        value: Number(show.live.value(address)),
        isLive: show.live.holder(address) !== undefined,
      }),
    }));
    const textContext = Object.assign(new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D, {
      font: SMALL_FONT,
    });
    const measure = (text: string): number => textContext.measureText(text).width;
    this.cards = computed(() => {
      const scope = session.scope.value;
      const notices = monitor.notices.value;
      const previews = viewing.previews.value;
      return cardsOf(session.patch.value, { catalog, scope, notices, previews, measure });
    });
    const nodePasses = computed(() => (viewing.plan.value ? passesByNode(monitor.passes.value) : undefined));
    this.#gestures = new Gestures(view, {
      ...gestureHandlers(view, parts, offerNodes),
      menu: (event) => this.onMenu(event),
    });
    Object.assign(canvas, {
      tabIndex: 0,
      className: 'graph',
      ariaLabel: 'Graph. The inspector lists its nodes and wires.',
    });

    const stage = computed(() => String(session.patch.value.stage ?? DEFAULT_STAGE));
    effect(() => {
      if (stage.value && session.opened.value) thumbnails.reset(session.patch.peek().stage ?? DEFAULT_STAGE);
    });
    thumbnails.onChange = () => view.repaintPreviews();
    let shown = { location: '', patch: session.patch.peek() };
    effect(() => {
      const location = `${session.opened.value}/${session.scope.value}`;
      const patch = session.patch.value;
      // While the controls view is shown the canvas has no size, so auto-fit stays on until the canvas is back.
      this.#autoFit = location !== shown.location || (this.#autoFit && (patch === shown.patch || !canvas.isConnected));
      shown = { location, patch };
      view.show(this.cards.value, session.selection.value, monitor.idle.value, nodePasses.value);
      if (this.#autoFit) untracked(() => fit(view));
    });
    effect(() => void (monitor.now.value && untracked(() => view.redrawIfKnobsChanged())));
    listenToWheel(view);
    for (const event of ['wheel', 'pointerdown'])
      canvas.addEventListener(event, () => (this.#autoFit = false), { passive: true });
    new ResizeObserver(() => {
      if (this.#autoFit) fit(view);
      view.paint();
    }).observe(canvas);
    this.#watchPixelRatio();
  }

  /** Where the pointer is, or else the middle of the graph. */
  get pointer(): PointerPosition {
    return this.#gestures.hover ?? this.#middle();
  }

  /** The view's transform: a position in the graph is drawn on the canvas at (position + offset) x scale. */
  get transform(): { scale: number; offset: Pair } {
    const { scale, offset } = this.#view.ds;
    return { scale, offset: [offset[0], offset[1]] };
  }

  /** Pans and zooms to show the given nodes, or the whole graph if `ids` is absent. */
  fit(ids?: readonly string[]): void {
    this.#autoFit &&= !ids;
    fit(this.#view, ids);
  }

  zoom(factor: number): void {
    this.#autoFit = false;
    zoom(this.#view, this.#middle(), factor);
  }

  cancel(): void {
    this.#gestures.cancel();
  }

  revealSelection(): void {
    for (const id of Object.keys(this.#view.selected_nodes)) reveal(this.#view, id);
  }

  nodeAt(event: PointerPosition): string | undefined {
    return this.#view.nodeAt(this.placeOf(event))?.id;
  }

  /** The input to which the wire under the pointer leads. */
  wireAt(event: PointerPosition): WireEnd | undefined {
    return this.#view.wireAt(this.placeOf(event), 7);
  }

  /** Converts a position in the window to one in the graph. */
  placeOf(event: PointerPosition): Pair {
    return this.#view.toGraph(event);
  }

  /** Where something new goes: under the pointer, or else in a free place near the middle of the view. */
  place(event: PointerPosition | undefined = this.#gestures.hover): Pair {
    const isOverCanvas = event && document.elementFromPoint(event.clientX, event.clientY) === this.canvas;
    if (isOverCanvas && !this.nodeAt(event)) return this.placeOf(event);
    const [x, y] = this.placeOf(isOverCanvas ? event : this.#middle());
    return freePlace(this.cards.value, [x - CARD.width / 2, y - CARD.head]);
  }

  /** Where something that is dropped or pasted goes, with the wire that it lands on, if any. */
  dropTarget(drop?: PointerPosition): DropTarget {
    const event = drop ?? this.#gestures.hover;
    const place = this.place(event);
    if (!event || document.elementFromPoint(event.clientX, event.clientY) !== this.canvas) return { place };
    const over = this.nodeAt(event);
    return { place, over: drop && over, onto: over === undefined ? this.wireAt(event) : undefined };
  }

  #middle(): PointerPosition {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  /** The device pixel ratio changes without a resize when the window moves to another screen. */
  #watchPixelRatio(): void {
    const onChange = (): void => {
      this.#view.draw();
      this.#watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', onChange, { once: true });
  }
}

function passesByNode(passes: readonly Pass[]): Map<string, number[]> {
  const found = new Map<string, number[]>();
  for (const [index, { nodes }] of passes.entries())
    for (const id of new Set(nodes.flatMap(withOwners))) (found.get(id) ?? found.set(id, []).get(id))?.push(index);
  return found;
}
