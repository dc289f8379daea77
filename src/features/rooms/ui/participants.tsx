// Over the graph of a shared patch: who is on it, and whether edits are getting through.
import { useComputed } from '@preact/signals';
import { Lock, WifiOff } from 'lucide-preact';
import { render, type VNode } from 'preact';
import type { Board } from '../../../editor/canvas/board';
import { Cursors } from './cursors';
import { nameOf, colourOf } from './people';
import { openSharedPatch, type OpenSharedPatch } from './shared-patch';

const MOST_NAMED = 5;

export function showParticipants(board: Board): void {
  const cursors = new Cursors(board);
  const layer = Object.assign(document.createElement('div'), { className: 'company' });
  const Layer = (): VNode | null =>
    openSharedPatch.value ? <Participants key={openSharedPatch.value} shared={openSharedPatch.value} /> : null;
  render(<Layer />, layer.appendChild(document.createElement('div')));
  layer.prepend(cursors.canvas);

  board.onPaint = () => {
    if (layer.previousSibling !== board.canvas) board.canvas.after(layer);
    cursors.paint();
  };
  board.onPaint();
}

function Participants({ shared }: { shared: OpenSharedPatch }): VNode {
  // Computed as a string, so that a cursor's every move does not render this again.
  const peopleJson = useComputed(() => {
    const own = shared.own.value;
    const others = shared.others.value;
    return JSON.stringify([
      own ? ['You', colourOf(own)] : [],
      ...others.map((person) => [nameOf(person), colourOf(person)]),
    ]);
  });
  const isLeader = useComputed(() => shared.own.value?.leader);
  const people = (JSON.parse(peopleJson.value) as string[][]).filter(({ length }) => length > 0);
  const rest = people.slice(MOST_NAMED).map(([name]) => name);
  return (
    <ul aria-label="On this patch">
      {people.slice(0, MOST_NAMED).map(([name, background], index) => (
        <li key={index}>
          <i style={{ background }} /> <span class="grow">{name}</span>
        </li>
      ))}
      {rest.length > 0 && <li title={rest.join(', ')}>and {rest.length} more</li>}
      {shared.locked.value && (
        <li class="state">
          <Lock size={12} /> {isLeader.value ? 'Locked: only you can edit' : 'Locked by the leader'}
        </li>
      )}
      {!shared.synced.value && (
        <li class="state">
          <WifiOff size={12} /> Offline. Your edits merge when you are back.
        </li>
      )}
    </ul>
  );
}
