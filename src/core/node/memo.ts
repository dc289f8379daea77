// Tells whether a list of values is what it was the last time, and keeps what was worked out from it.

export class Memo<Result = never> {
  readonly #values: unknown[] = [];
  #last: { result: Result } | undefined;

  /** Calls `compute` only if the values differ from the last, or it threw the last time. */
  get(values: readonly unknown[], compute: () => Result): Result {
    if (this.differs(values)) this.#last = undefined;
    this.#last ??= { result: compute() };
    return this.#last.result;
  }

  /** Arrays count by their elements, which are copied, since a node may fill the same array again. */
  differs(values: readonly unknown[]): boolean {
    const kept = this.#values;
    let differs = kept.length !== values.length;
    kept.length = values.length;
    for (let at = 0; at < values.length; at++) {
      const now = values[at];
      const before = kept[at];
      const isList = Array.isArray(now);
      if (isList ? sameElements(now, before) : now === before) continue;
      kept[at] = isList ? [...now] : now;
      differs = true;
    }
    return differs;
  }
}

const memos = new WeakMap<object, Memo<unknown>>();

/** The memo of a running node that has no state of its own. Each such node keeps one `inputs` object, and fills it again. */
export function memoOf<Result>(inputs: object): Memo<Result> {
  if (!memos.has(inputs)) memos.set(inputs, new Memo());
  return memos.get(inputs) as Memo<Result>;
}

function sameElements(now: unknown[], before: unknown): boolean {
  return Array.isArray(before) && now.length === before.length && now.every((part, at) => part === before[at]);
}
