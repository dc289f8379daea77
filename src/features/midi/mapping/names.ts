// One device has different names on different systems, and often for its input and its output.

/** Without what Windows and ALSA add to a first port, and without any word for its direction. */
function coreOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/^\d+- /, '')
    .replace(/\b(midi)?(in|out)(put)?(?=\d|\b)/g, '$1')
    .replace(/ (midi|port)( ?1)? *$/, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The name itself, or else the only one that is the same device by another system's spelling. */
export function sameDevice(name: string, among: readonly string[]): string | undefined {
  if (among.includes(name)) return name;
  const alike = among.filter((other) => coreOf(other) === coreOf(name));
  return alike.length === 1 ? alike[0] : undefined;
}

/** For a name typed into a node, of which a part is enough. */
export function findDevice(part: string, among: readonly string[]): string | undefined {
  const wanted = part.trim().toLowerCase();
  if (!wanted) return undefined;
  return sameDevice(part, among) ?? among.find((name) => name.toLowerCase().includes(wanted));
}
