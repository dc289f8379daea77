// Hands frames to the bridge, which encodes them, keeps them alive, and blacks out when the socket closes.
import * as v from 'valibot';
import { TAKE_OVER } from '../../../core/bridge-protocol';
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
  rival: v.optional(v.string()),
  /** The bridge has refused this stream, and is about to close the socket. */
  refused: v.optional(v.boolean()),
});

const NETWORK_SETTING = 'led-network';

/** The network interface for sACN multicast and Art-Net polls. It is a local setting. */
export function chosenNetwork(): string | undefined {
  return localSettings.read(NETWORK_SETTING);
}

export function chooseNetwork(name: string | undefined): void {
  localSettings.write(NETWORK_SETTING, name);
}

export class BridgeSender extends SocketSender {
  protected override keepAliveMilliseconds = Infinity;
  /** Kept to turn the bridge's totals into increments, since they start from zero on each connection and takeover. */
  #lastReport?: v.InferOutput<typeof Report>;
  readonly #browserId: string | undefined;

  constructor(stream: Stream, browserId?: string) {
    super(stream);
    this.#browserId = browserId;
    this.connect();
  }

  takeOver(): void {
    if (this.open) this.socket?.send(TAKE_OVER);
  }

  protected url(): string {
    return bridgeUrl();
  }

  protected onOpen(socket: WebSocket): void {
    socket.send(JSON.stringify({ ...this.stream, network: chosenNetwork(), browser: this.#browserId }));
  }

  protected onMessage(report: unknown): void {
    if (!v.is(Report, report)) return;
    for (const total of ['frames', 'packets', 'dropped'] as const)
      this.status[total] += Math.max(0, report[total] - (this.#lastReport?.[total] ?? 0));
    this.#lastReport = report;
    this.status.rival = report.rival;
    this.setState(report.state, report.message);
  }

  protected onLost(): string {
    const last = this.#lastReport;
    this.#lastReport = this.status.rival = undefined;
    return last?.refused ? last.message : NO_BRIDGE;
  }

  protected write(frame: LedFrame): number {
    this.socket?.send(frame);
    return 0;
  }

  /** Counts nothing here: only the bridge knows what reached the network, and it reports the totals. */
  protected override countFrame(): void {}
}
