// What recordings and renders are made from.
import type { SubstitutePicture } from '../../../core/browser/feature';
import type { Patch } from '../../../core/patch/schema';
import type { Monitor } from '../../../editor/monitor';
import type { Session } from '../../../editor/session';
import type { Shown } from '../../venue';
import type { Projector } from '../../venue/runtime';
import type { ExactRun } from '../browser/exact-run';

export interface RecordingSource {
  timeline: { readonly length: number };
  session: Session;
  monitor: Monitor;

  projector: Projector;
  /** Separate from the page's own substitute, which has the size of its pane. */
  substitute: SubstitutePicture;
  /** Opens a patch for an offline render. */
  exact(patch: Patch, alpha: boolean, shows: Shown): Promise<ExactRun>;
}
