// OSC 1.0 address patterns: *, ?, [a-z], [!a-z] and {one,two}, within one part of an address.

/** One element of a pattern. The function gives each index in `name` at which a match that starts at `at` can end. */
type Token = '*' | ((name: string, at: number) => number[]);

export function isPattern(address: string): boolean {
  return /[*?[{]/.test(address);
}

function characterClass(list: string): (letter: string) => boolean {
  const negated = list.startsWith('!');
  const ranges = Array.from(list.slice(Number(negated)).matchAll(/(.)(?:-(.))?/gs), ([, low = '', high = low]) => ({
    low,
    high,
  }));
  return (letter) => ranges.some(({ low, high }) => letter >= low && letter <= high) !== negated;
}

const oneCharacter =
  (fits: (letter: string) => boolean): Token =>
  (name, at) =>
    at < name.length && fits(name.charAt(at)) ? [at + 1] : [];

const alternatives =
  (options: string[]): Token =>
  (name, at) =>
    options.filter((word) => name.startsWith(word, at)).map((word) => at + word.length);

/** A bracket that is never closed stands for itself. */
function tokenise(pattern: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < pattern.length; at++) {
    const letter = pattern.charAt(at);
    const end = letter === '[' ? pattern.indexOf(']', at) : letter === '{' ? pattern.indexOf('}', at) : -1;
    if (end > 0) {
      const list = pattern.slice(at + 1, end);
      tokens.push(letter === '[' ? oneCharacter(characterClass(list)) : alternatives(list.split(',')));
      at = end;
    } else if (letter === '*') tokens.push('*');
    else tokens.push(oneCharacter((other) => letter === '?' || other === letter));
  }
  return tokens;
}

/**
 * Follows every way of matching at once, so the work is at most the pattern's length times the name's. A name that
 * itself holds a bracket or a star is also matched by its own spelling.
 */
export function matcher(part: string): (name: string) => boolean {
  if (!isPattern(part)) return (name) => name === part;
  const tokens = tokenise(part);
  return (name) => {
    if (name === part) return true;
    let reached = [0];
    for (const token of tokens) {
      const first = Math.min(...reached);
      reached =
        token === '*'
          ? Array.from({ length: name.length - first + 1 }, (_, more) => first + more)
          : [...new Set(reached.flatMap((at) => token(name, at)))];
      if (reached.length === 0) return false;
    }
    return reached.includes(name.length);
  };
}

/** Tests whole addresses against a pattern. No wildcard crosses a `/`. */
export function addressMatcher(pattern: string): (address: string) => boolean {
  if (!isPattern(pattern)) return (address) => address === pattern;
  const matchers = pattern.split('/').map(matcher);
  return (address) => {
    const parts = address.split('/');
    return parts.length === matchers.length && matchers.every((matches, at) => matches(parts[at] as string));
  };
}
