// Fires cues from the keys that are assigned to them.
import { effect } from '@preact/signals';
import { latinKey } from '../../../core/browser/latin-key';
import { NUMBER_KEY, clickOpensEntry } from '../../../editor/inspector/slider';
import { isOverlayOpen, isTyping } from '../../../editor/keys';
import type { Session } from '../../../editor/session';
import { cueWithKey } from '../sections';

export function listenToCueKeys({ show, patch, locked }: Session): void {
  const press = (event: KeyboardEvent): void => {
    const { key = '', ctrlKey, metaKey, repeat, target } = event;
    if (ctrlKey || metaKey || isTyping(target) || isOverlayOpen() || event.defaultPrevented) return;
    const id = cueWithKey(show.patch.cues, key, latinKey(event));
    if (id === undefined) return;
    event.preventDefault();
    if (!repeat) show.press(`/cue/${id}`, 1);
  };
  addEventListener('keydown', press);
  // Captured, since a focused slider would take a digit for the start of a number.
  addEventListener('keydown', (event) => NUMBER_KEY.test(event.key) && press(event), { capture: true });
  effect(() => {
    const hasNumberKeys = Object.values(patch.value.cues ?? {}).some(({ key = '' }) => NUMBER_KEY.test(key));
    clickOpensEntry.value = !(locked.value && hasNumberKeys);
  });
}
