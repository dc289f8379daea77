// The connections through which nodes send OSC. All nodes with one destination share one.
import * as v from 'valibot';
import { SendReport, type Outgoing } from '../message';
import { OscSocket } from './socket';

export interface Destination {
  host: string;
  port: number;
  /** What the user arms, such as `osc://127.0.0.1:9000`. */
  url: string;
}

let connections = 0;

export class OscSender {
  /** A number that no other connection has had, or 0 while there is none. */
  connection = 0;
  report: SendReport = { sent: 0, dropped: 0, fault: '' };
  readonly #socket: OscSocket;

  constructor({ host, port }: Destination, browser: string | undefined) {
    this.#socket = new OscSocket(
      { osc: 'out', host, port, browser },
      {
        onMessage: (report) => {
          if (!v.is(SendReport, report)) return;
          this.report = report;
          this.connection = report.rival ? 0 : this.connection || ++connections;
        },
        onLost: (fault) => {
          this.connection = 0;
          this.report = { ...this.report, fault, rival: undefined };
        },
      },
    );
  }

  send(message: Outgoing): boolean {
    return this.connection > 0 && this.#socket.send(message);
  }

  takeOver(): void {
    this.#socket.takeOver();
  }

  close(): void {
    this.#socket.close();
  }
}

export class OscSenders {
  readonly #open = new Map<string, { sender: OscSender; users: number }>();

  acquire(destination: Destination, browserId: string | undefined): OscSender {
    const entry = this.#open.get(destination.url) ?? { sender: new OscSender(destination, browserId), users: 0 };
    this.#open.set(destination.url, entry);
    entry.users++;
    return entry.sender;
  }

  release({ url }: Destination): void {
    const entry = this.#open.get(url);
    if (!entry || --entry.users > 0) return;
    entry.sender.close();
    this.#open.delete(url);
  }
}
