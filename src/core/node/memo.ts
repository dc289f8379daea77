// Tells whether a list of values is what it was the last time.

export class Memo {
  readonly #values: unknown[] = [];

  /** Arrays count by their elements, which are copied, since a node may fill the same array again. */
  differs(values: readonly unknown[]): boolean {
    const kept = this.#values;
    let differs = kept.length !== values.length;
    kept.length = values.length;
    for (let at = 0; at < values.length; at++) {
      const [now, before] = [values[at], kept[at]];
      const isList = Array.isArray(now);
      if (isList ? sameElements(now, before) : now === before) continue;
      kept[at] = isList ? [...now] : now;
      differs = true;
    }
    return differs;
  }
}

function sameElements(now: unknown[], before: unknown): boolean {
  return Array.isArray(before) && now.length === before.length && now.every((part, at) => part === before[at]);
}
