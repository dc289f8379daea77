// A read-only diagram of an example's nodes and wires, painted as the graph paints them.
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Catalog } from '../../core/node/definition';
import { valuesOf } from '../../core/node/params';
import { nodeOf, splitWire, type Pair, type Patch } from '../../core/patch/schema';
import { SMALL_FONT, paintCard } from '../canvas/paint';
import { paintFrame, paintWire, wirePath } from '../canvas/paint-background';
import { laneFor } from '../canvas/routing';
import { cardsOf, socketY, type Card } from '../cards';
import { tidied } from '../moves/placing';
import { definitionOf } from '../moves/wires';
import { SUBJECT } from './example';

type Context2D = CanvasRenderingContext2D;

const MARGIN = 20;
const COLUMN_GAP = 32;
/** Below this scale the diagram could not be read, so it scrolls instead of shrinking further. */
const MIN_SCALE = 0.7;

/** Highlights the nodes of one `type`, and shows the inside of the subject's subpatch if that is where they are. */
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
    const context = element.getContext('2d') as Context2D;
    context.setTransform(scale, 0, 0, scale, MARGIN * scale, MARGIN * scale);
    const paint = (card: Card): void => {
      const node = nodeOf(patch, card.id);
      const header = definitionOf(patch, catalog, card.id);
      const selected = scope ? node?.type === type : card.id === SUBJECT;
      context.save();
      context.translate(...card.at);
      if (card.shape === 'frame') paintFrame(context, card, selected, 1);
      else
        paintCard(context, card, {
          scale: 1,
          selected,
          idle: false,
          passes: undefined,
          knob: (name) => ({ value: Number(node && header && valuesOf(node, header)[name]), isLive: false }),
          socket: (side, { name }) => {
            const ends = (side === 'input' ? [card] : cards).flatMap(({ inputs }) => inputs);
            const wired = ends.some((end) =>
              side === 'input' ? end.name === name && end.wire : end.wire === `${card.id}.${name}`,
            );
            return { wired, faded: false, targeted: false };
          },
        });
      context.restore();
    };
    cards.filter(({ shape }) => shape === 'frame').forEach(paint);
    paintWires(context, cards);
    cards.filter(({ shape }) => shape !== 'frame').forEach(paint);
  }, [cards]);
  return (
    <div class="diagram" role="img" aria-label={describe(cards)} tabIndex={0}>
      <canvas ref={canvas} style={{ maxWidth: `${width}px`, minWidth: `${MIN_SCALE * width}px` }} />
    </div>
  );
}

/** Lays the cards out with narrower gaps than the graph's Tidy, unless the example places its nodes itself. */
async function layOut(patch: Patch, scope: string, catalog: Catalog): Promise<Card[]> {
  const textContext = Object.assign(document.createElement('canvas').getContext('2d') as Context2D, {
    font: SMALL_FONT,
  });
  const measure = (text: string): number => textContext.measureText(text).width;
  const cards = cardsOf(patch, { catalog, scope, notices: new Map(), previews: false, measure });
  if (cards.every(({ id }) => nodeOf(patch, id)?.at)) return cards;
  const places = await tidied(cards, COLUMN_GAP);
  return cards.map((card) => ({ ...card, at: places.get(card.id) ?? card.at }));
}

function paintWires(context: Context2D, cards: readonly Card[]): void {
  const obstacles = cards.flatMap(({ shape, at, size }) => (shape === 'frame' ? [] : [[...at, ...size] as const]));
  for (const target of cards) {
    for (const { wire = '', row, delayed } of target.inputs) {
      const { node, output } = splitWire(wire);
      const source = cards.find(({ id }) => id === node);
      const socket = source?.outputs.find(({ name }) => name === output);
      if (!source || !socket) continue;
      const from: Pair = [source.at[0] + source.size[0], source.at[1] + socketY(socket.row)];
      const to: Pair = [target.at[0], target.at[1] + socketY(row)];
      const path = wirePath(from, to, { laneY: laneFor(from, to, obstacles, row), turnOffset: 13 });
      paintWire(context, path, { kind: socket.kind, opacity: 0.8, scale: 1, delayed });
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
