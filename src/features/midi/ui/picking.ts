// Picking in Learn mode: a press on anything with a `data-target` picks it instead of operating it.
import type { Mapping } from '../sections';

const PRESSES = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'dblclick'] as const;

function pickable({ target }: Event): HTMLElement | null {
  return target instanceof Element ? target.closest('[data-target]') : null;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Intercepts presses and keys on targets, and calls `leave` on Escape. Returns a function that stops this. */
export function startPicking(pick: (target: string) => void, leave: () => void): () => void {
  const listeners = new AbortController();
  const options = { capture: true, signal: listeners.signal };
  const onPress = (event: Event): void => {
    const target = pickable(event)?.dataset.target;
    if (target === undefined) return;
    swallow(event);
    // A screen reader sends the click alone.
    if (event.type === 'pointerdown' || event.type === 'click') pick(target);
  };
  const key = (event: KeyboardEvent): void => {
    const target = pickable(event)?.dataset.target;
    if (event.key === 'Escape') {
      if (document.querySelector('dialog[open]')) return;
      swallow(event);
      return leave();
    }
    if (target === undefined || /^(Tab|F\d+)$/.test(event.key) || event.ctrlKey || event.metaKey) return;
    swallow(event);
    if (event.key === 'Enter' || event.key === ' ') pick(target);
  };
  for (const type of PRESSES) addEventListener(type, onPress, options);
  addEventListener('keydown', key, options);
  document.body.classList.add('learning');
  return () => {
    listeners.abort();
    document.body.classList.remove('learning');
    for (const element of document.querySelectorAll('[data-learn]')) element.removeAttribute('data-learn');
  };
}

/** Shows which target is picked, and which have a control already. */
export function markTargets(picked: string | undefined, mappings: readonly Mapping[]): void {
  const mapped = new Set(mappings.map(({ target }) => target));
  for (const { dataset } of document.querySelectorAll<HTMLElement>('[data-target]')) {
    const state = dataset.target === picked ? 'picked' : mapped.has(dataset.target ?? '') ? 'mapped' : 'free';
    if (dataset.learn !== state) dataset.learn = state;
  }
}

/** Shows on each target which way its control has to move to pick the value up. */
export function markPickups(directions: ReadonlyMap<string, number>): void {
  const selector = directions.size > 0 ? '[data-target]' : '[data-waits]';
  for (const { dataset } of document.querySelectorAll<HTMLElement>(selector)) {
    const direction = directions.get(dataset.target ?? '');
    if (direction) dataset.waits = direction > 0 ? 'up' : 'down';
    else delete dataset.waits;
  }
}
