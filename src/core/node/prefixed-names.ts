// Gives the marked names of confined code their node's prefix, and takes it off again for messages.

/** `provided` gives the GLSL for a name that the host supplies. */
export function link(text: string, prefix: string, provided: (name: string) => string | undefined): string {
  // GLSL reserves names that hold two underscores in a row.
  return text.replace(
    /@(\w+)/g,
    (_, name: string) => provided(name) ?? `${prefix}Own_${name}`.replace(/_(?=_)/g, '_0'),
  );
}

/** A driver's message, with the names that the artist wrote. */
export function unlink(message: string): string {
  return message.replace(/\b[a-z]+\d+Own_(\w+)/gi, (_, name: string) =>
    name.replace(/^0_/, '_').replaceAll('_0_', '__'),
  );
}
