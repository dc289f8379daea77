// Detects whether a list of values has changed since the last call, and caches a result computed from it.

export class Memo<Result = never> {
  readonly #values: unknown[] = [];
  #last: { result: Result } | undefined;

  /** Calls `compute` only if the values differ from the last, or it threw the last time. */
  get(values: readonly unknown[], compute: () => Result): Result {
    if (this.differs(values)) this.#last = undefined;
    this.#last ??= { result: compute() };
    return this.#last.result;
  }

  /**
   * Stores the values, and returns whether any changed. Arrays are compared by their elements, which are copied, since
   * a node may fill the same array again.
   */
  differs(values: readonly unknown[]): boolean {
    const previous = this.#values;
    let differs = previous.length !== values.length;
    previous.length = values.length;
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      const before = previous[at];
      const isList = Array.isArray(value);
      if (isList ? sameElements(value, before) : value === before) continue;
      previous[at] = isList ? [...value] : value;
      differs = true;
    }
    return differs;
  }
}

const memos = new WeakMap<object, Memo<unknown>>();

/** Returns the memo of a running node that has no state of its own. The key is its `inputs` object, which it reuses. */
export function memoOf<Result>(inputs: object): Memo<Result> {
  if (!memos.has(inputs)) memos.set(inputs, new Memo());
  return memos.get(inputs) as Memo<Result>;
}

function sameElements(value: unknown[], before: unknown): boolean {
  return Array.isArray(before) && value.length === before.length && value.every((part, at) => part === before[at]);
}
