// The difference between two states of a patch, which is small enough to journal at every edit however large they are.
import { produce } from 'immer';

/** A path, and the value that it now has. Without one, it was deleted. */
export type FieldChange = [path: string[], value?: unknown];

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What an edit has left alone is the same object, and costs nothing to compare. */
export function changesBetween(before: unknown, after: unknown, path: string[] = []): FieldChange[] {
  if (before === after) return [];
  if (isFields(before) && isFields(after))
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      before[key] === after[key] ? [] : changesBetween(before[key], after[key], [...path, key]),
    );
  if (after === undefined) return [[path]];
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [[path, after]];
}

/** A change within something that is not there is passed over. */
export function withChanges<State extends object>(state: State, changes: readonly FieldChange[]): State {
  return produce(state, (draft) => {
    for (const [path, value] of changes) {
      const owner = path
        .slice(0, -1)
        .reduce<unknown>((within, key) => isFields(within) && Object.hasOwn(within, key) && within[key], draft);
      const key = path.at(-1) ?? '';
      if (!isFields(owner)) continue;
      if (value === undefined) delete owner[key];
      else owner[key] = value;
    }
  });
}
