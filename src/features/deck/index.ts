// What other features may use of decks.
export { holdPatch } from './held-patch';
export { deckGroups } from './launch-groups';
