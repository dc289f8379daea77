// Maps a controller's grid of pads to a deck, from two of its corners.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { counted } from '../../../core/node/names';
import type { Patch } from '../../../core/patch/schema';
import { say } from '../../../editor/overlays';
import { keyOf, type Mapping } from '../../midi/sections';
import { addMapping, learn, removeMapping } from '../../midi/ui';
import { parseLaunchTarget, launchTarget } from '../grid';
import { padGridOf, type PadGrid } from '../pad-grid';
import type { DeckView } from './view';

/** The top row plays the highest layer, and a row beyond the lowest launches the columns. Returns what was mapped, in words. */
function mapGrid(patch: Patch, deck: string, corner: Mapping, grid: PadGrid, layers: number): string {
  const rows = Math.min(grid.rows, layers + 1);
  const mappings = Array.from({ length: rows * grid.columns }, (_, index): Mapping => {
    const row = Math.floor(index / grid.columns);
    const column = index % grid.columns;
    const layer = Math.min(grid.rows, layers) - row;
    return { ...corner, ...grid.padAt(row, column), target: launchTarget(deck, column + 1, layer || undefined) };
  });
  const taken = new Set(mappings.map(keyOf));
  for (const [id, old] of Object.entries(patch.mappings ?? {})) {
    const isOfThisGrid = old.device === corner.device && parseLaunchTarget(old.target)?.deck === deck;
    if (isOfThisGrid || taken.has(keyOf(old))) removeMapping(patch, id);
  }
  for (const mapping of mappings) addMapping(patch, mapping);
  const played = `${counted(Math.min(rows, layers), 'row')} of ${grid.columns} pads now launch slots`;
  return rows > layers ? `${played}, and the row below them launches columns.` : `${played}.`;
}

export function PadLearning({ view, deck }: { view: DeckView; deck: string }): VNode {
  const { session, midi } = view.parts;
  const corner = useSignal<'top left' | 'bottom right' | undefined>(undefined);
  useLayoutEffect(() => () => void (corner.peek() && midi.router.stopLearning()), []);
  const target = launchTarget(deck, 1, 1);
  const finish = (first: Mapping, last: Mapping): void => {
    corner.value = undefined;
    const layers = Number(session.show.live.value(`${deck}.layers`));
    const isAlike = first.device === last.device && first.kind === last.kind && first.number !== undefined;
    const grid = isAlike ? padGridOf(first, last, layers) : undefined;
    if (!grid)
      return say(
        'warning',
        'Those two are not the corners of a grid that Fieldwork knows. Map its pads one by one, with Learn.',
      );
    session.edit((patch) => say('info', mapGrid(patch, deck, first, grid, layers)));
  };
  const toggle = (): void => {
    midi.router.stopLearning();
    corner.value = corner.value ? undefined : 'top left';
    if (!corner.value) return;
    midi.enable();
    learn(midi.router, target, (first) => {
      corner.value = 'bottom right';
      learn(midi.router, target, (last) => finish(first, last));
    });
  };
  return (
    <button
      class="quiet"
      aria-pressed={corner.value !== undefined}
      aria-live="polite"
      disabled={session.locked.value}
      title="Map a controller’s grid of pads, by two of its corners"
      onClick={toggle}
    >
      {corner.value ? `Press the ${corner.value} pad…` : 'Learn pads'}
    </button>
  );
}
