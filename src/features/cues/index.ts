// What other features may use of presets and cues without a browser.
export type { CuePlayer } from './cue-player';

export { inOrder } from './sections';
export { TERRAIN_NODE } from './cue-player';
