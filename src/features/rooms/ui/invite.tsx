// The room's link, large enough to scan from the back of the room.
import { useSignal } from '@preact/signals';
import { Check, Copy } from 'lucide-preact';
import type { VNode } from 'preact';
import { encode } from 'uqr';
import { attempt } from '../../../core/storage/stores';
import type { Invitation } from '../protocol';

export function Invite({ link, fingerprint }: Invitation): VNode {
  const copied = useSignal(false);
  const { size, data } = encode(link, { ecc: 'M', border: 3 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
  const copy = (): void => void attempt(() => navigator.clipboard.writeText(link).then(() => (copied.value = true)));
  return (
    <div class="invite">
      <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
        <path d={squares.join('')} />
      </svg>
      <div>
        <h2>Join this room</h2>
        <p>Get on the same Wi-Fi, then scan the code or open the link. A phone becomes a remote for the projector.</p>
        <output aria-label="Link">{link}</output>
        <button onClick={copy}>
          {copied.value ? <Check size={14} /> : <Copy size={14} />} {copied.value ? 'Copied' : 'Copy link'}
        </button>
        <small>Whoever has the link can read and edit the shelf.</small>
        {fingerprint && (
          <small>
            Browsers warn of the room’s own certificate. Its SHA-256 fingerprint is{' '}
            <samp>{fingerprint.replaceAll(':', ' ')}</samp>
          </small>
        )}
      </div>
    </div>
  );
}
