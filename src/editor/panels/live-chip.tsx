// Counts the values that are being performed and are not stored, and stores or drops them.
import type { VNode } from 'preact';
import type { Monitor } from '../monitor';
import { positionBelow, showMenu } from '../overlays';
import type { Session } from '../session';

export function LiveChip({ session, monitor }: { session: Session; monitor: Monitor }): VNode | null {
  const { show } = session;
  const addresses = (): string[] => [...show.live.unstored(), ...(show.performedBpm === undefined ? [] : ['/bpm'])];
  const count = monitor.now.value >= 0 ? addresses().length : 0;
  const items = [
    { label: 'Store them in the patch', run: () => session.storeLive(addresses()) },
    { label: 'Return to the stored values', run: () => show.release() },
  ];
  return count === 0 ? null : (
    <button
      class="chip"
      aria-haspopup="menu"
      title="Values that are being performed, and are not stored"
      onClick={(event) => showMenu(positionBelow(event), { items })}
    >
      {count} live
    </button>
  );
}
