// Hands frames to the bridge, which encodes them, keeps them alive, and blacks out when the socket closes.
import * as v from 'valibot';
import { bridgeUrl, NO_BRIDGE } from '../../../core/browser/bridge';
import { localSettings } from '../../../core/browser/settings';
import type { Stream } from '../stream';
import type { LedFrame } from './page-sender';
import { SocketSender } from './socket-sender';

const Report = v.object({
  state: v.picklist(['connecting', 'sending', 'failed']),
  message: v.string(),
  frames: v.number(),
  packets: v.number(),
  dropped: v.number(),
  /** The bridge will not carry this stream, and is about to hang up. */
  refused: v.optional(v.boolean()),
});

const NETWORK = 'led-network';

/** The interface that multicast and polls use. It belongs to the machine. */
export function chosenNetwork(): string | undefined {
  return localSettings.read(NETWORK);
}

export function chooseNetwork(name: string | undefined): void {
  localSettings.write(NETWORK, name);
}

export class BridgeSender extends SocketSender {
  protected override keepAliveMilliseconds = Infinity;
  /** The bridge counts from zero on each connection. */
  #last?: v.InferOutput<typeof Report>;

  constructor(stream: Stream) {
    super(stream);
    this.connect();
  }

  protected url(): string {
    return bridgeUrl();
  }

  protected opened(socket: WebSocket): void {
    socket.send(JSON.stringify({ ...this.stream, network: chosenNetwork() }));
  }

  protected heard(report: unknown): void {
    if (!v.is(Report, report)) return;
    for (const total of ['frames', 'packets', 'dropped'] as const)
      this.status[total] += report[total] - (this.#last?.[total] ?? 0);
    this.#last = report;
    this.report(report.state, report.message);
  }

  protected lost(): string {
    const last = this.#last;
    this.#last = undefined;
    return last?.refused ? last.message : NO_BRIDGE;
  }

  protected write(frame: LedFrame): number {
    this.socket?.send(frame);
    return 0;
  }

  /** Only the bridge knows what reached the network. */
  protected override count(): void {}
}
