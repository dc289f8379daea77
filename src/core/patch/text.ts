// Diffs two texts, and merges two people's changes to one text.
import { simpleDiffString } from 'lib0/diff';
import { diff } from 'lib0/diff/patience';

/** `from` and `to` are offsets in the earlier text. */
interface TextChange {
  from: number;
  to: number;
  insert: string;
}

/**
 * Returns changes in order and without overlaps. Lines are matched first, so that changes to two lines leave those
 * between them alone.
 */
export function textChanges(before: string, after: string): TextChange[] {
  const lines = linesOf(before);
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) as number) + line.length);
  return diff(lines, linesOf(after)).flatMap(({ index, remove, insert }) => {
    const isLineForLine = remove.length === insert.length;
    const pairs = isLineForLine ? remove.map((line, at) => [line, insert[at]]) : [[remove.join(''), insert.join('')]];
    return pairs.flatMap(([old = '', now = ''], at) => {
      const change = simpleDiffString(old, now);
      const from = (starts[index + at] as number) + change.index;
      return old === now ? [] : { from, to: from + change.remove, insert: change.insert };
    });
  });
}

/** Applies both sides' changes to `base`: what either deleted is gone, and what either inserted is kept. */
export function mergeText(base: string, ours: string, theirs: string): string {
  if (theirs === base || theirs === ours) return ours;
  const changes = [...textChanges(base, theirs), ...textChanges(base, ours)].toSorted((a, b) => a.from - b.from);
  let merged = '';
  let reached = 0;
  for (const { from, to, insert } of changes) {
    merged += base.slice(reached, Math.max(reached, from)) + insert;
    reached = Math.max(reached, to);
  }
  return merged + base.slice(reached);
}

/** Maps an offset in a text to the same place after `changes`. */
export function placeAfter(place: number, changes: readonly TextChange[]): number {
  const earlier = changes.filter(({ from }) => from < place);
  return earlier.reduce((sum, { from, to, insert }) => sum + insert.length - (Math.min(to, place) - from), place);
}

/** Each line keeps its line break. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
