// One output of the selected node, large, with the value under the pointer.
import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { nameOf } from '../../core/node/names';
import { hasPicturePreview } from '../../core/node/values';
import { nodeOf, type Pair } from '../../core/patch/schema';
import { DEFAULT_STAGE } from '../../core/patch/sections';
import { shownPortNames } from '../cards';
import type { Monitor } from '../monitor';
import { definitionOf, kindAt, sourceOf } from '../moves/wires';
import { IconButton } from '../panels/parts';
import type { Session } from '../session';
import { formatValue, labelOf } from '../words';
import type { Thumbnail } from './thumbnail';
import type { Thumbnails } from './thumbnails';
import type { Viewing } from './viewing';

interface Props {
  session: Session;
  viewing: Viewing;
  thumbnails: Thumbnails;
  monitor: Monitor;
}

export function LargeView({ session, viewing, thumbnails, monitor }: Props): VNode {
  const { catalog } = session;
  const canvas = useRef<HTMLCanvasElement>(null);
  const lastId = useRef('');
  const chosen = useSignal('');
  const pointer = useSignal<Pair | undefined>(undefined);
  const patch = session.patch.value;
  const id = (lastId.current = session.selection.value.at(-1) ?? lastId.current);
  const node = nodeOf(patch, id);
  const definition = definitionOf(patch, catalog, id);
  const { outputs = {}, inputs = {} } = definition ?? {};
  const names = node
    ? shownPortNames(node, outputs).filter((name) => outputs[name]?.kind !== 'rule' && outputs[name]?.kind !== 'any')
    : [];
  const name = names.includes(chosen.value) ? chosen.value : names[0];
  // A node without outputs, such as the screen, shows what is wired to its first input.
  const end = name
    ? { side: 'output' as const, node: id, name }
    : sourceOf(patch, { node: id, name: Object.keys(inputs)[0] ?? '' });
  const wire = `${end?.node}.${end?.name}`;
  const kind = end && kindAt(patch, catalog, end);
  const [width, height] = patch.stage ?? DEFAULT_STAGE;

  useLayoutEffect(() => {
    thumbnails.enlarge(kind && { wire, kind });
    let paintedUpdates = -1;
    const stop = monitor.afterFrame(() => {
      const element = canvas.current;
      const { large } = thumbnails;
      const context = element?.getContext('2d');
      if (!element || !context || !large || large.updates === paintedUpdates) return;
      paintedUpdates = large.updates;
      const size = [element.clientWidth, element.clientHeight] as const;
      element.width = size[0] * devicePixelRatio;
      element.height = size[1] * devicePixelRatio;
      context.scale(devicePixelRatio, devicePixelRatio);
      large.paint(context, [0, 0, ...size]);
    });
    return () => {
      stop();
      thumbnails.enlarge(undefined);
    };
  }, [wire, kind, width, height, session.opened.value]);

  const trackPointer = ({ offsetX, offsetY }: PointerEvent): void => {
    const { clientWidth = 1, clientHeight = 1 } = canvas.current ?? {};
    pointer.value = [offsetX / clientWidth, offsetY / clientHeight];
  };
  const reading = monitor.now.value >= 0 && pointer.value && readingAt(thumbnails.large, pointer.value, width / height);
  return (
    <section class="large" aria-label="Large view">
      <header>
        <h2 class="grow">{node ? nameOf(node) : 'Select a node'}</h2>
        {names.length > 1 && (
          <select aria-label="Output" value={name} onChange={(event) => (chosen.value = event.currentTarget.value)}>
            {names.map((each) => (
              <option key={each} value={each}>
                {labelOf(each, outputs[each])}
              </option>
            ))}
          </select>
        )}
        <IconButton icon={X} command={{ label: 'Close the large view', run: () => viewing.toggleLarge() }} />
      </header>
      {kind && (
        <canvas
          key={wire}
          ref={canvas}
          role="img"
          aria-label="What it gives"
          style={{ '--aspect': hasPicturePreview(kind) ? width / height : 2.5 }}
          onPointerMove={trackPointer}
          onPointerDown={trackPointer}
          onPointerLeave={() => (pointer.value = undefined)}
        />
      )}
      <small role="status">
        {kind ? reading || 'Point at it to read a value.' : node && 'It has nothing to show.'}
      </small>
    </section>
  );
}

function readingAt(thumbnail: Thumbnail | undefined, [across, down]: Pair, aspect: number): string {
  if (!thumbnail) return '';
  if (!hasPicturePreview(thumbnail.kind)) return formatValue(thumbnail.valueAt(across));
  const [columns, rows] = thumbnail.size;
  const column = Math.min(columns - 1, Math.floor(across * columns));
  const row = Math.max(0, Math.ceil((1 - down) * rows) - 1);
  const place = [((2 * column + 1) / columns - 1) * aspect, (2 * row + 1) / rows - 1];
  const start = 4 * (row * columns + column);
  const scale = thumbnail.data instanceof Uint8Array ? 255 : 1;
  const colour = [...(thumbnail.data?.subarray(start, start + 4) ?? [])].map((part) => part / scale);
  return [...place, ...colour].map((part, index) => `${'xyrgba'[index]} ${part.toFixed(3)}`).join(' ');
}
