// What the app gives to the venue's panels.
import type { Monitor } from '../../../editor/monitor';
import type { Session } from '../../../editor/session';
import type { Projector } from '../browser/projector';
import type { Lights } from '../browser/room-view';

export interface VenueParts {
  session: Session;
  monitor: Monitor;
  projector: Projector;
  lights(): Iterable<Lights>;
}
