// Building blocks for the schemas of sections, each with its error message.
import * as v from 'valibot';

type Rule<Value> = v.GenericSchema<Value>;

export const text = v.string('must be text');
export const flag = v.boolean('must be true or false');
export const finite = v.pipe(v.number('must be a number'), v.finite('must be a finite number'));
export const duration = v.pipe(finite, v.minValue(0, 'must not be negative'));
export const sha256 = v.pipe(text, v.regex(/^[0-9a-f]{64}$/, 'is not a SHA-256 hash'));
/** When something was saved. The maximum is the latest that a date can be. */
export const timeSchema = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15));

export function keyed<Value>(key: Rule<string>, value: Rule<Value>): Rule<Record<string, Value>> {
  const rule = 'must be an object with named entries';
  return v.pipe(
    v.custom<Record<string, Value>>((input) => !Array.isArray(input), rule),
    v.record(key, value, rule),
  );
}

/** Other keys are allowed, and are kept. */
export function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
): Rule<v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  return v.object(entries, (issue) => (issue.input === undefined ? 'is missing' : 'must be an object')) as never;
}

export function pair(part: Rule<number>, rule: string): Rule<readonly [number, number]> {
  return v.strictTuple([part, part], rule) as Rule<readonly [number, number]>;
}

export function oneOf<Option extends string>(options: readonly Option[]): Rule<Option> {
  return v.picklist(options, `must be one of ${options.join(', ')}`);
}

export function within(min: number, max: number, whole: boolean, unit = ''): Rule<number> {
  const rule = `must be a ${whole ? 'whole ' : ''}number ${unit && `of ${unit} `}from ${min} to ${max}`;
  const fits = (value: number): boolean => value >= min && value <= max && (!whole || Number.isInteger(value));
  return v.pipe(v.number(rule), v.check(fits, rule));
}
