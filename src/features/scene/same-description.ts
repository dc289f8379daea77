// Tells whether a scene that has been described again would draw as it did.

/**
 * Lists and plain objects are compared by their contents, and anything else, such as a mesh's vertices, by identity.
 * Functions are for physics, and draw nothing.
 */
export function isSameDescription(a: unknown, b: unknown): boolean {
  if (a === b || (typeof a === 'function' && typeof b === 'function')) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((each, at) => isSameDescription(each, b[at]));
  if (!isPlain(a) || !isPlain(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSameDescription(a[key], b[key]));
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value?.constructor === Object;
}
