// One control on the phone.
import type { VNode } from 'preact';
import { placeOf, valueAt } from '../../../core/node/slider';
import type { RemoteControl } from '../protocol';
import type { RemoteConnection } from './connection';

export function PhoneControl({ control, connection }: { control: RemoteControl; connection: RemoteConnection }): VNode {
  const { target, label, kind, range, options = [], launchState } = control;
  const value = connection.pending.value[target] ?? control.value;
  const set = (next: number): void => connection.move({ target, value: next }, kind === 'trigger');
  if (kind === 'trigger')
    return (
      <button class={launchState} data-target={target} aria-current={launchState === 'playing'} onClick={() => set(1)}>
        {label}
      </button>
    );
  if (kind === 'toggle')
    return (
      <button data-target={target} aria-pressed={value > 0} onClick={() => set(value > 0 ? 0 : 1)}>
        {label}
      </button>
    );
  return (
    <label>
      <span>{label}</span>
      {kind === 'choice' ? (
        <select value={value} onChange={({ currentTarget }) => set(Number(currentTarget.value))}>
          {options.map((option, at) => (
            <option key={at} value={at}>
              {option}
            </option>
          ))}
        </select>
      ) : kind === 'colour' ? (
        <input
          type="color"
          value={`#${value.toString(16).padStart(6, '0')}`}
          onInput={({ currentTarget }) => set(parseInt(currentTarget.value.slice(1), 16))}
        />
      ) : (
        <>
          <input
            type="range"
            min={0}
            max={1}
            step={range.integer && !range.curve ? 1 / (range.slider[1] - range.slider[0]) : 0.005}
            value={placeOf(value, range)}
            aria-label={label}
            aria-valuetext={String(value)}
            onInput={({ currentTarget }) => set(valueAt(currentTarget.valueAsNumber, range))}
          />
          <small>
            {Number(Number(value.toPrecision(3)).toFixed(4))} {range.unit}
          </small>
        </>
      )}
    </label>
  );
}
