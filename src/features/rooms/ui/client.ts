// This page's client of the room's server: its requests, and the shelf as it changes.
import { signal } from '@preact/signals';
import { acceptPatch } from '../../../core/patch/read';
import { Refusal } from '../../../core/patch/refusal';
import { withParent } from '../../../core/patch/remix';
import type { Patch } from '../../../core/patch/schema';
import type { PatchFormat } from '../../../core/patch/sections';
import type { Archived } from '../../library/ui';
import type { DocumentAddress } from '../connection';
import { HEARTBEAT_MILLISECONDS, ROOM_PATH, SOCKET_PROTOCOL, type ShelfEntry, type ShelfState } from '../protocol';

const RETRY_MILLISECONDS = 1500;
const SILENCE_MILLISECONDS = 2.5 * HEARTBEAT_MILLISECONDS;
const SUSPICIOUS_FAILURES = 3;
const TOO_MANY_REQUESTS = 429;

/** The room did not answer, or cannot just now, so it is worth asking again. */
export class OutOfReach extends Refusal {}

export class RoomClient {
  /** The last state of the shelf that was received. */
  readonly shelf = signal<ShelfState | undefined>(undefined);
  readonly online = signal(false);
  /** The room answers requests, and yet no socket to it has ever opened. */
  readonly socketsRefused = signal(false);
  readonly leader: boolean;
  readonly #format: PatchFormat;
  readonly #key: string | undefined;
  readonly #Socket: typeof WebSocket;
  #failures = 0;
  #hasConnected = false;

  /** The leader has no key. */
  constructor(key: string | undefined, format: PatchFormat) {
    this.#format = format;
    this.#key = key;
    this.leader = key === undefined;
    this.#Socket = class extends WebSocket {
      constructor(url: string | URL) {
        super(url, key ? [SOCKET_PROTOCOL, key] : SOCKET_PROTOCOL);
      }
    };
  }

  async ask(verb: string, name = '', body?: BodyInit): Promise<Blob> {
    const headers: HeadersInit = this.#key ? { authorization: `Bearer ${this.#key}` } : {};
    const throwOutOfReach = (): never => {
      throw new OutOfReach('The room is out of reach. Check that you are on its network.');
    };
    const response = await fetch(`${ROOM_PATH}${verb}/${name}`, { method: 'POST', headers, body }).catch(
      throwOutOfReach,
    );
    const answer = await response.blob().catch(throwOutOfReach);
    if (response.ok) return answer;
    const ErrorClass = response.status === TOO_MANY_REQUESTS || response.status >= 500 ? OutOfReach : Refusal;
    throw new ErrorClass((await answer.text()).slice(0, 300) || 'There is no room at this address.');
  }

  async json<Answer>(verb: string, name?: string): Promise<Answer> {
    return JSON.parse(await (await this.ask(verb, name)).text());
  }

  async patch(id: string): Promise<Patch> {
    return acceptPatch(await this.json('patch', id), 'The patch on the shelf', this.#format);
  }

  /**
   * Downloads as many of the entries as it can, by id. A damaged patch is skipped, and if the room is lost, the copies
   * so far are returned. Each is marked `received`, so that whoever imports it does not become its author.
   */
  async copies(entries: readonly ShelfEntry[]): Promise<Map<string, Archived>> {
    const copies = new Map<string, Archived>();
    for (const { id, savedAt, picturedAt } of this.online.peek() ? entries : []) {
      try {
        const patch = await this.patch(id);
        const thumbnail = picturedAt ? await this.ask('picture', id).catch(() => undefined) : undefined;
        const hash = patch.ancestry?.[0]?.hash;
        const parent = hash && (await this.json('parent', hash).catch(() => undefined));
        copies.set(id, {
          patch: withParent(patch, parent || undefined),
          savedAt,
          thumbnail,
          received: true,
          versions: [],
        });
      } catch (error) {
        if (error instanceof OutOfReach) break;
      }
    }
    return copies;
  }

  addressOf(id: string): DocumentAddress {
    return { protocol: 'hocuspocus', url: socketUrl(`patch/${id}`), name: id, Socket: this.#Socket };
  }

  /** Follows the shelf for the life of the page. */
  follow(): void {
    const socket = new this.#Socket(socketUrl('shelf'));
    const listeners = new AbortController();
    const reconnect = (): void => {
      clearTimeout(silenceTimer);
      listeners.abort();
      socket.close();
      this.online.value = false;
      if (!this.#hasConnected && ++this.#failures === SUSPICIOUS_FAILURES) void this.#checkSocketsRefused();
      setTimeout(() => this.follow(), RETRY_MILLISECONDS);
    };
    // When Wi-Fi fades, a socket that sends nothing is never told that it has closed.
    let silenceTimer = setTimeout(reconnect, SILENCE_MILLISECONDS);
    const onMessage = ({ data }: MessageEvent<string>): void => {
      clearTimeout(silenceTimer);
      silenceTimer = setTimeout(reconnect, SILENCE_MILLISECONDS);
      if (data) this.shelf.value = JSON.parse(data);
      this.online.value = this.#hasConnected = true;
    };
    socket.addEventListener('message', onMessage, { signal: listeners.signal });
    socket.addEventListener('close', reconnect, { signal: listeners.signal });
  }

  async #checkSocketsRefused(): Promise<void> {
    const answer = await this.ask('shelf').catch(() => undefined);
    if (answer) this.socketsRefused.value = true;
    else this.#failures = 0;
  }
}

function socketUrl(path: string): string {
  return new URL(ROOM_PATH + path, location.href).href.replace(/^http/, 'ws');
}
