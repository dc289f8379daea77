// Adds a deck to the open patch.
import { isScreen } from '../../../core/node/wiring';
import { addNode, connect } from '../../../core/patch/edits';
import type { Session } from '../../../editor/session';
import { DECK_NODE } from '../devices';

/** The new deck is wired to a screen that shows nothing yet. */
export function addDeck(session: Session): void {
  session.enter('');
  session.editAndSelect((patch) => {
    const nodes = Object.entries(patch.nodes);
    const [screen, { at: [x, y] = [0, 0] } = {}] =
      nodes.find(([, { type, inputs }]) => isScreen(session.catalog.get(type)) && !inputs?.source) ?? [];
    const below = Math.max(0, ...nodes.map(([, { at }]) => at?.[1] ?? 0)) + 260;
    const id = addNode(
      patch,
      { type: DECK_NODE, at: nodes.length > 1 || !screen ? [x, below] : [x - 240, y] },
      '',
      session.idFor('deck'),
    );
    if (screen) connect(patch, `${id}.out`, screen, 'source');
    return [id];
  });
}
