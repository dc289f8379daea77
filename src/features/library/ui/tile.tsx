// One patch in the gallery: its picture, its name and its menu.
import { Ellipsis, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LONGEST_TEXT } from '../../../core/node/params';
import { splitWire, type Pair, type Patch } from '../../../core/patch/schema';
import type { Library } from '../../../core/storage/library';
import { CARD } from '../../../editor/cards';
import { DRAGGED_PATCH } from '../../../editor/file-io';
import { positionBelow, showMenu, closeSheet, type MenuItem } from '../../../editor/overlays';
import type { GalleryEntry } from './entries';
import { exampleThumbnail } from './pictures';

interface Props {
  entry: GalleryEntry;
  library: Library;
  /** Changes whenever the thumbnail may have changed. */
  revision: number;
  current: boolean;
  open(): void;
  /** `rename` puts a box in place of the title. */
  menu?(rename: () => void): MenuItem[];
  rename(title: string): void;
}

const MOST_SKETCHED = 80;

export function Tile({ entry, library, revision, current, open, menu, rename }: Props): VNode {
  const { id, title, caption, patch, record } = entry;
  const [renaming, setRenaming] = useState(false);
  const [thumbnail, setThumbnail] = useState<Blob>();
  const [url, setUrl] = useState(record ? undefined : exampleThumbnail(id));
  useEffect(() => void (record && library.thumbnail(id).then(setThumbnail)), [id, revision]);
  useEffect(() => {
    const objectUrl = thumbnail && URL.createObjectURL(thumbnail);
    if (objectUrl) setUrl(objectUrl);
    return () => objectUrl && URL.revokeObjectURL(objectUrl);
  }, [thumbnail]);
  const isDraggable = patch && !renaming && document.querySelector('[data-takes-patches]') !== null;
  const startDrag = ({ dataTransfer }: DragEvent): void => {
    if (!isDraggable) return;
    dataTransfer?.setData(DRAGGED_PATCH, JSON.stringify({ ...patch, parent: undefined }));
    // The sheet covers whatever the patch is to be dropped on. Closing it at once would cancel the drag.
    setTimeout(closeSheet, 50);
  };
  const finishRenaming = (text: string): void => {
    setRenaming(false);
    if (text !== (patch?.title ?? '')) rename(text);
  };
  return (
    <li class="tile" draggable={isDraggable} onDragStart={startDrag}>
      <button class="open" aria-current={current} title={`${title}\n${patch ? caption : entry.doc}`} onClick={open}>
        <span class="still">
          {!patch ? (
            <TriangleAlert size={22} />
          ) : url ? (
            <img src={url} alt="" draggable={false} onError={() => setUrl(undefined)} />
          ) : (
            <Sketch patch={patch} />
          )}
        </span>
        <strong>{title}</strong>
        <small>{caption}</small>
      </button>
      {renaming && <NameBox name={patch?.title ?? ''} done={finishRenaming} />}
      {menu && !renaming && (
        <button
          class="quiet icon"
          aria-label={`Actions for ${title}`}
          aria-haspopup="menu"
          onClick={(event) => showMenu(positionBelow(event), { items: menu(() => setRenaming(true)) })}
        >
          <Ellipsis size={16} />
        </button>
      )}
    </li>
  );
}

function NameBox({ name, done }: { name: string; done(name: string): void }): VNode {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // The menu is still closing, and will restore the focus first.
    const timer = setTimeout(() => box.current?.select());
    return () => clearTimeout(timer);
  }, []);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    if (event.key === 'Escape') event.currentTarget.value = name;
    else if (event.key !== 'Enter') return;
    event.preventDefault();
    event.currentTarget.parentElement?.querySelector('button')?.focus();
  };
  return (
    <input
      ref={box}
      aria-label="New name"
      defaultValue={name}
      maxLength={LONGEST_TEXT}
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget }) => done(currentTarget.value.trim())}
    />
  );
}

/** The shape of the graph, for a patch that has never run here. Running it to find out could hang the page. */
function Sketch({ patch }: { patch: Patch }): VNode {
  const width = CARD.width;
  const height = CARD.width / 2;
  const nodes = Object.entries(patch.nodes).slice(0, MOST_SKETCHED);
  const places = new Map(nodes.map(([id, { at }], index): [string, Pair] => [id, at ?? [1.4 * width * index, 0]]));
  const span = (axis: number, size: number): Pair => {
    const all = places.size > 0 ? [...places.values()].map((at) => at[axis] as number) : [0];
    return [Math.min(...all) - width, Math.max(...all) - Math.min(...all) + size + 2 * width];
  };
  const [left, viewWidth] = span(0, width);
  const [top, viewHeight] = span(1, height);
  const wires = nodes.flatMap(([id, { inputs = {} }]) =>
    Object.values(inputs).map((wire) => {
      const from = places.get(splitWire(wire).node);
      const to = places.get(id);
      return from && to ? `M${from[0] + width} ${from[1] + height / 2}L${to[0]} ${to[1] + height / 2}` : '';
    }),
  );
  return (
    <svg class="sketch" viewBox={`${left} ${top} ${viewWidth} ${viewHeight}`} aria-hidden="true">
      <path d={wires.join('')} />
      {[...places].map(([id, [x, y]]) => (
        <rect key={id} x={x} y={y} width={width} height={height} rx={12} />
      ))}
    </svg>
  );
}
