// A searchable list, of nodes or of commands.
import { Search } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { wrap } from '../../core/node/values';
import { NodePicture } from '../help/node-picture';
import { overlay, type Choice, type Overlay } from '../overlays';
import { search } from '../search';
import { Popover } from './parts';

export function Palette({ at, label, prompt, choices }: Extract<Overlay, { kind: 'palette' }>): VNode {
  const [query, setQuery] = useState('');
  const [index, setIndex] = useState(0);
  const found = useMemo(() => search(choices.value, query), [choices.value, query]);
  const current = found[index];
  useLayoutEffect(
    () => document.getElementById(`choice-${index}`)?.scrollIntoView({ block: 'nearest' }),
    [index, found],
  );

  const choose = (choice: Choice): void => {
    overlay.value = undefined;
    choice.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // Enter may arrive before the results for the last letter typed have been rendered.
    const typed = (event.currentTarget as HTMLInputElement).value;
    const chosen = typed === query ? current : search(choices.value, typed)[0];
    if (direction && found.length > 0) setIndex(wrap(index + direction, found.length));
    else if (event.key === 'Enter' && chosen) choose(chosen);
    else return;
    event.preventDefault();
  };
  const heading = (choice: Choice | undefined): string | undefined => (query.trim() ? undefined : choice?.group);

  return (
    <Popover at={at} label={label}>
      <div class={choices.value.some(({ nodeType }) => nodeType) ? 'palette pictured' : 'palette'}>
        <label class="search">
          <Search size={15} />
          <input
            autofocus
            role="combobox"
            aria-label={label}
            aria-expanded="true"
            aria-controls="choices"
            aria-activedescendant={current && `choice-${index}`}
            placeholder={prompt}
            spellcheck={false}
            onInput={(event) => {
              setQuery(event.currentTarget.value);
              setIndex(0);
            }}
            onKeyDown={onKeyDown}
          />
        </label>
        <div id="choices" role="listbox" aria-label="Found" tabIndex={-1}>
          {found.map((choice, position) => (
            <Fragment key={position}>
              {heading(choice) !== heading(found[position - 1]) && <h3 aria-hidden="true">{heading(choice)}</h3>}
              <div
                id={`choice-${position}`}
                role="option"
                class="row"
                aria-selected={position === index}
                onPointerMove={() => setIndex(position)}
                onClick={() => choose(choice)}
              >
                <span class="grow">{choice.title}</span>
                <small>{choice.hint ?? (query.trim() && choice.group.toLowerCase())}</small>
              </div>
            </Fragment>
          ))}
        </div>
        {(!current || current.doc) && (
          <footer>
            {current?.nodeType && <NodePicture type={current.nodeType} />}
            <p>{current?.doc ?? 'Nothing matches.'}</p>
          </footer>
        )}
      </div>
    </Popover>
  );
}
