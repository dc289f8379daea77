// How the names of types and parameters, and counts of things, are written for people.

/** `colour/hue-saturation` and `fromLow` become "Hue saturation" and "From low". */
export function titleOf(name: string): string {
  const words = spaced(name.slice(name.lastIndexOf('/') + 1)).replace(
    /\b(lfo|led|osc|midi|isf|glsl)(?=s?\b)/g,
    (initials) => initials.toUpperCase(),
  );
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function spaced(name: string): string {
  return name.replace(/([a-z])([A-Z\d])|-/g, '$1 $2').toLowerCase();
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function nameOf(node: { type: string; label?: string }): string {
  return node.label || titleOf(node.type);
}
