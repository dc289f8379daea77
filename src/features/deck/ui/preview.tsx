// Preview: a slot or a node, running for the editor alone.
import { useComputed } from '@preact/signals';
import { Eye, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useLayoutEffect } from 'preact/hooks';
import { Memo } from '../../../core/node/memo';
import { nameOf } from '../../../core/node/names';
import { nodeOf, splitWire } from '../../../core/patch/schema';
import { NoticeRow } from '../../../editor/inspector/node-panel';
import { IconButton } from '../../../editor/panels/parts';
import { previewNode } from './node-preview';
import { paint } from './running-deck';
import type { DeckView } from './view';

export function Preview({ view }: { view: DeckView }): VNode {
  const { session, monitor, feature } = view.parts;
  const canvas = useRef<HTMLCanvasElement>(null);
  const subject = view.previewed.value;
  const isWire = subject.includes('.');
  const node = nodeOf(session.patch.value, splitWire(subject).node);
  const exists = node !== undefined;
  // A node inside a held patch can be shown only once that patch is loaded.
  const scope = useComputed(
    () => monitor.now.value >= 0 && session.show.scheduler.locate(view.previewed.value).scope,
  ).value;
  const fault = monitor.notices.value.get(splitWire(subject).node)?.find(({ severity }) => severity === 'error');

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return undefined;
    const running = isWire ? previewNode(session.show.scheduler, subject) : undefined;
    const painted = new Memo();
    if (feature.runner) feature.runner.pictures.preview = undefined;
    const stop = monitor.afterFrame(() => {
      const { thumbnail } = running ?? {};
      const picture = feature.runner?.pictures.preview;
      if (!painted.differs([thumbnail ? thumbnail.updates : picture])) return;
      if (!thumbnail) return paint(element, picture);
      const [width, height] = thumbnail.size;
      Object.assign(element, { width, height });
      thumbnail.paint(element.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D, [
        0,
        0,
        width,
        height,
      ]);
    });
    return () => {
      stop();
      running?.stop();
    };
  }, [subject, exists, isWire && scope]);

  return (
    <aside class="preview" aria-label="Preview">
      <header>
        <h3 class="grow">{node ? `Preview: ${nameOf(node)}` : 'Preview'}</h3>
        <IconButton
          icon={Eye}
          disabled={!view.previewable}
          command={{ label: 'Preview the selected node', keys: ['shift+f3'], run: () => view.previewSelected() }}
        />
        {node && (
          <IconButton icon={X} command={{ label: 'Stop the preview', run: () => (view.previewed.value = '') }} />
        )}
      </header>
      {node ? (
        <canvas ref={canvas} role="img" aria-label="What Preview shows" />
      ) : (
        <small>
          Click a slot’s name, or select a node and press the eye. It runs here, and the audience sees none of it.
        </small>
      )}
      {fault && <NoticeRow {...fault} />}
    </aside>
  );
}
