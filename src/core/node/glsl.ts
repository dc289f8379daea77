// Numbers as GLSL.

export function float(value: number): string {
  const text = String(Number(value.toPrecision(9)));
  const literal = /[.e]/.test(text) ? text : `${text}.0`;
  return value < 0 ? `(${literal})` : literal;
}

export function vec(parts: readonly number[]): string {
  return `vec${parts.length}(${parts.map(float).join(', ')})`;
}
