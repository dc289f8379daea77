// Depth-first order without recursion, since a chain of nodes can be deeper than the call stack.

/**
 * Returns everything reachable from `roots`, each item after those that it leads to. Items already in `seen` are
 * skipped.
 */
export function postOrder<T>(roots: Iterable<T>, next: (item: T) => Iterable<T>, seen = new Set<T>()): T[] {
  const order: T[] = [];
  const path: T[] = [];
  const pending = [roots[Symbol.iterator]()];
  for (let top = pending.at(-1); top; top = pending.at(-1)) {
    const { done, value } = top.next();
    if (done) {
      pending.pop();
      order.push(...path.splice(-1));
    } else if (!seen.has(value)) {
      seen.add(value);
      path.push(value);
      pending.push(next(value)[Symbol.iterator]());
    }
  }
  return order;
}
