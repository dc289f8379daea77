// In the top bar: the tempo, show mode, and what to do with values that have been performed but not stored.
import { Lock, LockOpen } from 'lucide-preact';
import type { VNode } from 'preact';
import { BPM } from '../../core/show/tempo';
import { Slider } from '../inspector/slider';
import type { Monitor } from '../monitor';
import type { Session } from '../session';
import { hearingOf } from './beat-buttons';
import { LiveChip } from './live-chip';

export function ShowControls({ session, monitor }: { session: Session; monitor: Monitor }): VNode {
  const { show } = session;
  const locked = session.locked.value;
  const bpm = monitor.now.value >= 0 ? Number(show.tempo.bpm.toFixed(1)) : 0;
  const hearing = show.tempo.heard && show.tempo.leader === 'sound' && hearingOf(show.tempo.heard);
  return (
    <>
      <LiveChip session={session} monitor={monitor} />
      <div class="tempo">
        {hearing && (
          <i
            class={hearing.isSure ? 'lamp on' : 'lamp unsure'}
            role="img"
            aria-label={hearing.words}
            title={hearing.words}
          />
        )}
        <Slider
          label="Tempo"
          target="/bpm"
          value={bpm}
          range={{ ...BPM, unit: 'bpm' }}
          change={(next) => show.press('/bpm', next)}
        />
        <button class="quiet" data-target="/tap" onClick={() => show.press('/tap', 1)}>
          Tap
        </button>
      </div>
      <button
        class={locked ? 'lit' : 'quiet'}
        aria-pressed={locked}
        title="Locks the graph. Whatever you play leaves the saved piece as it is."
        onClick={() => session.lock(!locked)}
      >
        {locked ? <Lock size={14} /> : <LockOpen size={14} />} <span class="last-word">Show mode</span>
      </button>
    </>
  );
}
