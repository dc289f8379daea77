// The panels under the picture, one at a time.
import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { wrap } from '../../core/node/values';
import type { Tab } from '../feature';
import type { Session } from '../session';

export function Tabs({
  session,
  activeTab,
  tabs,
}: {
  session: Session;
  activeTab: Signal<string>;
  tabs: readonly Tab[];
}): VNode {
  const names = tabs.map(({ name }) => name);
  const shown = activeTab.value;
  const setShown = (name: string): void => void (activeTab.value = name);
  const selected = session.selection.value.length === 1 ? session.selection.value[0] : undefined;
  const tab = tabs.find(({ name }) => name === shown);
  useEffect(() => void (selected && !tab?.usesSelection && setShown(names[0] ?? '')), [selected]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = wrap(names.indexOf(shown) + ({ ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0), names.length);
    setShown(names[next] ?? shown);
    if (names[next] !== shown) ((event.currentTarget as Element).children[next] as HTMLElement).focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {names.map((name) => (
          <button
            key={name}
            class="quiet"
            role="tab"
            aria-selected={name === shown}
            tabIndex={name === shown ? 0 : -1}
            onClick={() => setShown(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <section key={shown} class="inspector" aria-label={shown}>
        {tab && <tab.Panel />}
      </section>
    </>
  );
}
