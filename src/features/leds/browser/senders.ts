// Opens the sender that a stream's protocol needs.
import { streamFault } from '../check-stream';
import type { Sender, SenderStatus, Stream } from '../stream';
import { BridgeSender } from './bridge-sender';
import { SerialSender } from './serial-sender';
import { WledSender } from './wled-sender';

function failedSender(message: string): Sender {
  const status: SenderStatus = { state: 'failed', message, frames: 0, packets: 0, dropped: 0 };
  return { status, send: () => void status.dropped++, close() {} };
}

/** The sender connects at once, so call this only for a destination that the user has armed. */
export function openSender(stream: Stream, browserId?: string): Sender {
  const fault = streamFault(stream);
  if (fault) return failedSender(fault);
  switch (stream.protocol) {
    case 'wled':
      return new WledSender(stream);
    case 'adalight':
      return new SerialSender(stream);
    case 'bitmap':
      return failedSender('A bitmap is shown in a window, not sent.');
    default:
      return new BridgeSender(stream, browserId);
  }
}
