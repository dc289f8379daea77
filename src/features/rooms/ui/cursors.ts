// The others' cursors and selections, on a canvas of their own so that a moving cursor never repaints the graph.
import { effect } from '@preact/signals';
import { localId, type Pair } from '../../../core/patch/schema';
import type { Board } from '../../../editor/canvas/board';
import { FONT, COLOURS } from '../../../editor/theme';
import type { Person } from '../presence';
import { nameOf, colourOf } from './people';
import { openSharedPatch } from './shared-patch';

const SEND_MILLISECONDS = 60;
/** The share of the distance to its last reported position that a cursor moves in each frame. */
const GLIDE = 0.35;
const ARROW = 'M0 0 13 5.5 7.4 7.4 5.5 13Z';
const TAG_HEIGHT = 18;
const TAG_LETTERS = 20;
const RING_GAP = 4;

export class Cursors {
  readonly canvas = Object.assign(document.createElement('canvas'), { ariaHidden: 'true' });
  readonly #board: Board;
  /** Where each cursor was last drawn, by client. */
  #drawnAt = new Map<number, Pair>();
  #isPaintRequested = false;

  constructor(board: Board) {
    this.#board = board;
    let cursor: [number, number] | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const move = (to?: Pair): void => {
      cursor = to && [Math.round(to[0]), Math.round(to[1])];
      timer ??= setTimeout(
        () => ((timer = undefined), openSharedPatch.peek()?.updatePresence({ cursor })),
        SEND_MILLISECONDS,
      );
    };
    // Listens on the window in the capture phase, so that a drag cannot stop the event first.
    addEventListener(
      'pointermove',
      (event) => move(event.target === board.canvas ? board.placeOf(event) : undefined),
      true,
    );
    board.canvas.addEventListener('pointerleave', () => move());
    effect(() => void (openSharedPatch.value?.others.value, this.#requestPaint()));
  }

  paint(): void {
    const { canvas } = this;
    const board = this.#board;
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    const { width, height } = board.canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `600 11px ${FONT}`;
    const { scale, offset } = board.transform;
    const onCanvas = ([x, y]: Pair): Pair => [(x + offset[0]) * scale, (y + offset[1]) * scale];
    const shared = openSharedPatch.peek();
    const inSameGraph = shared?.others.peek().filter(({ within }) => within === shared.within.peek()) ?? [];

    const tagged = new Set<Person>();
    for (const { id, at, size } of board.cards.peek()) {
      const selectedBy = inSameGraph.filter(({ selection }) => selection?.includes(localId(id)));
      const [x, y] = onCanvas(at);
      let tagLeft = x - RING_GAP;
      for (const [index, person] of selectedBy.entries()) {
        const gap = RING_GAP + 3 * index;
        context.beginPath();
        context.roundRect(x - gap, y - gap, size[0] * scale + 2 * gap, size[1] * scale + 2 * gap, 8 * scale + gap);
        Object.assign(context, { strokeStyle: colourOf(person), lineWidth: 1.5 }).stroke();
        // A cursor that is in view already says whose colour that is.
        if (person.cursor || tagged.has(person)) continue;
        tagged.add(person);
        tagLeft += paintTag(context, person, tagLeft, y - RING_GAP - 3 * selectedBy.length - TAG_HEIGHT) + 3;
      }
    }

    const drawnAt = new Map<number, Pair>();
    for (const person of inSameGraph) {
      if (!person.cursor) continue;
      const [toX, toY] = person.cursor;
      const [fromX, fromY] = this.#drawnAt.get(person.client) ?? person.cursor;
      const arrived = Math.hypot(toX - fromX, toY - fromY) * scale < 1;
      const at: Pair = arrived ? [toX, toY] : [fromX + (toX - fromX) * GLIDE, fromY + (toY - fromY) * GLIDE];
      if (!arrived) this.#requestPaint();
      drawnAt.set(person.client, at);
      paintCursor(context, person, onCanvas(at));
    }
    this.#drawnAt = drawnAt;
  }

  #requestPaint(): void {
    if (this.#isPaintRequested) return;
    this.#isPaintRequested = true;
    requestAnimationFrame(() => {
      this.#isPaintRequested = false;
      this.paint();
    });
  }
}

function paintCursor(context: CanvasRenderingContext2D, person: Person, [x, y]: Pair): void {
  const arrow = new Path2D(ARROW);
  context.save();
  context.translate(x, y);
  Object.assign(context, { strokeStyle: COLOURS.ground, lineWidth: 3, lineJoin: 'round' }).stroke(arrow);
  context.fillStyle = colourOf(person);
  // oxlint-disable-next-line no-array-fill-with-reference-type -- This is a canvas.
  context.fill(arrow);
  paintTag(context, person, 11, 12);
  context.restore();
}

/** Paints a person's name tag, and returns its width. */
function paintTag(context: CanvasRenderingContext2D, person: Person, left: number, top: number): number {
  const letters = Array.from(nameOf(person));
  const name = letters.length > TAG_LETTERS ? `${letters.slice(0, TAG_LETTERS - 1).join('')}…` : letters.join('');
  const width = context.measureText(name).width + 12;
  context.beginPath();
  context.roundRect(left, top, width, TAG_HEIGHT, 5);
  Object.assign(context, { fillStyle: colourOf(person) }).fill();
  Object.assign(context, { fillStyle: COLOURS.ground, textBaseline: 'middle' }).fillText(
    name,
    left + 6,
    top + TAG_HEIGHT / 2 + 0.5,
  );
  return width;
}
