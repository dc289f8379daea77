// Along the top of the graph: the way back out of a subpatch, and the view's own buttons.
import { ChevronRight, CircleQuestionMark, Eye, EyeOff, LocateFixed } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { nameOf } from '../../core/node/names';
import { nodeOf, withOwners } from '../../core/patch/schema';
import { isInSubpatch } from '../../core/patch/subpatches';
import type { Commands } from '../commands';
import type { Nesting } from '../moves/nesting';
import type { Viewing } from '../previews/viewing';
import type { Session } from '../session';
import { IconButton } from './parts';

interface Props {
  session: Session;
  viewing: Viewing;
  nesting: Nesting;
  commands: Commands;
}

export function GraphBar({ session, viewing, nesting, commands }: Props): VNode {
  const patch = session.patch.value;
  const subpatchId = session.scope.value.slice(0, -1);
  const uses = isInSubpatch(patch, session.scope.value) ? nesting.instanceCount(subpatchId) : 0;
  return (
    <div class="graph-bar">
      {subpatchId && (
        <nav aria-label="Subpatch">
          <button class="quiet" onClick={() => session.enter('')}>
            <span class="grow">{patch.title || 'Untitled'}</span>
          </button>
          {withOwners(subpatchId).map((id) => (
            <Fragment key={id}>
              <ChevronRight size={13} />
              <button class="quiet" aria-current={id === subpatchId} onClick={() => session.enter(`${id}/`)}>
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
