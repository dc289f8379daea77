// The controller set-up in the MIDI panel: one line for each of its targets.
import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { localSettings } from '../../../core/browser/settings';
import { IconButton } from '../../../editor/panels/parts';
import { SET_UP_KEY } from '../browser/hub';
import { learn } from '../mapping/learn';
import { keyOf, type Mapping } from '../sections';
import { SET_UP_TARGETS } from '../set-up';
import type { MidiProps } from './props';
import { controlName, sourceName } from './words';

export function SetUpSection({ hub, monitor }: MidiProps): VNode {
  const { router } = hub;
  const learning = useSignal<string | undefined>(undefined);
  useLayoutEffect(() => () => void (learning.peek() && router.stopLearning()), []);
  const mappings = router.setUp?.mappings ?? [];
  void monitor.now.value;

  /** A target has one control, and a control one target. */
  const store = (target: string, mapping?: Mapping): void => {
    const others = (router.setUp?.mappings ?? []).filter(
      (other) => other.target !== target && (!mapping || keyOf(other) !== keyOf(mapping)),
    );
    const all = mapping ? [...others, mapping] : others;
    localSettings.write(SET_UP_KEY, all.length > 0 ? all : undefined);
    learning.value = undefined;
    void hub.loadSetUp(true);
  };
  const toggleLearning = async (target: string): Promise<void> => {
    router.stopLearning();
    learning.value = learning.value === target ? undefined : target;
    if (!learning.value) return;
    hub.enable();
    await hub.loadSetUp(true);
    learn(router, target, (mapping) => store(target, mapping));
  };

  return (
    <details>
      <summary>Controller set-up{mappings.length > 0 && ` (${mappings.length})`}</summary>
      <small>
        It is kept on this machine, and plays every patch. The knobs are the first eight that are exposed by whatever is
        playing. A patch’s own mapping of a control wins.
      </small>
      <ul aria-label="Controller set-up">
        {SET_UP_TARGETS.map(([target, label]) => {
          const mapping = mappings.find((each) => each.target === target);
          const plays = mapping && target.startsWith('/knob/') && router.knobOf(target)?.label;
          return (
            <li key={target} class="mapping">
              <button
                class="quiet"
                aria-pressed={learning.value === target}
                title={mapping && sourceName(mapping)}
                onClick={() => void toggleLearning(target)}
              >
                <span class="grow">{plays ? `${label}: ${plays}` : label}</span>
                <small>
                  {learning.value === target ? 'Move a control…' : mapping ? controlName(mapping) : 'Learn'}
                </small>
              </button>
              {mapping && <IconButton icon={X} command={{ label: `Unmap ${label}`, run: () => store(target) }} />}
            </li>
          );
        })}
      </ul>
    </details>
  );
}
