// Starts the venue's editing, whose code is fetched when it is first wanted.
import { VenueEditing } from './editing';
import type { VenueParts } from './parts';
import { keepPadsOnProjectors } from './projector-pads';

export { OutputPanel } from './output-panel';
export { importVenue } from './venue-bar';
export { showVenueSheet } from './venue-sheet';

let started: Promise<VenueEditing> | undefined;

export function startEditing(parts: VenueParts): Promise<VenueEditing> {
  return (started ??= parts.projector.venues().then((store) => {
    const editing = new VenueEditing(store, parts);
    keepPadsOnProjectors(editing);
    return editing;
  }));
}
