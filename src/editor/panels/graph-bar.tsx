// Along the top of the graph: the way back out of a subpatch, and the view's own buttons.
import { ChevronRight, CircleQuestionMark, Eye, EyeOff, LocateFixed } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { nodeOf } from '../../core/patch/schema';
import type { Commands } from '../commands';
import type { Command } from '../keys';
import { withOwners } from '../monitor';
import { nameOf } from '../words';
import type { Workbench } from '../workbench';
import { IconButton } from './parts';

interface Props {
  bench: Workbench;
  commands: Commands & { shortcuts: Command };
}

export function GraphBar({ bench: { session, viewing, nesting }, commands }: Props): VNode {
  const [patch, inside] = [session.patch.value, session.scope.value.slice(0, -1)];
  const uses = inside ? nesting.uses(inside) : 0;
  return (
    <div class="graph-bar">
      {inside && (
        <nav aria-label="Subpatch">
          <button class="quiet" onClick={() => session.enter('')}>
            <span class="grow">{patch.title || 'Untitled'}</span>
          </button>
          {withOwners(inside).map((id) => (
            <Fragment key={id}>
              <ChevronRight size={13} />
              <button class="quiet" aria-current={id === inside} onClick={() => session.enter(`${id}/`)}>
                <span class="grow">{nameOf(nodeOf(patch, id) ?? { type: id })}</span>
              </button>
            </Fragment>
          ))}
          {uses > 1 && <small>Edits change all {uses} of its uses.</small>}
        </nav>
      )}
      <div>
        <IconButton icon={viewing.previews.value ? Eye : EyeOff} command={commands.previews} />
        <IconButton icon={LocateFixed} command={commands.fit} />
        <IconButton icon={CircleQuestionMark} command={commands.shortcuts} />
      </div>
    </div>
  );
}
