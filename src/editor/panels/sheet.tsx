// A large modal with a title, over the whole editor. The picture goes on behind it.
import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { closeSheet, type Sheet as SheetProps } from '../overlays';
import { Toasts } from './messages';
import { IconButton, openModal } from './parts';

export function Sheet({ title, name, Content }: SheetProps): VNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => openModal(ref.current as HTMLDialogElement), []);
  return (
    <dialog
      ref={ref}
      class={`sheet ${name}`}
      aria-label={title}
      onCancel={closeSheet}
      onPointerDown={(event) => event.target === ref.current && closeSheet()}
    >
      <header>
        <h2 class="grow">{title}</h2>
        <IconButton icon={X} command={{ label: 'Close', run: closeSheet }} />
      </header>
      <Content />
      <div class="messages">
        <Toasts />
      </div>
    </dialog>
  );
}
