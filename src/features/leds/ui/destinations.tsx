// An output's destinations, each with its state and its arming.
import type { VNode } from 'preact';
import type { OutputLocks } from '../../../core/browser/output-locks';
import { SeverityIcon } from '../../../editor/panels/parts';
import type { StreamLink } from '../browser/link';
import type { LedOutput } from '../browser/output';
import type { LedUiState } from './state';

export function Destinations({ output, state }: { output: LedOutput; state: LedUiState }): VNode {
  return (
    <>
      {output.links
        .filter(({ destination }) => destination)
        .map((link) => (
          <Destination key={link.destination} output={output} link={link} locks={state.ledOutputs.locks} />
        ))}
    </>
  );
}

function Destination({ output, link, locks }: { output: LedOutput; link: StreamLink; locks: OutputLocks }): VNode {
  const { armed, status, destination, framesPerSecond } = link;
  const statusText = {
    connecting: status?.rival ? `taken by ${status.rival}` : 'connecting…',
    sending: `${framesPerSecond} frames a second`,
    failed: 'failing',
    off: !armed ? 'not armed' : locks.otherHolder(link.key) ? 'taken by another tab' : 'waiting',
  }[status?.state ?? 'off'];
  return (
    <div class="row">
      {status?.state === 'failed' ? (
        <SeverityIcon severity="error" />
      ) : (
        <i class={status && !status.rival ? 'lamp on' : 'lamp'} />
      )}
      <span class="ask" title={status?.message}>
        {destination}{' '}
        <small>
          {statusText}
          {status?.dropped ? `, ${status.dropped} dropped` : ''}
        </small>
      </span>
      <button aria-label={`${armed ? 'Disarm' : 'Arm'} ${destination}`} onClick={() => void output.arm(link, !armed)}>
        {armed ? 'Disarm' : 'Arm'}
      </button>
    </div>
  );
}
