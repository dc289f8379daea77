// litegraph's canvas, which culls, hit-tests and drags, with our drawing and none of its own menus or keys.
import { LGraphCanvas, type Link, type Point } from 'litegraph.js/build/litegraph.core.js';
import type { WireKind } from '../../core/node/values';
import type { Pair } from '../../core/patch/schema';
import type { Card, Socket, Box } from '../cards';
import type { WireEnd } from '../moves/wires';
import type { Thumbnails } from '../previews/thumbnails';
import { COLOURS } from '../theme';
import { GraphMirror, type CardNode } from './mirror';
import { MIN_LEGIBLE_SCALE, paintCard, type KnobValue } from './paint';
import { paintSelectionBox, paintFrame, paintGrid, paintWire, wirePath } from './paint-background';
import { laneFor } from './routing';

export interface DraggedWire {
  /** The socket to which the wire stays attached while its other end follows the pointer. */
  anchor: WireEnd;
  kind: WireKind | undefined;
  /** The input that the wire was pulled off, if it is not a new wire. */
  detachedInput: WireEnd | undefined;
  /** The socket that the wire would connect to if it were released now. */
  targetSocket: WireEnd | undefined;
  fits(end: WireEnd): boolean;
}

interface ViewOptions {
  thumbnails: Thumbnails;
  select(ids: string[]): void;
  valueOf(address: string): KnobValue;
  onPaint(): void;
}

/** In a larger graph, wires do not go round the cards between their ends, which would slow its painting. */
const MOST_ROUTED = 150;
/** Keeps apart the wires that go back to one node. */
const LANE_SPACING = 5;

export class View extends LGraphCanvas<CardNode> {
  declare graph: GraphMirror;
  draggedWire: DraggedWire | undefined;
  /** The input end of the wire into which the dragged node would be spliced. */
  spliceTarget: WireEnd | undefined;
  readonly #options: ViewOptions;
  /** The wires as they were last painted, for hit-testing. */
  #wires: { path: Path2D; from: string; to: WireEnd }[] = [];
  /** The knobs' values as they were last painted, by address. */
  readonly #knobs = new Map<string, KnobValue>();
  #passes: ReadonlyMap<string, readonly number[]> | undefined;
  #idle: ReadonlySet<string> = new Set();
  #wiredOutputs = new Set<string | undefined>();
  #paintRequested = false;

  constructor(canvas: HTMLCanvasElement, options: ViewOptions) {
    super(canvas, null, { skip_events: true, skip_render: true });
    this.graph = new GraphMirror();
    this.#options = options;
  }

  show(
    cards: readonly Card[],
    selection: readonly string[],
    idle: ReadonlySet<string>,
    passes?: ReadonlyMap<string, readonly number[]>,
  ): void {
    this.graph.reconcile(cards);
    this.selected_nodes = Object.fromEntries(
      selection.flatMap((id) => this.graph.node(id) ?? []).map((node) => [node.id, node]),
    );
    for (const node of this.graph.nodes) node.is_selected = Object.hasOwn(this.selected_nodes, node.id);
    this.#wiredOutputs = new Set(
      Object.values(this.graph.links).map((link) => `${link.origin_id}.${this.#originSocket(link)?.name}`),
    );
    this.#idle = idle;
    this.#passes = passes;
    this.draw();
  }

  /** Converts a position in the window to one in the graph. */
  toGraph({ clientX, clientY }: { clientX: number; clientY: number }): Pair {
    const { left, top } = this.canvas.getBoundingClientRect();
    const { scale, offset } = this.ds;
    return [(clientX - left) / scale - offset[0], (clientY - top) / scale - offset[1]];
  }

  nodeAt([x, y]: Pair, margin = 0): CardNode | undefined {
    return this.graph.getNodeOnPos(x, y, this.visible_nodes, margin) ?? undefined;
  }

  /** Returns the input end of the nearest wire within `radius` of a position, ignoring the wires of node `except`. */
  wireAt([x, y]: Pair, radius: number, except?: string): WireEnd | undefined {
    const { ctx: context } = this;
    context.save();
    context.resetTransform();
    let near = this.#wires.filter(({ from, to }) => from !== except && to.node !== except);
    let found: WireEnd | undefined;
    // A path gives no distance, so the stroke is narrowed until the last wire drops out.
    for (let pixels = radius; pixels >= 1 && near.length > 0; pixels--) {
      context.lineWidth = (2 * pixels) / Math.min(1, this.ds.scale);
      near = near.filter(({ path }) => context.isPointInStroke(path, x, y));
      found = near.at(-1)?.to ?? found;
    }
    context.restore();
    return found;
  }

  hasWiredOutput(node: string): boolean {
    return this.graph.node(node)?.outputs.some(({ name }) => this.#wiredOutputs.has(`${node}.${name}`)) ?? false;
  }

  /** Paints again if something else has moved a knob that is in view. */
  redrawIfKnobsChanged(): void {
    for (const [address, shown] of this.#knobs) {
      const { value, isLive } = this.#options.valueOf(address);
      if (value !== shown.value || isLive !== shown.isLive) return this.draw();
    }
  }

  /** Repaints only the previews, which is far cheaper than the whole graph, unless something may cover a preview. */
  repaintPreviews(): void {
    if (this.#paintRequested || this.ds.scale < MIN_LEGIBLE_SCALE) return;
    const cards = this.visible_nodes.filter(({ card }) => card.shape !== 'frame');
    const covered = (node: CardNode, index: number): boolean =>
      node.card.preview !== undefined && cards.slice(index + 1).some((other) => overlap(node, other));
    if (this.draggedWire || this.dragging_rectangle || cards.some(covered)) return this.draw();
    for (const node of cards) this.#paintAt(node, () => this.#paintPreview(node.card));
  }

  /** Schedules a paint, at most one a frame. litegraph calls this after every press and release. */
  override draw(): void {
    if (this.#paintRequested) return;
    this.#paintRequested = true;
    requestAnimationFrame(() => {
      this.#paintRequested = false;
      this.paint();
    });
  }

  paint(): void {
    const { canvas, ctx: context, ds } = this;
    const { width, height } = canvas.getBoundingClientRect();
    this.#knobs.clear();
    if (width === 0 || height === 0) {
      this.visible_nodes.length = 0;
      return this.#options.thumbnails.setVisible([]);
    }
    const columns = Math.round(width * devicePixelRatio);
    const rows = Math.round(height * devicePixelRatio);
    if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    context.setTransform(columns / width, 0, 0, rows / height, 0, 0);
    context.fillStyle = COLOURS.ground;
    context.fillRect(0, 0, width, height);
    ds.toCanvasContext(context);
    this.#options.onPaint();
    this.visible_area.set([-ds.offset[0], -ds.offset[1], width / ds.scale, height / ds.scale]);
    paintGrid(context, this.visible_area, ds.scale);
    const visible = this.computeVisibleNodes(null, this.visible_nodes);
    // Frames lie behind everything, for the eye and for the pointer.
    visible.sort((a, b) => Number(b.card.shape === 'frame') - Number(a.card.shape === 'frame'));
    this.#options.thumbnails.setVisible(
      ds.scale < MIN_LEGIBLE_SCALE ? [] : visible.flatMap(({ card }) => card.preview ?? []),
    );
    for (const node of visible.filter(({ card }) => card.shape === 'frame'))
      this.#paintAt(node, () => paintFrame(context, node.card, node.is_selected ?? false, ds.scale));
    this.#wires = [];
    this.drawConnections(context);
    for (const node of visible) if (node.card.shape !== 'frame') this.#paintAt(node, () => this.#paintNode(node));
    if (this.dragging_rectangle) paintSelectionBox(context, this.dragging_rectangle, ds.scale);
    if (this.draggedWire && this.connecting_pos) {
      const { anchor, targetSocket, kind } = this.draggedWire;
      const fixed = this.connecting_pos;
      const free = (targetSocket && this.#positionOf(targetSocket)) ?? this.graph_mouse;
      const [from, to] = anchor.side === 'output' ? [fixed, free] : [free, fixed];
      paintWire(context, wirePath(from, to), { kind, opacity: 1, scale: ds.scale });
    }
  }

  override renderLink(context: CanvasRenderingContext2D, from: Point, to: Point, link: Link): void {
    const target = this.graph.node(link.target_id);
    const input = target?.card.inputs[link.target_slot];
    if (
      !target ||
      !input ||
      isSameEnd(this.draggedWire?.detachedInput, { side: 'input', node: target.id, name: input.name })
    )
      return;
    const touchesSelection = target.is_selected || this.graph.node(link.origin_id)?.is_selected;
    const opacity = touchesSelection ? 1 : this.#idle.has(target.id) ? 0.28 : 0.6;
    const kind = input.kind && this.#originSocket(link)?.kind;
    const origin = this.graph.node(link.origin_id) ?? target;
    const isRouted = this.graph.nodes.length <= MOST_ROUTED;
    const laneY = laneFor(
      from,
      to,
      this.#obstacles(isRouted ? this.graph.nodes : [], origin, target),
      link.target_slot + link.origin_slot,
    );
    const path = wirePath(from, to, { laneY, turnOffset: 12 + LANE_SPACING * link.target_slot });
    const end: WireEnd = { side: 'input', node: target.id, name: input.name };
    this.#wires.push({ path, from: link.origin_id, to: end });
    const delayed = input.delayed || this.#originSocket(link)?.delayed;
    paintWire(context, path, {
      kind,
      delayed,
      opacity,
      scale: this.ds.scale,
      highlighted: isSameEnd(this.spliceTarget, end),
    });
  }

  /** Pressing a node that is selected keeps the selection, so that all of it can be dragged. */
  override processNodeSelected({ id, is_selected: selected }: CardNode, { shiftKey, metaKey }: PointerEvent): void {
    const others = Object.keys(this.selected_nodes).filter((other) => other !== id);
    if (shiftKey || metaKey) this.#options.select(selected ? others : [...others, id]);
    else if (!selected) this.#options.select([id]);
  }

  override selectNodes(nodes: CardNode[], add: boolean): void {
    this.#options.select([...(add ? Object.keys(this.selected_nodes) : []), ...nodes.map(({ id }) => id)]);
  }

  // litegraph would take a quick pan for a click, and deselect. The editor has its own versions of the other methods
  // below, some of which write untrusted text into HTML.
  override deselectAllNodes(): void {}
  override processContextMenu(): void {}
  override showLinkMenu(): void {}
  override showSearchBox(): void {}
  override onShowNodePanel(): void {}
  override prompt(): void {}
  override showShowNodePanel(): void {}
  override showConnectionMenu(): void {}
  override createDefaultNodeForSlot(): void {}
  override processNodeWidgets(): void {}
  override processKey(): void {}
  override bindEvents(): void {}

  /** A card that is being dragged is not in the way, so that it can be dropped on a wire. */
  #obstacles(nodes: readonly CardNode[], ...ends: CardNode[]): Box[] {
    const others = nodes.filter(
      ({ card, is_selected }) => card.shape !== 'frame' && !(is_selected && this.node_dragged),
    );
    return [...ends, ...others].map(({ pos, size }) => [pos[0], pos[1], size[0], size[1]]);
  }

  #originSocket(link: Link): Socket | undefined {
    return this.graph.node(link.origin_id)?.card.outputs[link.origin_slot];
  }

  #positionOf({ side, node: id, name }: WireEnd): Point | undefined {
    const node = this.graph.node(id);
    const slot = node?.card[`${side}s`].findIndex((socket) => socket.name === name) ?? -1;
    return slot < 0 ? undefined : node?.getConnectionPos(side === 'input', slot);
  }

  #paintAt({ pos }: CardNode, paint: () => void): void {
    this.ctx.save();
    this.ctx.translate(pos[0], pos[1]);
    paint();
    this.ctx.restore();
  }

  #paintPreview({ preview }: Card): void {
    if (preview && this.ds.scale >= MIN_LEGIBLE_SCALE)
      this.#options.thumbnails.of(preview.wire)?.paint(this.ctx, preview.box);
  }

  #paintNode({ id, card, is_selected: selected = false }: CardNode): void {
    const { ctx: context, draggedWire } = this;
    paintCard(context, card, {
      scale: this.ds.scale,
      selected,
      idle: this.#idle.has(id),
      passes: this.#passes?.get(id),
      knob: (name) =>
        this.#knobs.set(`${id}.${name}`, this.#options.valueOf(`${id}.${name}`)).get(`${id}.${name}`) as KnobValue,
      socket: (side, socket) => {
        const end = { side, node: id, name: socket.name };
        const stored = 'wire' in socket ? socket.wire !== undefined : this.#wiredOutputs.has(`${id}.${socket.name}`);
        const isAnchor = isSameEnd(draggedWire?.anchor, end);
        const faded = draggedWire !== undefined && !isAnchor && !draggedWire.fits(end);
        return {
          wired: isAnchor || (stored && !isSameEnd(draggedWire?.detachedInput, end)),
          faded,
          targeted: isSameEnd(draggedWire?.targetSocket, end),
        };
      },
    });
    this.#paintPreview(card);
  }
}

function overlap(a: CardNode, b: CardNode): boolean {
  return ([0, 1] as const).every(
    (axis) => a.pos[axis] < b.pos[axis] + b.size[axis] && b.pos[axis] < a.pos[axis] + a.size[axis],
  );
}

function isSameEnd(a: WireEnd | undefined, b: WireEnd): boolean {
  return a?.side === b.side && a.node === b.node && a.name === b.name;
}
