// A deck's grid: its layers in rows, the highest first, under a row of buttons that launch the columns.
import { useSignal } from '@preact/signals';
import { Cable, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { nameOf } from '../../../core/node/names';
import { clamp } from '../../../core/node/values';
import { nodeOf, scopeOf, splitWire, type Patch } from '../../../core/patch/schema';
import { ARROW_STEPS } from '../../../editor/arrow-keys';
import { DRAGGED_PATCH } from '../../../editor/file-io';
import { positionBelow } from '../../../editor/overlays';
import { SeverityIcon } from '../../../editor/panels/parts';
import { LAYER_NUMBERS } from '../deck-ports';
import { DECK_LIMITS, PATCH_NODE } from '../devices';
import { gridOf } from '../edits';
import { launchTarget, type PlacedSlot, type Cell } from '../grid';
import { GalleryPicture } from './gallery-picture';
import { LayerHead } from './layer-head';
import { useRunningDeck } from './running-deck';
import { SlotActions } from './slot-actions';
import type { DeckView } from './view';

interface Props {
  view: DeckView;
  deck: string;
  /** For the controls view, where slots are only launched. */
  isCompact?: boolean;
}

const FEWEST_COLUMNS = 8;
/** The type of a drag's data that is a slot of this grid. */
const DRAGGED_SLOT = 'application/x-fieldwork-slot';

export function SlotGrid({ view, deck, isCompact = false }: Props): VNode {
  const { session } = view.parts;
  const root = useRef<HTMLDivElement>(null);
  const running = useRunningDeck(view, deck, root);
  const actions = useMemo(() => new SlotActions(view, deck), [deck]);
  const patch = session.patch.value;
  const grid = gridOf(patch, deck);
  const layerCount = Number(session.show.live.value(`${deck}.layers`));
  const layers = LAYER_NUMBERS.slice(0, layerCount).toReversed();
  const width = isCompact ? grid.columns : clamp(grid.columns + 1, FEWEST_COLUMNS, DECK_LIMITS.columns);
  const columns = Array.from({ length: width }, (_, index) => index + 1);
  /** The one cell that Tab stops at. The row of columns counts as a layer above the highest. */
  const focused = useSignal<Cell>({ column: 1, layer: 1 });
  const stop = { column: Math.min(focused.value.column, width), layer: Math.min(focused.value.layer, layerCount + 1) };
  const focusProps = (cell: Cell): object => ({
    tabIndex: cell.column === stop.column && cell.layer === stop.layer ? 0 : -1,
    'data-at': `${cell.column} ${cell.layer}`,
    onFocus: () => (focused.value = cell),
  });

  const onKeyDown = (event: KeyboardEvent, cell: Cell, slot?: PlacedSlot): void => {
    const [across, up] = ARROW_STEPS[event.key] ?? [];
    const next = {
      column: clamp(cell.column + (across ?? 0), 1, width),
      layer: clamp(cell.layer + (up ?? 0), 1, layerCount + 1),
    };
    const canChange = slot && !isCompact;
    if (across !== undefined) {
      if (event.shiftKey && canChange && next.layer <= layerCount) actions.move(cell, next);
      root.current?.querySelector<HTMLElement>(`[data-at="${next.column} ${next.layer}"]`)?.focus();
    } else if (canChange && event.key === 'Enter' && event.shiftKey) actions.select(slot);
    else if (canChange && /^(Delete|Backspace)$/.test(event.key)) actions.remove(cell);
    else return;
    event.preventDefault();
  };

  const cellOf = (cell: Cell): VNode => {
    const { column, layer } = cell;
    const slot = grid.at(cell);
    const { fault } = running?.slotAt(cell) ?? {};
    const state = slot && fault ? 'at fault' : (running?.launchState(column, layer) ?? 'empty');
    const name = slot && nameOfSlot(patch, deck, slot);
    const openMenu = (event: Event): void => {
      event.preventDefault();
      if (!isCompact) actions.openMenu(positionBelow(event), cell, slot);
    };
    const fills = !slot && !isCompact && !session.locked.value;
    const isDroppable = ({ dataTransfer }: DragEvent): boolean =>
      !isCompact && [DRAGGED_SLOT, DRAGGED_PATCH, 'Files'].some((type) => dataTransfer?.types.includes(type));
    const markDrop = (event: DragEvent, isOver: boolean): void => {
      if (!isDroppable(event)) return;
      event.preventDefault();
      (event.currentTarget as Element).toggleAttribute('data-drop', isOver);
    };
    const onDrop = (event: DragEvent): void => {
      markDrop(event, false);
      if (!event.defaultPrevented || !event.dataTransfer) return;
      const [fromColumn, fromLayer] = event.dataTransfer.getData(DRAGGED_SLOT).split(' ').map(Number);
      if (fromColumn && fromLayer) actions.move({ column: fromColumn, layer: fromLayer }, cell);
      else actions.drop(cell, event.dataTransfer);
    };
    return (
      <div
        key={column}
        role="gridcell"
        class="slot"
        data-state={slot ? state : 'empty'}
        aria-selected={slot && !isCompact ? view.selected.value === `${deck}/${slot.name}` : undefined}
        onContextMenu={openMenu}
        onDragOver={(event) => markDrop(event, true)}
        onDragLeave={(event) => markDrop(event, false)}
        onDrop={onDrop}
      >
        <button
          class="launch"
          {...focusProps(cell)}
          {...(fills ? { onClick: openMenu } : onPress(() => actions.launch(column, layer)))}
          data-target={launchTarget(deck, column, layer)}
          aria-label={`Layer ${layer}, slot ${column}: ${name ? `${name}, ${state}` : 'empty'}`}
          title={fault}
          onKeyDown={(event) => onKeyDown(event, cell, slot)}
        >
          {slot && !slot.node && <Cable class="placeholder" size={18} />}
          {slot ? (
            <canvas key={slot.name} data-cell={`${column} ${layer}`} width={1} height={1} />
          ) : (
            fills && <Plus size={14} />
          )}
          {slot?.node?.nodes && !fault && state !== 'playing' && (
            <GalleryPicture session={session} nodes={slot.node.nodes} />
          )}
          {slot && fault && <SeverityIcon severity="error" />}
          {slot && isCompact && <span class="name grow">{name}</span>}
        </button>
        {slot && !isCompact && (
          <span
            class="name grow"
            title={`${name}\nClick to preview it${slot.node?.type === PATCH_NODE ? ', and double-click to edit it' : ''}.`}
            draggable
            onDragStart={({ dataTransfer }) => dataTransfer?.setData(DRAGGED_SLOT, `${column} ${layer}`)}
            onClick={() => actions.select(slot)}
            onDblClick={() => actions.edit(slot)}
          >
            {name}
          </span>
        )}
      </div>
    );
  };

  return (
    <div ref={root} class="slots" role="grid" aria-label="Slots" data-takes-patches={!isCompact || undefined}>
      <div role="row" class="columns">
        <div class="layer" role="columnheader">
          <button class="quiet" data-target={launchTarget(deck, 0)} onClick={() => actions.launch(0)}>
            Clear all
          </button>
        </div>
        {columns.map((column) => (
          <div key={column} role="columnheader" data-state={running?.launchState(column)}>
            <button
              class="quiet"
              {...focusProps({ column, layer: layerCount + 1 })}
              {...onPress(() => actions.launch(column))}
              aria-label={`Launch column ${column}`}
              data-target={launchTarget(deck, column)}
              onKeyDown={(event) => onKeyDown(event, { column, layer: layerCount + 1 })}
            >
              {column}
            </button>
          </div>
        ))}
      </div>
      {layers.map((layer) => (
        <div role="row" key={layer}>
          <LayerHead {...{ view, deck, layer, isCompact }} clear={() => actions.launch(0, layer)} />
          {columns.map((column) => cellOf({ column, layer }))}
        </div>
      ))}
    </div>
  );
}

export function nameOfSlot(patch: Patch, deck: string, { name, node }: PlacedSlot): string {
  const wire = nodeOf(patch, deck)?.inputs?.[name] ?? '';
  return nameOf(node ?? nodeOf(patch, scopeOf(deck) + splitWire(wire).node) ?? { type: name });
}

/** A mouse launches as it goes down, which is when a performer means it. A finger may only be scrolling. */
function onPress(run: () => void): object {
  return {
    onPointerDown: (event: PointerEvent) => {
      const isMouse = event.pointerType === 'mouse';
      (event.currentTarget as Element).toggleAttribute('data-by-mouse', isMouse);
      if (isMouse && event.button === 0 && !event.ctrlKey) run();
    },
    onClick: ({ detail, currentTarget }: MouseEvent) => {
      if (detail === 0 || !(currentTarget as Element).hasAttribute('data-by-mouse')) run();
    },
  };
}
