// What other features may use of the timeline without a browser.
export { JUST_BEFORE, ROUNDING_SECONDS } from './curve';
export type { Markers, TimelinePlayer, TimelinePosition } from './player';
export type { Movement } from './transport';

export { replaceTrack } from './edits';
export { keysOfMoves } from './thinning';

export { formatTime, parseTime } from './time-text';
