// A copy of part of a patch, as a file would hold it.

/** Unlike `structuredClone`, it takes a draft, and leaves out whatever is undefined. */
export function copy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
