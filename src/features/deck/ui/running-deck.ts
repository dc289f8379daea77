// Lets a panel follow a running deck: renders it again when a slot's state changes, and paints its thumbnails.
import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { Memo } from '../../../core/node/memo';
import type { Deck } from '../browser/deck';
import type { DeckView } from './view';

/** Each canvas within `root` names its slot's cell in `data-cell`, as the column and the layer. */
export function useRunningDeck(view: DeckView, id: string, root: { current: HTMLElement | null }): Deck | undefined {
  const { feature, monitor } = view.parts;
  const find = (): Deck | undefined =>
    feature.runner?.holders.find((holder): holder is Deck => holder.id === id && 'grid' in holder);
  const revision = useSignal(0);
  useLayoutEffect(() => {
    const states = new Memo();
    const painted = new WeakMap<Element, ImageData | undefined>();
    const canvases = root.current?.getElementsByTagName('canvas') ?? [];
    const thumbnails = new Memo();
    const stop = monitor.afterFrame(() => {
      const deck = find();
      if (!deck || !feature.runner) return;
      feature.runner.pictures.watchedUntil = deck.watchedUntil = performance.now() + 1000;
      const slots = [...deck.slots];
      const launches = deck.layers.flatMap(({ current, waiting }) => [current, waiting]);
      if (states.differs([deck.grid, ...launches, ...slots.map(({ fault }) => fault)])) revision.value++;
      if (!thumbnails.differs([revision.peek(), canvases.length, ...slots.map(({ thumbnail }) => thumbnail)])) return;
      for (const canvas of Array.from(canvases)) {
        const [column = 0, layer = 0] = (canvas.dataset.cell ?? '').split(' ').map(Number);
        const { thumbnail } = deck.slotAt({ column, layer }) ?? {};
        if (thumbnail !== painted.get(canvas)) paint(canvas, thumbnail);
        painted.set(canvas, thumbnail);
      }
    });
    return stop;
  }, [id]);
  return revision.value >= 0 ? find() : undefined;
}

export function paint(canvas: HTMLCanvasElement, picture: ImageData | undefined): void {
  const { width = 1, height = 1 } = picture ?? {};
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  if (picture) canvas.getContext('2d', { willReadFrequently: true })?.putImageData(picture, 0, 0);
}
