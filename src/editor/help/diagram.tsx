// An example's nodes and wires, painted as the graph paints them, and only to be read.
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Catalog } from '../../core/node/definition';
import { nodeOf, splitWire, type Pair, type Patch } from '../../core/patch/schema';
import { SMALL_FONT, paintCard } from '../canvas/paint';
import { paintFrame, paintWire, wirePath } from '../canvas/paint-ground';
import { cardsOf, socketDepth, valuesOf, type Card } from '../cards';
import { tidied } from '../moves/placing';
import { definitionOf } from '../moves/wires';
import { SUBJECT } from './example';

type Pen = CanvasRenderingContext2D;

const MARGIN = 20;
const COLUMN_GAP = 32;
/** Smaller than this it cannot be read, and scrolls instead. */
const LEAST_SCALE = 0.7;

/** It picks out the nodes of one `type`, and looks inside the subject if that is where they are. */
export function Diagram({ patch, type, catalog }: { patch: Patch; type: string; catalog: Catalog }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scope = patch.nodes[SUBJECT]?.type === type ? '' : `${SUBJECT}/`;
  const [cards, setCards] = useState<readonly Card[]>([]);
  useEffect(() => void layOut(patch, scope, catalog).then(setCards), [patch]);
  const [width = 0, height = 0] = ([0, 1] as const).map(
    (axis) => Math.max(0, ...cards.map(({ at, size }) => at[axis] + size[axis])) + 2 * MARGIN,
  );
  useLayoutEffect(() => {
    const scale = Math.max(2, devicePixelRatio);
    const element = Object.assign(canvas.current as HTMLCanvasElement, {
      width: width * scale,
      height: height * scale,
    });
    const pen = element.getContext('2d') as Pen;
    pen.setTransform(scale, 0, 0, scale, MARGIN * scale, MARGIN * scale);
    const paint = (card: Card): void => {
      const node = nodeOf(patch, card.id);
      const header = definitionOf(patch, catalog, card.id);
      const selected = scope ? node?.type === type : card.id === SUBJECT;
      pen.save();
      pen.translate(...card.at);
      if (card.shape === 'frame') paintFrame(pen, card, selected, 1);
      else
        paintCard(pen, card, {
          scale: 1,
          selected,
          idle: false,
          passes: undefined,
          knob: (name) => ({ value: Number(node && header && valuesOf(node, header)[name]), held: false }),
          socket: (side, { name }) => {
            const ends = (side === 'input' ? [card] : cards).flatMap(({ inputs }) => inputs);
            const wired = ends.some((end) =>
              side === 'input' ? end.name === name && end.wire : end.wire === `${card.id}.${name}`,
            );
            return { wired, faded: false, aimed: false };
          },
        });
      pen.restore();
    };
    cards.filter(({ shape }) => shape === 'frame').forEach(paint);
    paintWires(pen, cards);
    cards.filter(({ shape }) => shape !== 'frame').forEach(paint);
  }, [cards]);
  return (
    <div class="diagram" role="img" aria-label={describe(cards)} tabIndex={0}>
      <canvas ref={canvas} style={{ maxWidth: `${width}px`, minWidth: `${LEAST_SCALE * width}px` }} />
    </div>
  );
}

/** Tidied closer than on the graph, unless the example places its nodes itself. */
async function layOut(patch: Patch, scope: string, catalog: Catalog): Promise<Card[]> {
  const ruler = Object.assign(document.createElement('canvas').getContext('2d') as Pen, { font: SMALL_FONT });
  const measure = (text: string): number => ruler.measureText(text).width;
  const cards = cardsOf(patch, { catalog, scope, notices: new Map(), previews: false, measure });
  if (cards.every(({ id }) => nodeOf(patch, id)?.at)) return cards;
  const places = await tidied(cards, COLUMN_GAP);
  return cards.map((card) => ({ ...card, at: places.get(card.id) ?? card.at }));
}

function paintWires(pen: Pen, cards: readonly Card[]): void {
  for (const target of cards) {
    for (const { wire = '', row, delayed } of target.inputs) {
      const { node, output } = splitWire(wire);
      const source = cards.find(({ id }) => id === node);
      const socket = source?.outputs.find(({ name }) => name === output);
      if (!source || !socket) continue;
      const from: Pair = [source.at[0] + source.size[0], source.at[1] + socketDepth(socket.row)];
      const lane = Math.min(source.at[1], target.at[1]) - MARGIN / 2;
      const path = wirePath(from, [target.at[0], target.at[1] + socketDepth(row)], { lane, aside: 13 });
      paintWire(pen, path, { kind: socket.kind, opacity: 0.8, scale: 1, delayed });
    }
  }
}

function describe(cards: readonly Card[]): string {
  const titleOf = (wire: string): string | undefined => cards.find(({ id }) => id === splitWire(wire).node)?.title;
  const wires = cards.flatMap(({ title, inputs }) =>
    inputs.flatMap(({ wire, label }) => (wire ? `${titleOf(wire)} to ${label} of ${title}` : [])),
  );
  return `The example’s wires: ${wires.join('; ') || 'none'}.`;
}
