// A still of a node's example. It is made beforehand, so that looking through the palette compiles nothing during a show.
import type { VNode } from 'preact';
import { TILE, TILES_PER_ROW } from './picture-sheet';
import types from './pictures/nodes.json';
import sheet from './pictures/nodes.webp';

export function NodePicture({ type }: { type: string }): VNode | null {
  const index = types.indexOf(type);
  if (index < 0) return null;
  const column = index % TILES_PER_ROW;
  const row = Math.floor(index / TILES_PER_ROW);
  const style = { objectPosition: `${-column * TILE.width}px ${-row * TILE.height}px` };
  return <img class="node-picture" src={sheet} alt="" width={TILE.width} height={TILE.height} style={style} />;
}
