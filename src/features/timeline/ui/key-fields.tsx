// The time, the value and the ease of the keys that are selected, as fields to type in.
import type { VNode } from 'preact';
import { counted } from '../../../core/node/names';
import { readParam } from '../../../core/node/params';
import { number } from '../../../core/node/ports';
import type { Gesture } from '../../../core/patch/history';
import { Control } from '../../../editor/inspector/control';
import { Slider } from '../../../editor/inspector/slider';
import { HANDLE_REACH, type Handles } from '../sections';
import { EASE_NAMES, easeNameOf, spanOf, type EaseName } from './key-editing';
import type { PanelState } from './panel-state';
import { TimeBox } from './time-box';

/** What a trigger fires with. */
const TRIGGER_VALUE = number('', { default: 1 });

export function KeyFields({ state: { keys, workspace } }: { state: PanelState }): VNode | null {
  const { selected } = keys;
  const [first] = selected;
  if (!first) return null;
  const [from] = spanOf(selected);
  const own = workspace.portOf(first.target);
  const port = selected.every(({ target }) => target === first.target) && (own?.kind === 'event' ? TRIGGER_VALUE : own);
  const eased = selected.filter(({ target }) => keys.canEase(target));
  const eases = new Set(eased.map(({ key }) => easeNameOf(key)));
  const [ease] = eases.size === 1 ? eases : [];
  const handles = ease === 'handles' ? (eased[0]?.key.ease as Handles) : [];
  const setValue = (value: unknown, gesture?: Gesture): void => keys.change(() => ({ value }), gesture);
  return (
    <div class="key-fields" role="group" aria-label="Selected keys">
      <small>{counted(selected.length, 'key')}</small>
      <TimeBox label="Time of the key" seconds={from} change={(to) => keys.move(to - from, 0)} />
      {port && (
        <div class="control">
          <Control
            label="Value of the key"
            port={port}
            address={first.target}
            value={readParam(port, first.key.value).value}
            change={setValue}
            retype={(_, text, gesture) => setValue(text, gesture)}
            press={() => {}}
          />
        </div>
      )}
      {eased.length > 0 && (
        <select
          aria-label="Ease of the key"
          value={ease ?? ''}
          onChange={(event) => keys.setEase(event.currentTarget.value as EaseName)}
        >
          {!ease && (
            <option value="" disabled>
              mixed
            </option>
          )}
          {EASE_NAMES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {handles.map((part, index) => (
        <Slider
          key={index}
          label={`Handle ${1 + (index >> 1)} ${'xy'[index % 2]}`}
          prefix={'xy'[index % 2]}
          value={Number(part.toFixed(2))}
          range={
            index % 2 === 0
              ? { min: 0, max: 1, slider: [0, 1] }
              : { min: -HANDLE_REACH, max: HANDLE_REACH, slider: [-1, 2] }
          }
          change={(next, gesture) =>
            keys.change(({ key }) => ({ ease: (key.ease as Handles).with(index, next) as Handles }), gesture, eased)
          }
        />
      ))}
    </div>
  );
}
