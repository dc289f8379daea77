// The remixes on the shelf, drawn from each parent on the left to its children on the right.
import type { VNode } from 'preact';
import { familiesOf, type Relative } from '../family';
import { ShelfTile, type ShelfTileEntry, type TileHandlers } from './shelf-tile';

const TILE = { width: 176, height: 130 };
const STEP = { across: 240, down: 144 };
/** The distance from the top of a tile to the middle of its picture. */
const PICTURE_MIDDLE = TILE.width / 4;

export function FamilyTree({ entries, ...handlers }: TileHandlers & { entries: readonly ShelfTileEntry[] }): VNode {
  const families = familiesOf(entries).filter(({ length }) => length > 1);
  if (families.length === 0)
    return (
      <p class="nothing">No remixes yet. Remix a patch from the shelf, change it, and put yours on the shelf too.</p>
    );
  return (
    <div class="families">
      {families.map((family) => {
        const width = Math.max(...family.map(({ column }) => column)) * STEP.across + TILE.width;
        const height = Math.max(...family.map(({ row }) => row)) * STEP.down + TILE.height;
        return (
          <div key={family[0]?.entry.id} class="family" style={{ width: `${width}px`, height: `${height}px` }}>
            <svg width={width} height={height} aria-hidden="true">
              <path d={family.map(branchTo).join('')} />
              {family.slice(1).map(({ entry, column, row }) => (
                <circle key={entry.id} cx={column * STEP.across - 7} cy={row * STEP.down + PICTURE_MIDDLE} r={3} />
              ))}
            </svg>
            <ol>
              {family.map(({ entry, column, row }) => (
                <ShelfTile
                  key={entry.id}
                  entry={entry}
                  style={{ left: `${column * STEP.across}px`, top: `${row * STEP.down}px`, width: `${TILE.width}px` }}
                  {...handlers}
                />
              ))}
            </ol>
          </div>
        );
      })}
    </div>
  );
}

function branchTo({ parent, column, row }: Relative<ShelfTileEntry>): string {
  if (!parent) return '';
  const left = parent.column * STEP.across + TILE.width + 4;
  const right = column * STEP.across - 7;
  const top = parent.row * STEP.down + PICTURE_MIDDLE;
  const bottom = row * STEP.down + PICTURE_MIDDLE;
  const bend = 14;
  const trunk = (left + right) / 2;
  const drop = `H${trunk - bend}q${bend} 0 ${bend} ${bend}V${bottom - bend}q0 ${bend} ${bend} ${bend}`;
  return `M${left} ${top}${top === bottom ? '' : drop}H${right}`;
}
