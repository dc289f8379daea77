// litegraph's canvas, which culls, hit-tests and drags, with our drawing and none of its own menus or keys.
import { LGraphCanvas, type Link, type Point } from 'litegraph.js/build/litegraph.core.js';
import type { WireKind } from '../../core/node/values';
import type { Pair } from '../../core/patch/schema';
import type { Card, Socket } from '../cards';
import type { WireEnd } from '../moves/wires';
import type { Thumbnails } from '../previews/thumbnails';
import { INK } from '../theme';
import { GraphMirror, type CardNode } from './mirror';
import { LEGIBLE, paintCard, type KnobValue } from './paint';
import { paintBox, paintFrame, paintGround, paintWire, wirePath } from './paint-ground';

/** A wire that is being drawn. */
export interface DraggedWire {
  loose: WireEnd;
  kind: WireKind | undefined;
  lifted: WireEnd | undefined;
  /** The socket that it would join if it were let go. */
  aim: WireEnd | undefined;
  fits(end: WireEnd): boolean;
}

interface Around {
  thumbnails: Thumbnails;
  select(ids: string[]): void;
  valueOf(address: string): KnobValue;
  painted(): void;
}

const LANE_GAP = 18;
/** Keeps apart the wires that go back to one node. */
const SLOT_APART = 5;

export class View extends LGraphCanvas<CardNode> {
  declare graph: GraphMirror;
  hand: DraggedWire | undefined;
  /** The input of the wire on which the dragged node would be put. */
  seat: WireEnd | undefined;
  readonly #around: Around;
  /** The wires and the knobs, as they were last painted. */
  #wires: { path: Path2D; from: string; to: WireEnd }[] = [];
  readonly #knobs = new Map<string, KnobValue>();
  #passes: ReadonlyMap<string, readonly number[]> | undefined;
  #idle: ReadonlySet<string> = new Set();
  #wiredOutputs = new Set<string | undefined>();
  #requested = false;

  constructor(canvas: HTMLCanvasElement, around: Around) {
    super(canvas, null, { skip_events: true, skip_render: true });
    this.graph = new GraphMirror();
    this.#around = around;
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
      Object.values(this.graph.links).map((link) => `${link.origin_id}.${this.#origin(link)?.name}`),
    );
    this.#idle = idle;
    this.#passes = passes;
    this.draw();
  }

  /** From the window's pixels to the graph. */
  place({ clientX, clientY }: { clientX: number; clientY: number }): Pair {
    const { left, top } = this.canvas.getBoundingClientRect();
    const { scale, offset } = this.ds;
    return [(clientX - left) / scale - offset[0], (clientY - top) / scale - offset[1]];
  }

  nodeAt([x, y]: Pair, margin = 0): CardNode | undefined {
    return this.graph.getNodeOnPos(x, y, this.visible_nodes, margin) ?? undefined;
  }

  /** The input of the nearest wire that passes within `reach` of a place, and does not touch the node `except`. */
  wireAt([x, y]: Pair, reach: number, except?: string): WireEnd | undefined {
    const { ctx: pen } = this;
    pen.save();
    pen.resetTransform();
    let near = this.#wires.filter(({ from, to }) => from !== except && to.node !== except);
    let found: WireEnd | undefined;
    // A path gives no distance, so the stroke is narrowed until the last wire drops out.
    for (let pixels = reach; pixels >= 1 && near.length > 0; pixels--) {
      pen.lineWidth = (2 * pixels) / Math.min(1, this.ds.scale);
      near = near.filter(({ path }) => pen.isPointInStroke(path, x, y));
      found = near.at(-1)?.to ?? found;
    }
    pen.restore();
    return found;
  }

  isRead(node: string): boolean {
    return this.graph.node(node)?.outputs.some(({ name }) => this.#wiredOutputs.has(`${node}.${name}`)) ?? false;
  }

  /** Paints again if something else has moved a knob that is in view. */
  followKnobs(): void {
    for (const [address, shown] of this.#knobs) {
      const { value, held } = this.#around.valueOf(address);
      if (value !== shown.value || held !== shown.held) return this.draw();
    }
  }

  /** Paints only the previews again, which costs far less than the graph does, unless a card covers one. */
  refresh(): void {
    if (this.#requested || this.ds.scale < LEGIBLE) return;
    const cards = this.visible_nodes.filter(({ card }) => card.shape !== 'frame');
    const covered = (node: CardNode, index: number): boolean =>
      node.card.preview !== undefined && cards.slice(index + 1).some((other) => overlap(node, other));
    if (this.hand || this.dragging_rectangle || cards.some(covered)) return this.draw();
    for (const node of cards) this.#at(node, () => this.#paintPreview(node.card));
  }

  /** litegraph calls this after every press and release. However often it is asked, it paints once a frame. */
  override draw(): void {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      this.paint();
    });
  }

  paint(): void {
    const { canvas, ctx: pen, ds } = this;
    const { width, height } = canvas.getBoundingClientRect();
    this.#knobs.clear();
    if (width === 0 || height === 0) {
      this.visible_nodes.length = 0;
      return this.#around.thumbnails.watch([]);
    }
    const columns = Math.round(width * devicePixelRatio);
    const rows = Math.round(height * devicePixelRatio);
    if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    pen.setTransform(columns / width, 0, 0, rows / height, 0, 0);
    pen.fillStyle = INK.ground;
    pen.fillRect(0, 0, width, height);
    ds.toCanvasContext(pen);
    this.#around.painted();
    this.visible_area.set([-ds.offset[0], -ds.offset[1], width / ds.scale, height / ds.scale]);
    paintGround(pen, this.visible_area, ds.scale);
    const visible = this.computeVisibleNodes(null, this.visible_nodes);
    // Frames lie behind everything, for the eye and for the pointer.
    visible.sort((a, b) => Number(b.card.shape === 'frame') - Number(a.card.shape === 'frame'));
    this.#around.thumbnails.watch(ds.scale < LEGIBLE ? [] : visible.flatMap(({ card }) => card.preview ?? []));
    for (const node of visible.filter(({ card }) => card.shape === 'frame'))
      this.#at(node, () => paintFrame(pen, node.card, node.is_selected ?? false, ds.scale));
    this.#wires = [];
    this.drawConnections(pen);
    for (const node of visible) if (node.card.shape !== 'frame') this.#at(node, () => this.#paintNode(node));
    if (this.dragging_rectangle) paintBox(pen, this.dragging_rectangle, ds.scale);
    if (this.hand && this.connecting_pos) {
      const { loose, aim, kind } = this.hand;
      const fixed = this.connecting_pos;
      const free = (aim && this.#positionOf(aim)) ?? this.graph_mouse;
      const [from, to] = loose.side === 'output' ? [fixed, free] : [free, fixed];
      paintWire(pen, wirePath(from, to), { kind, opacity: 1, scale: ds.scale });
    }
  }

  override renderLink(pen: CanvasRenderingContext2D, from: Point, to: Point, link: Link): void {
    const target = this.graph.node(link.target_id);
    const input = target?.card.inputs[link.target_slot];
    if (!target || !input || same(this.hand?.lifted, { side: 'input', node: target.id, name: input.name })) return;
    const touched = target.is_selected || this.graph.node(link.origin_id)?.is_selected;
    const opacity = touched ? 1 : this.#idle.has(target.id) ? 0.28 : 0.6;
    const kind = input.kind && this.#origin(link)?.kind;
    const lane = laneBetween(this.graph.node(link.origin_id) ?? target, target) + SLOT_APART * (link.target_slot - 1);
    const path = wirePath(from, to, { lane, aside: 12 + SLOT_APART * link.target_slot });
    const end: WireEnd = { side: 'input', node: target.id, name: input.name };
    this.#wires.push({ path, from: link.origin_id, to: end });
    const delayed = input.delayed || this.#origin(link)?.delayed;
    paintWire(pen, path, { kind, delayed, opacity, scale: this.ds.scale, lit: same(this.seat, end) });
  }

  /** Pressing a node that is selected keeps the selection, so that all of it can be dragged. */
  override processNodeSelected({ id, is_selected: selected }: CardNode, { shiftKey, metaKey }: PointerEvent): void {
    const others = Object.keys(this.selected_nodes).filter((other) => other !== id);
    if (shiftKey || metaKey) this.#around.select(selected ? others : [...others, id]);
    else if (!selected) this.#around.select([id]);
  }

  override selectNodes(nodes: CardNode[], add: boolean): void {
    this.#around.select([...(add ? Object.keys(this.selected_nodes) : []), ...nodes.map(({ id }) => id)]);
  }

  // It would take a quick pan for a click. We have our own of the rest, some of which write outside text into HTML.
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

  #origin(link: Link): Socket | undefined {
    return this.graph.node(link.origin_id)?.card.outputs[link.origin_slot];
  }

  #positionOf({ side, node: id, name }: WireEnd): Point | undefined {
    const node = this.graph.node(id);
    const slot = node?.card[`${side}s`].findIndex((socket) => socket.name === name) ?? -1;
    return slot < 0 ? undefined : node?.getConnectionPos(side === 'input', slot);
  }

  #at({ pos }: CardNode, paint: () => void): void {
    this.ctx.save();
    this.ctx.translate(pos[0], pos[1]);
    paint();
    this.ctx.restore();
  }

  #paintPreview({ preview }: Card): void {
    if (preview && this.ds.scale >= LEGIBLE) this.#around.thumbnails.of(preview.wire)?.paint(this.ctx, preview.box);
  }

  #paintNode({ id, card, is_selected: selected = false }: CardNode): void {
    const { ctx: pen, hand } = this;
    paintCard(pen, card, {
      scale: this.ds.scale,
      selected,
      idle: this.#idle.has(id),
      passes: this.#passes?.get(id),
      knob: (name) =>
        this.#knobs.set(`${id}.${name}`, this.#around.valueOf(`${id}.${name}`)).get(`${id}.${name}`) as KnobValue,
      socket: (side, socket) => {
        const end = { side, node: id, name: socket.name };
        const stored = 'wire' in socket ? socket.wire !== undefined : this.#wiredOutputs.has(`${id}.${socket.name}`);
        const held = same(hand?.loose, end);
        const faded = hand !== undefined && !held && !hand.fits(end);
        return { wired: held || (stored && !same(hand?.lifted, end)), faded, aimed: same(hand?.aim, end) };
      },
    });
    this.#paintPreview(card);
  }
}

/** Just above the lower card where there is a gap between the two, and otherwise under both. */
function laneBetween(a: CardNode, b: CardNode): number {
  const [upper, lower] = a.pos[1] < b.pos[1] ? [a, b] : [b, a];
  const bottom = ({ pos, size }: CardNode): number => pos[1] + size[1];
  const gap = lower.pos[1] - bottom(upper);
  return gap > LANE_GAP ? lower.pos[1] - LANE_GAP : Math.max(bottom(upper), bottom(lower)) + LANE_GAP;
}

function overlap(a: CardNode, b: CardNode): boolean {
  return ([0, 1] as const).every(
    (axis) => a.pos[axis] < b.pos[axis] + b.size[axis] && b.pos[axis] < a.pos[axis] + a.size[axis],
  );
}

function same(a: WireEnd | undefined, b: WireEnd): boolean {
  return a?.side === b.side && a.node === b.node && a.name === b.name;
}
