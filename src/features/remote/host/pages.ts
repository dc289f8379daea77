// The pages that run a show, as the remote knows them through the bridge. A phone reaches one of them.
import type { WebSocket } from 'ws';
import {
  REMOTE_GREETING,
  type FromPage,
  type PageHealth,
  type RemoteMove,
  type RemotePanel,
  type RemoteState,
  type ToPage,
} from '../protocol';

interface ShowPage {
  health?: PageHealth;
  /** The page answers in the order in which it was asked. */
  waiting: ((panel: RemotePanel | undefined) => void)[];
}

const ANSWER_MILLISECONDS = 3000;
/** A page that owes this many answers has hung, and is asked no more. */
const MOST_WAITING = 64;
const KEPT_FAULTS = 12;
const PAGE_LOST = 'The page that ran the show has closed.';

export class ShowPages {
  readonly #pages = new Map<WebSocket, ShowPage>();
  /** When each began, the latest last. */
  readonly #faults = new Map<string, number>();
  #current: readonly string[] = [];

  take(socket: WebSocket, request: Buffer): boolean {
    if (String(request) !== REMOTE_GREETING) return false;
    const page: ShowPage = { waiting: [] };
    this.#pages.set(socket, page);
    socket.on('close', () => {
      if (this.#chosen?.[1] === page) this.#note([PAGE_LOST]);
      this.#pages.delete(socket);
      for (const answer of page.waiting) answer(undefined);
    });
    socket.on('message', (text: Buffer) => {
      try {
        const message = JSON.parse(String(text)) as FromPage;
        if ('panel' in message) return page.waiting.shift()?.(message.panel);
        page.health = message.health;
        if (this.#chosen?.[1] === page) this.#note(message.health.faults);
      } catch {
        socket.terminate();
      }
    });
    return true;
  }

  async ask(move?: RemoteMove): Promise<RemoteState> {
    const [socket, page] = this.#chosen ?? [];
    const panel = await new Promise<RemotePanel | undefined>((resolve) => {
      if (!socket || !page || page.waiting.length >= MOST_WAITING) return resolve(undefined);
      page.waiting.push(resolve);
      setTimeout(() => resolve(undefined), ANSWER_MILLISECONDS).unref();
      socket.send(JSON.stringify({ move } satisfies ToPage));
    });
    const faults = Array.from(this.#faults, ([message, at]) => ({
      message,
      secondsAgo: (performance.now() - at) / 1000,
      isOver: !this.#current.includes(message),
    }));
    return { panel, health: panel && page?.health, uptimeSeconds: process.uptime(), faults: faults.toReversed() };
  }

  /** The page that an audience sees, or else the one that was opened last. */
  get #chosen(): [WebSocket, ShowPage] | undefined {
    const pages = [...this.#pages];
    return pages.findLast(([, { health }]) => health?.hasAudience) ?? pages.at(-1);
  }

  #note(faults: readonly string[]): void {
    for (const message of faults.filter((each) => !this.#current.includes(each))) {
      this.#faults.delete(message);
      this.#faults.set(message, performance.now());
    }
    for (const message of [...this.#faults.keys()].slice(0, -KEPT_FAULTS)) this.#faults.delete(message);
    this.#current = faults;
  }
}
