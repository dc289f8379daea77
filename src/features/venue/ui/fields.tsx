// The small controls of the venue's panels.
import type { ComponentProps, VNode } from 'preact';
import type { Range } from '../../../core/node/ports';
import type { Gesture } from '../../../core/patch/history';
import { Slider } from '../../../editor/inspector/slider';
import { Field } from '../../../editor/panels/parts';
import { VENUE_LIMITS } from '../format';

interface SlidersProps<List> {
  name: string;
  parts: readonly string[];
  labelOf?(part: string): string;
  values: List;
  range: Range;
  change(values: List, gesture?: Gesture): void;
}

/** One slider for each number of a list. */
export function Sliders<List extends readonly number[]>({
  name,
  parts,
  labelOf,
  values,
  range,
  change,
}: SlidersProps<List>): VNode {
  return (
    <Field name={name}>
      {parts.map((part, index) => (
        <Slider
          key={part}
          label={labelOf?.(part) ?? `${name}, ${part}`}
          prefix={part}
          value={values[index] ?? 0}
          range={range}
          change={(value, gesture) => change(values.with(index, value) as unknown as List, gesture)}
        />
      ))}
    </Field>
  );
}

interface ChoiceProps<Option> {
  label: string;
  value: Option;
  /** The text for each. */
  options: Iterable<readonly [Option, string]>;
  change(value: Option): void;
}

export function Select<Option extends string>({ label, value, options, change }: ChoiceProps<Option>): VNode {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => change(currentTarget.value as Option)}>
      {[...options].map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function SelectField<Option extends string>({ name, ...select }: ChoiceProps<Option> & { name: string }): VNode {
  return (
    <Field name={name}>
      <Select {...select} />
    </Field>
  );
}

export function SliderField({ name, ...slider }: ComponentProps<typeof Slider> & { name: string }): VNode {
  return (
    <Field name={name}>
      <Slider {...slider} />
    </Field>
  );
}

export function NameBox({ label, name, change }: { label: string; name: string; change(name: string): void }): VNode {
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const typed = currentTarget.value.trim();
    // It stays as it was if the name is refused.
    currentTarget.value = name;
    if (typed) change(typed);
  };
  return (
    <input key={name} aria-label={label} defaultValue={name} maxLength={VENUE_LIMITS.nameLength} onChange={onChange} />
  );
}
