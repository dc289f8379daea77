// One device has different names on different systems, and often for its input and its output.

/** Strips what Windows and ALSA add to the name of a first port, and any word for its direction. */
function normalise(name: string): string {
  return name
    .toLowerCase()
    .replace(/^\d+- /, '')
    .replace(/\b(midi)?(in|out)(put)?(?=\d|\b)/g, '$1')
    .replace(/ (midi|port)( ?1)? *$/, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Finds `name` in `among`, or else the only entry that is the same device as another system spells it. */
export function sameDevice(name: string, among: readonly string[]): string | undefined {
  if (among.includes(name)) return name;
  const alike = among.filter((other) => normalise(other) === normalise(name));
  return alike.length === 1 ? alike[0] : undefined;
}

/** Finds a device by a name typed into a node, where a part of the name is enough. */
export function findDevice(part: string, among: readonly string[]): string | undefined {
  const wanted = part.trim().toLowerCase();
  if (!wanted) return undefined;
  return sameDevice(part, among) ?? among.find((name) => name.toLowerCase().includes(wanted));
}
