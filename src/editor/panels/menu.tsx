// A menu of things to do. Its words may come from a stranger's patch, so they are only ever text.
import { Check } from 'lucide-preact';
import type { VNode } from 'preact';
import { overlay, type MenuItem, type Overlay } from '../overlays';
import { Popover, SocketMark } from './parts';

export function Menu({ at, sections }: Extract<Overlay, { kind: 'menu' }>): VNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const buttons = Array.from((event.currentTarget as Element).querySelectorAll('button'));
    buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + direction) % buttons.length)?.focus();
  };
  return (
    <Popover at={at} label="Menu">
      <div class="menu" role="menu" onKeyDown={onKeyDown}>
        {sections.map(({ title, items }) => (
          <div role="group" aria-label={title}>
            {title && <h3 aria-hidden="true">{title}</h3>}
            {items.map((item) => (
              <Item {...item} />
            ))}
          </div>
        ))}
      </div>
    </Popover>
  );
}

function Item({ label, hint, socket, checked, run }: MenuItem): VNode {
  const choose = (): void => {
    overlay.value = undefined;
    run();
  };
  return (
    <button role="menuitem" class="row" onClick={choose}>
      {socket && <SocketMark kind={socket} />}
      <span class="grow">{label}</span>
      {hint && <small>{hint}</small>}
      {checked && <Check size={14} aria-label="chosen" />}
    </button>
  );
}
