import { catalog } from '../../src/apps/catalog';
import { choiceOf, offersFor } from '../../src/editor/moves/offers';
import { search } from '../../src/editor/search';
import { patchOf } from './rig';

/** The type of the node that the palette puts first. */
export function firstFound(query) {
  const offers = offersFor({ catalog, patch: patchOf({}), scope: '', libraryPatches: [] });
  const choices = offers.map((offer) => ({ ...choiceOf(offer, () => {}), type: offer.node.type }));
  return search(choices, query)[0].type;
}
