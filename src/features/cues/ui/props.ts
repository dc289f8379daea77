// What the panels of presets, cues and metasurfaces are given.
import type { Monitor } from '../../../editor/monitor';
import type { Session } from '../../../editor/session';
import type { TimelinePlayer } from '../../timeline';
import type { CuePlayer } from '../cue-player';

export interface CueProps {
  session: Session;
  monitor: Monitor;
  player: CuePlayer;
}

export interface CueListProps extends CueProps {
  timeline: Pick<TimelinePlayer, 'seconds'>;
}
