// The part of litegraph.js 0.7.18 that we use, as it really is. Its own types are wrong or missing for most of it.
declare module 'litegraph.js/build/litegraph.core.js' {
  export type Point = Float32Array & { 0: number; 1: number };
  /** Left, top, width and height. */
  export type Box = Float32Array & { 0: number; 1: number; 2: number; 3: number };

  export const LiteGraph: { NODE_TITLE_HEIGHT: number };

  export interface Slot {
    name: string;
    /** Type 0 connects to any other slot. */
    type: 0;
    /** From the node's top left corner. */
    pos: [number, number];
  }

  export interface Link {
    origin_id: string;
    origin_slot: number;
    target_id: string;
    target_slot: number;
  }

  export class LGraphNode {
    id: string;
    /** The array has ten elements, and the setter copies the first two into it. */
    get pos(): Point;
    set pos(value: ArrayLike<number>);
    size: readonly [number, number];
    resizable?: boolean;
    is_selected?: boolean;
    inputs: (Slot & { link: number | null })[];
    outputs: Slot[];
    getConnectionPos(isInput: boolean, slot: number): Point;
    isPointInside(x: number, y: number, margin: number): boolean;
    disconnectInput(slot: number): void;
  }

  export class LGraph<Node extends LGraphNode> {
    /** Back to front. */
    _nodes: Node[];
    _nodes_by_id: Record<string, Node>;
    links: Record<number, Link>;
    getNodeOnPos(x: number, y: number, among?: readonly Node[], margin?: number): Node | null;
  }

  export class DragAndScale {
    /** In graph units, applied before the scale. */
    offset: [number, number];
    scale: number;
    toCanvasContext(context: CanvasRenderingContext2D): void;
  }

  export class LGraphCanvas<Node extends LGraphNode> {
    /** litegraph refuses to attach a graph to a subclass of this, so pass null and assign `graph` afterwards. */
    constructor(canvas: HTMLCanvasElement, graph: null, options: { skip_events: true; skip_render: true });
    canvas: HTMLCanvasElement;
    ctx: CanvasRenderingContext2D;
    graph: LGraph<Node>;
    ds: DragAndScale;
    visible_area: Box;
    visible_nodes: Node[];
    selected_nodes: Record<string, Node>;
    graph_mouse: [number, number];
    node_dragged: Node | null;
    dragging_canvas: boolean;
    dragging_rectangle: Box | null;
    connecting_node: Node | null;
    connecting_input?: Slot | null;
    connecting_output?: Slot | null;
    connecting_pos: Point | null;
    pointer_is_down: boolean;
    processMouseDown(event: PointerEvent): void;
    processMouseMove(event: PointerEvent): void;
    processMouseUp(event: PointerEvent): void;
    processNodeSelected(node: Node, event: PointerEvent): void;
    selectNodes(nodes: Node[], add: boolean): void;
    deselectAllNodes(): void;
    computeVisibleNodes(nodes: null, out: Node[]): Node[];
    draw(): void;
    drawConnections(context: CanvasRenderingContext2D): void;
    renderLink(context: CanvasRenderingContext2D, from: Point, to: Point, link: Link): void;
    processContextMenu(): void;
    showLinkMenu(): void;
    showSearchBox(): void;
    onShowNodePanel?(): void;
    prompt(): void;
    showShowNodePanel(): void;
    showConnectionMenu(): void;
    createDefaultNodeForSlot(): void;
    processNodeWidgets(): void;
    processKey(): void;
    bindEvents(): void;
  }
}
