// Finds the lines of a palette that match what has been typed.
import { single } from 'fuzzysort';
import type { Choice } from './overlays';

export type Findable = Pick<Choice, 'title' | 'aliases' | 'doc'>;

/** What Jitter puts before the name of an object, and TouchDesigner after that of an operator. */
const FOREIGN_AFFIXES = /^jit\.(?:gl\.)?| (?:top|chop|sop)$/g;

/** A match in the title counts most, then a match in an alias, then one in the description. A first alias is nearly a title. */
export function search<Found extends Findable>(choices: readonly Found[], typed: string): readonly Found[] {
  const query = typed.trim().toLowerCase().replace('color', 'colour').replace(FOREIGN_AFFIXES, '');
  if (!query) return choices;
  const match = (text: string): number => single(query, text)?.score ?? 0;
  const score = ({ title, aliases = [], doc = '' }: Findable): number =>
    Math.max(
      match(title),
      ...aliases.map((alias, index) => (index === 0 && alias === query ? 0.95 : 0.8 * match(alias))),
      doc.toLowerCase().includes(query) ? 0.35 : 0,
    );
  return choices
    .map((choice) => ({ choice, score: score(choice) }))
    .filter((scored) => scored.score >= 0.33)
    .toSorted((a, b) => b.score - a.score)
    .map(({ choice }) => choice);
}
