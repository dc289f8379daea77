// Gives each name that is marked `@name` in user-written GLSL its node's prefix, and removes that again for messages.

/** Is put after a user's name that GLSL has since made one of its own words. */
export const ESCAPE_SUFFIX = '_0word';

/** `provided` returns the GLSL for a built-in name, which gets no prefix. */
export function addPrefixes(text: string, prefix: string, provided: (name: string) => string | undefined): string {
  // GLSL reserves names that hold two underscores in a row.
  return text.replace(
    /@(\w+)/g,
    (_, name: string) => provided(name) ?? `${prefix}Own_${name}`.replace(/_(?=_)/g, '_0'),
  );
}

/** Returns a driver's message with the names as the user wrote them. */
export function stripPrefixes(message: string): string {
  return message.replace(/\b[a-z]+\d+Own_(\w+)/gi, (_, name: string) =>
    name.replace(ESCAPE_SUFFIX, '').replace(/^0_/, '_').replaceAll('_0_', '__'),
  );
}
