// What the canvas shows of each node, and where. Pure: a patch goes in, and rectangles and words come out.
import { definitionFor, definitionOf } from '../core/compile/definitions';
import type { Catalog, Definition } from '../core/node/definition';
import type { Notice } from '../core/node/devices';
import { spaced, titleOf, nameOf } from '../core/node/names';
import { valuesOf } from '../core/node/params';
import type { NumberPort } from '../core/node/ports';
import { formatColour, hasPicturePreview, type Colour, type Values, type WireKind } from '../core/node/values';
import { applies, isDelayed, socketKind, isShown } from '../core/node/wiring';
import { localId, nodesAt, splitWire, type Pair, type Patch, type PatchNode } from '../core/patch/schema';
import { isInSubpatch } from '../core/patch/subpatches';
import { wrapText } from './wrap-text';

export const CARD = {
  width: 148,
  portWidth: 120,
  noteWidth: 320,
  head: 30,
  row: 20,
  foot: 6,
  line: 15,
  margin: 11,
  button: 24,
  picture: 60,
  trace: 26,
} as const;

/** Left, top, width and height, within a card. */
export type Box = readonly [number, number, number, number];

export interface Socket {
  name: string;
  label: string;
  /** Absent where the file has a wire but the node has no such port. */
  kind: WireKind | undefined;
  row: number;
  /** The port is delayed by a step, so a loop may pass through it. */
  delayed: boolean;
}

export interface InputSocket extends Socket {
  /** The output that feeds this input, as `scope/node.output`. */
  wire: string | undefined;
  /** Present if the input is a number that can be scrubbed on the card. */
  knob?: NumberPort;
}

type CardShape = 'node' | 'port' | 'subpatch' | 'note' | 'frame';

export interface Card {
  id: string;
  at: Pair;
  size: Pair;
  title: string;
  /** Shown beside the title: the node's type if it has a label, or else its main setting. */
  detail: string;
  shape: CardShape;
  bypassed: boolean;
  /** A frame's colour. */
  tint?: string;
  inputs: InputSocket[];
  outputs: Socket[];
  preview?: { wire: string; kind: WireKind; box: Box };
  /** A note's text or a notice's message, from `linesTop` down. */
  lines: string[];
  linesTop: number;
  notice: Notice | undefined;
}

interface CardOptions {
  catalog: Catalog;
  /** `instance/` inside a subpatch. */
  scope?: string;
  /** By node id, the most severe first. */
  notices: ReadonlyMap<string, readonly Notice[]>;
  previews: boolean;
  /** Returns the width of text in a card's small font. */
  measure(text: string): number;
}

export function shownPortNames(node: PatchNode, ports: Readonly<Record<string, { with?: string }>> = {}): string[] {
  return Object.keys(ports).filter((name) => isShown(node, ports[name]));
}

/** The output to preview: the first that is neither a rule nor of kind `any`, since those cannot be seen. */
function mainOutput({ outputs }: Pick<Definition, 'outputs'>): string | undefined {
  return Object.keys(outputs).find((name) => outputs[name]?.kind !== 'rule' && outputs[name]?.kind !== 'any');
}

export function cardsOf(patch: Patch, options: CardOptions): Card[] {
  const { scope = '', catalog } = options;
  const nodes = Object.entries(nodesAt(patch, scope));
  const wired = new Map<string, Set<string>>();
  for (const [, { inputs = {} }] of nodes) {
    for (const { node, output } of Object.values(inputs).map(splitWire))
      wired.set(node, (wired.get(node) ?? new Set<string>()).add(output));
  }
  const cards = nodes.map(([id, node]) =>
    cardOf(scope + id, node, definitionFor(patch, catalog, node), wired.get(id) ?? [], options),
  );
  if (!isInSubpatch(patch, scope)) return cards;
  inferBoundaryKinds(cards);
  // An inlet or an outlet has the name that its port has outside.
  const { inputs = {}, outputs = {} } = definitionOf(patch, catalog, scope.slice(0, -1)) ?? {};
  for (const card of cards) card.title = (inputs[localId(card.id)] ?? outputs[localId(card.id)])?.title ?? card.title;
  return cards;
}

function cardOf(
  id: string,
  node: PatchNode,
  definition: Definition | undefined,
  wiredOutputs: Iterable<string>,
  { scope, notices, previews, measure }: CardOptions,
): Card {
  const { inputs: ports = {}, outputs: outputPorts = {} } = definition ?? {};
  const shape = shapeOf(definition);
  const values = definition ? valuesOf(node, definition) : {};
  const offered = shownPortNames(node, outputPorts).filter((name) => applies(outputPorts[name] ?? {}, values));
  const outputs = [...new Set([...offered, ...wiredOutputs])].map((name, row) => ({
    name,
    row,
    label: outputPorts[name]?.title?.toLowerCase() ?? spaced(name),
    kind: outputPorts[name]?.kind,
    delayed: outputPorts[name]?.early === true,
  }));
  const inputs = inputSockets(node, definition, values, outputs.length, scope).filter(
    ({ wire }) => shape !== 'frame' || wire,
  );
  const isNote = shape === 'note';
  const notice = notices.get(id)?.[0];
  const width = isNote ? CARD.noteWidth : shape === 'port' ? CARD.portWidth : CARD.width;
  const rows = Math.max(outputs.length, ...inputs.map(({ row }) => row + 1));
  let top = isNote && !node.label ? CARD.margin : CARD.head + CARD.row * rows;

  const previewOutput = previews && !node.bypass ? mainOutput({ outputs: outputPorts }) : undefined;
  const kind = outputPorts[previewOutput ?? '']?.kind;
  const previewHeight = hasPicturePreview(kind) || kind === 'layout' ? CARD.picture : CARD.trace;
  const preview = kind && {
    wire: `${id}.${previewOutput}`,
    kind,
    box: [CARD.foot, top + 3, width - 2 * CARD.foot, previewHeight] as const,
  };
  if (preview) top += previewHeight + 3;

  const text = isNote ? String(values.text) : notice?.message;
  const lines = text ? wrapText(text, width - 2 * CARD.margin, isNote ? 40 : 5, measure) : [];
  const footerHeight =
    lines.length * CARD.line + (lines.length > 0 ? CARD.foot : 0) + (notice?.action ? CARD.button + CARD.foot : 0);
  const [mainName = '', main] = Object.entries(ports).find(([, port]) => !hasPicturePreview(port.kind)) ?? [];
  const setting = main?.kind === 'choice' && mainName !== 'resolution' ? String(values[mainName]) : '';
  const isPort = shape === 'port';
  const detail = shape === 'subpatch' ? shape : node.label || isPort ? titleOf(node.type).toLowerCase() : setting;
  return {
    id,
    at: node.at ?? [0, 0],
    size: shape === 'frame' ? [Number(values.width), Number(values.height)] : [width, top + footerHeight + CARD.foot],
    title: isNote ? (node.label ?? '') : nameOf(node),
    detail: node.bypass ? 'bypassed' : isNote ? '' : detail,
    shape,
    bypassed: node.bypass === true,
    tint: shape === 'frame' ? formatColour(values.colour as Colour).slice(0, 7) : undefined,
    inputs,
    outputs,
    preview,
    lines,
    linesTop: top,
    notice,
  };
}

/**
 * So that nodes stay small, a parameter shows only while it is wired or exposed, or is the node's first number.
 * Numbers take a whole row each, below the outputs.
 */
export function inputSockets(
  node: PatchNode,
  definition: Definition | undefined,
  values: Values,
  outputs = 0,
  scope = '',
): InputSocket[] {
  const ports = definition?.inputs ?? {};
  const usable = Object.keys(ports).filter((name) => applies(ports[name] ?? {}, values) && isShown(node, ports[name]));
  const knobOf = (name: string): NumberPort | undefined => {
    const port = ports[name];
    return port?.kind === 'number' && !port.clock ? port : undefined;
  };
  const first = usable.find(knobOf);
  const shown = [...new Set([...Object.keys(ports), ...Object.keys(node.inputs ?? {})])].filter((name) => {
    const port = ports[name];
    const wantsSocket = port && socketKind(port) && (port.socket || name === first || node.exposed?.includes(name));
    return (wantsSocket && usable.includes(name)) || node.inputs?.[name] !== undefined;
  });
  const withoutKnob = shown.filter((name) => !knobOf(name));
  const gap = Math.max(0, outputs - withoutKnob.length);
  return [...withoutKnob, ...shown.filter(knobOf)].map((name, index) => {
    const port = ports[name];
    const wire = node.inputs?.[name];
    return {
      name,
      label: port?.title?.toLowerCase() ?? spaced(name),
      kind: port && (socketKind(port) ?? 'any'),
      row: index + (knobOf(name) ? gap : 0),
      wire: wire === undefined ? undefined : scope + wire,
      delayed: isDelayed(port),
      knob: wire === undefined || node.depths?.[name] !== undefined ? knobOf(name) : undefined,
    };
  });
}

/** Gives each socket of kind `any`, as on inlets and outlets, the kind of the socket that it is wired to. */
function inferBoundaryKinds(cards: readonly Card[]): void {
  const outputs = new Map(
    cards.flatMap(({ id, outputs: all }) => all.map((socket) => [`${id}.${socket.name}`, socket])),
  );
  for (const input of cards.flatMap(({ inputs }) => inputs)) {
    const output = outputs.get(input.wire ?? '');
    if (output?.kind === 'any') output.kind = input.kind;
    else if (output && input.kind === 'any') input.kind = output.kind;
  }
}

/** How far below the top of its card a socket lies. */
export function socketY(row: number): number {
  return CARD.head + CARD.row * (row + 0.5);
}

export function knobBox({ size: [width] }: Card, { row }: Socket): Box {
  return [CARD.foot + 2, CARD.head + CARD.row * row + 1.5, width - 2 * CARD.foot - 2, CARD.row - 3];
}

/** A notice's button. */
export function buttonBox({ size: [width, height] }: Card): Box {
  return [CARD.margin, height - CARD.button - CARD.margin, width - 2 * CARD.margin, CARD.button];
}

/** The cards that lie wholly inside a frame. */
export function framedBy(frame: Card, cards: readonly Card[]): Card[] {
  const inside = ({ at, size }: Card): boolean =>
    ([0, 1] as const).every(
      (axis) => at[axis] >= frame.at[axis] && at[axis] + size[axis] <= frame.at[axis] + frame.size[axis],
    );
  return frame.shape === 'frame' ? cards.filter((card) => card !== frame && inside(card)) : [];
}

function shapeOf({ annotation, boundary, isSubpatch }: Partial<Definition> = {}): CardShape {
  return annotation ?? (boundary ? 'port' : isSubpatch ? 'subpatch' : 'node');
}
