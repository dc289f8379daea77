// A copy of part of a patch, as a file would hold it.

/** Unlike `structuredClone`, this accepts an Immer draft, and leaves out undefined values. */
export function copy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
