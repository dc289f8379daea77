// Has the bridge listen on a port, and keeps it listening.
import * as v from 'valibot';
import { Delivery, NO_COUNTS, type Message } from '../message';
import { OscSocket } from './socket';

export class OscListener {
  readonly port: number;
  /** Where the bridge listens, while it does. */
  host: string | undefined;
  /** Why it does not. */
  failure: string | undefined;
  counts = NO_COUNTS;
  /** Why the last packet to be dropped was dropped. */
  fault = '';
  /** Resolves after the first attempt, with its failure if it failed. */
  readonly tried: Promise<string | undefined>;
  readonly #line: OscSocket;
  #settle: (failure: string | undefined) => void = () => {};

  constructor(port: number, receive: (message: Message) => void) {
    this.port = port;
    this.tried = new Promise((resolve) => (this.#settle = resolve));
    this.#line = new OscSocket(
      { osc: 'in', port },
      {
        heard: (delivery) => {
          // The answer goes first, so that a fault in one message cannot stop all the rest to come.
          this.#line.send('next');
          if (!v.is(Delivery, delivery)) return;
          this.host = delivery.host;
          this.counts = delivery.counts;
          this.fault = delivery.fault;
          this.#settle((this.failure = undefined));
          for (const message of delivery.messages) receive(message);
        },
        lost: (why) => {
          this.host = undefined;
          this.#settle((this.failure = why));
        },
      },
    );
  }

  close(): void {
    this.#line.close();
    this.#settle(undefined);
  }
}
