// One patch on the shelf.
import { Ellipsis, Lock, Presentation, Users, Workflow } from 'lucide-preact';
import type { CSSProperties, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../../core/node/names';
import { positionBelow, showMenu, type MenuSection } from '../../../editor/overlays';
import type { ShelfState } from '../protocol';
import type { RoomClient } from './client';
import { openSharedPatch } from './shared-patch';

export type ShelfTileEntry = ShelfState['entries'][number];

export interface TileHandlers {
  client: RoomClient;
  open(entry: ShelfTileEntry): void;
  menu(entry: ShelfTileEntry): MenuSection[];
}

/** By entry id. The cache outlasts the sheet, so that opening it again fetches nothing. */
const pictures = new Map<string, { at: number; url: string }>();

export function ShelfTile({
  entry,
  style,
  client,
  open,
  menu,
}: TileHandlers & { entry: ShelfTileEntry; style?: CSSProperties }): VNode {
  const { id, author, picturedAt, people, locked } = entry;
  const title = entry.title || 'Untitled';
  const [url, setUrl] = useState(pictures.get(id)?.url);
  const { entries = [], projected } = client.shelf.value ?? {};
  useEffect(() => {
    if (!picturedAt || pictures.get(id)?.at === picturedAt) return;
    const show = (picture: Blob): void => {
      URL.revokeObjectURL(pictures.get(id)?.url ?? '');
      pictures.set(id, { at: picturedAt, url: URL.createObjectURL(new Blob([picture], { type: 'image/jpeg' })) });
      setUrl(pictures.get(id)?.url);
    };
    // If the picture cannot be fetched, the tile keeps its icon.
    client.ask('picture', id).then(show, () => {});
  }, [id, picturedAt]);
  const remixes = entries.filter(({ parent }) => parent === id).length;
  const caption = [author || 'Anonymous', remixes > 0 && counted(remixes, 'remix', 'remixes')]
    .filter(Boolean)
    .join(' · ');
  return (
    <li class="tile" style={style}>
      <button
        class="open"
        aria-current={openSharedPatch.value?.id === id}
        title={`${title}\n${caption}`}
        onClick={() => open(entry)}
      >
        <span class="still">{url ? <img src={url} alt="" /> : <Workflow size={22} />}</span>
        <strong>{title}</strong>
        <small>{caption}</small>
      </button>
      <div class="badges">
        {projected === id && (
          <span class="projected">
            <Presentation size={12} /> Projector
          </span>
        )}
        {locked && (
          <span role="img" aria-label="Locked">
            <Lock size={12} />
          </span>
        )}
        {people > 0 && (
          <span role="img" aria-label={`${people} on it`}>
            <Users size={12} /> {people}
          </span>
        )}
      </div>
      <button
        class="quiet icon"
        aria-label={`Actions for ${title}`}
        aria-haspopup="menu"
        onClick={(event) => showMenu(positionBelow(event), ...menu(entry))}
      >
        <Ellipsis size={16} />
      </button>
    </li>
  );
}
