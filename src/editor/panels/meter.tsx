// How fast the output really runs, and when that is too slow, which node costs most.
import type { VNode } from 'preact';
import { counted, nameOf } from '../../core/node/names';
import { nodeOf, scopeOf } from '../../core/patch/schema';
import { DEFAULT_STAGE } from '../../core/patch/sections';
import type { Board } from '../canvas/board';
import type { Monitor } from '../monitor';
import type { Session } from '../session';

export function Meter({ session, monitor }: { session: Session; monitor: Monitor }): VNode {
  const passCount = monitor.passes.value.length;
  const rate = monitor.framesPerSecond.value;
  const activity = monitor.lost.value
    ? 'restarting the GPU…'
    : monitor.compiling.value && !session.heldAfterHang.value
      ? 'compiling…'
      : undefined;
  const status = activity ?? (monitor.paused.value ? 'paused' : rate !== undefined && `${rate} fps`);
  return (
    <small class="meter grow" title={(session.patch.value.stage ?? DEFAULT_STAGE).join(' × ')}>
      <span class="passes">{`${counted(passCount, 'pass', 'passes')}${status ? ' · ' : ''}`}</span>
      {status}
    </small>
  );
}

export function Costliest({
  session,
  monitor,
  board,
}: {
  session: Session;
  monitor: Monitor;
  board: Board;
}): VNode | null {
  const { node: id = '', share = 0 } = monitor.costliest.value ?? {};
  const node = nodeOf(session.patch.value, id);
  const reveal = (): void => {
    session.enter(scopeOf(id));
    session.select([id]);
    board.revealSelection();
  };
  return node ? (
    <button class="chip slow" title="The output is running slowly, and this node costs most." onClick={reveal}>
      <span class="grow">{nameOf(node)}</span> {Math.round(100 * share)}%
    </button>
  ) : null;
}
