// Has the bridge listen on a port, and keeps it listening.
import * as v from 'valibot';
import { Delivery, NO_COUNTS, type Message } from '../message';
import { OscSocket } from './socket';

export class OscListener {
  readonly port: number;
  /** Where the bridge listens, while it does. */
  host: string | undefined;
  /** Why the bridge is not listening, if it has failed. */
  failure: string | undefined;
  counts = NO_COUNTS;
  /** Why the last packet to be dropped was dropped. */
  fault = '';
  /** Resolves after the first attempt, with its failure if it failed. */
  readonly firstAttempt: Promise<string | undefined>;
  readonly #socket: OscSocket;
  #resolveFirstAttempt: (failure: string | undefined) => void = () => {};

  constructor(port: number, receive: (message: Message) => void) {
    this.port = port;
    this.firstAttempt = new Promise((resolve) => (this.#resolveFirstAttempt = resolve));
    this.#socket = new OscSocket(
      { osc: 'in', port },
      {
        onMessage: (delivery) => {
          // Acknowledge first, so that an exception from one message cannot stop all later deliveries.
          this.#socket.send('next');
          if (!v.is(Delivery, delivery)) return;
          this.host = delivery.host;
          this.counts = delivery.counts;
          this.fault = delivery.fault;
          this.#resolveFirstAttempt((this.failure = undefined));
          for (const message of delivery.messages) receive(message);
        },
        onLost: (reason) => {
          this.host = undefined;
          this.#resolveFirstAttempt((this.failure = reason));
        },
      },
    );
  }

  close(): void {
    this.#socket.close();
    this.#resolveFirstAttempt(undefined);
  }
}
