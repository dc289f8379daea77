// Small pieces that the panels share.
import { CircleAlert, Info, TriangleAlert, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Notice } from '../../core/node/devices';
import { clamp, type WireKind } from '../../core/node/values';
import type { Pair } from '../../core/patch/schema';
import { hintOf, type Command } from '../keys';
import { overlay } from '../overlays';
import { socketStyle } from '../theme';

const EDGE_PIXELS = 8;
const SEVERITY_ICONS: Record<Notice['severity'], LucideIcon> = {
  info: Info,
  warning: TriangleAlert,
  error: CircleAlert,
};

interface IconButtonProps {
  icon: LucideIcon;
  command: Pick<Command, 'label' | 'run'> & Partial<Command>;
  disabled?: boolean;
}

export function IconButton({ icon: Icon, command, disabled }: IconButtonProps): VNode {
  const { label, keys, run } = command;
  const title = keys ? `${label} (${hintOf(command)})` : label;
  return (
    <button class="quiet icon" aria-label={label} title={title} disabled={disabled} onClick={() => run()}>
      <Icon size={16} />
    </button>
  );
}

export function SeverityIcon({ severity }: Pick<Notice, 'severity'>): VNode {
  const Icon = SEVERITY_ICONS[severity];
  return <Icon size={15} class={`severity ${severity}`} />;
}

export function SocketMark({ kind, filled }: { kind: WireKind | undefined; filled?: boolean }): VNode {
  const { colour, path } = socketStyle(kind);
  return (
    <svg class="socket" viewBox="-7 -7 14 14" aria-hidden="true">
      <path d={path} stroke={colour} fill={filled ? colour : 'none'} />
    </svg>
  );
}

/** Shows an element that is created outside Preact and outlives the panel, such as a canvas. `name` is a CSS class. */
export function Mount({ element, name }: { element: HTMLElement; name: string }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(element), [element]);
  return <div ref={holder} class={name} />;
}

/** Returns a function that closes the dialog and restores focus. */
export function openModal(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement as HTMLElement | null;
  dialog.showModal();
  return () => {
    dialog.close();
    if (opener?.isConnected) opener.focus();
  };
}

/** A modal that opens at a point, stays inside the window, and closes on Escape or a press outside. */
export function Popover({ at, label, children }: { at: Pair; label: string; children: ComponentChildren }): VNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current as HTMLDialogElement;
    const close = openModal(dialog);
    dialog.style.left = `${Math.max(EDGE_PIXELS, clamp(at[0], 0, innerWidth - dialog.offsetWidth - EDGE_PIXELS))}px`;
    dialog.style.top = `${Math.max(EDGE_PIXELS, clamp(at[1], 0, innerHeight - dialog.offsetHeight - EDGE_PIXELS))}px`;
    return close;
  }, [at]);
  const dismiss = (): void => void (overlay.value = undefined);
  return (
    <dialog
      ref={ref}
      class="popover"
      aria-label={label}
      onCancel={dismiss}
      onPointerDown={(event) => event.target === ref.current && dismiss()}
    >
      {children}
    </dialog>
  );
}

export function Field({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <div class="field">
      <span>{name}</span>
      <div class="control">{children}</div>
    </div>
  );
}
